"""Users' own boxes at their limits, and the invariants that keep a box's things together."""

import msgspec
import pytest

from eventcore import BadInput, load_game
from eventcore.games.ed_and_wolf.rules import events as e
from eventcore.testing import check_game, given

from .positions import BOX, at

SMALLEST = {
    "crystals_per_colour": 2,
    "tiles": msgspec.to_builtins({name: BOX.tiles[name] for name in ("well", "eds-room")}),
    "time_cards": {"double": 1},
    "plants": {"fern": ["blue"]},
}


def with_box(**changes):
    return load_game("ed-and-wolf", components=SMALLEST | changes)


def test_the_smallest_box_plays_a_game_of_one_turn_each():
    turn = given(with_box(), "plant fern", "explore", "tile eds-room", "place east 0", "draw")
    assert turn.legal == ["card double"]
    turn.after("card double").when("end").then(e.RescueBegan(1))


def test_the_smallest_box_has_the_properties_of_every_game():
    check_game(with_box(), seeds=[0])


def test_a_box_has_a_move_for_each_pair_of_tiles_and_each_way_to_save():
    moves = with_box(plants={"fern": ["blue", "green"]}, time_cards={"brilliant": 1}).moves_by_text
    assert [move for move in moves if move.startswith(("save", "use lantern", "tile"))] == [
        "save fern",
        "save fern without blue",
        "save fern without green",
        "use lantern eds-room well",
        "tile eds-room",
    ]


@pytest.mark.parametrize(
    ("key", "within", "past"),
    [
        ("crystals_per_colour", 2, 1),
        ("time_cards", {"mess": 1}, {"mess": 0}),
        ("time_cards", {"mess": 200}, {"mess": 201}),
        ("plants", {"x" * 24: ["blue"]}, {"x" * 25: ["blue"]}),
        ("plants", {"fern": ["blue"] * 2}, {"fern": ["blue"] * 3}),
    ],
)
def test_a_box_may_reach_a_limit_but_not_pass_it(key, within, past):
    with_box(**{key: within})
    with pytest.raises(BadInput, match=key):
        with_box(**{key: past})


@pytest.mark.parametrize(
    ("changes", "broken"),
    [
        ({}, []),
        ({"ed": {"time": 0}}, []),
        ({"ed": {"crystals": ""}}, ["every crystal of each colour"]),
        ({"ed": {"objects": "keys"}, "wolf": {"objects": "keys"}}, ["each object in one place"]),
        ({"wolf": {"hand": "bertha"}}, ["a whole deck for each player"]),
        ({"ed": {"time": -1}}, ["a whole deck for each player"]),
        ({"ed": {"time": 22}}, ["a whole deck for each player"]),
        ({"ed": {"used": "chalks"}}, ["an object in the suitcase is fresh"]),
        ({"wolf": {"plants": "fern"}}, ["each plant in one place"]),
        ({"stack": ""}, ["each tile in a place of its own"]),
        ({"drawing": "hall well:EW kitchen"}, ["a valid house"]),
    ],
)
def test_the_invariants_notice_what_is_lost_or_made_up(changes, broken):
    position = at(**changes)
    assert [*position.game.broken_invariants(position.state)] == broken
