from random import Random

import pytest
from msgspec.structs import replace

from eventcore import CHANCE, load_game
from eventcore.bots.search import random_move, search
from eventcore.games.ed_and_wolf.ai.features import WIDTH, rows
from tests.eventcore.games.ed_and_wolf.positions import GAME, HOUSE, at


def positions(game, seed):
    state, random = game.start(), Random(seed)
    while not state.result:
        yield state
        state = game.after(state, random_move(game, state, random))


def best(state):
    return str(search(GAME, state, Random(0), iterations=200)[0].move)


def test_neither_seat_is_favoured():
    for state in positions(GAME, 1):
        mirrored = replace(state, players=state.players[::-1], seat=3 - state.seat)
        assert GAME.evaluate(mirrored)[::-1] == pytest.approx(GAME.evaluate(state))


@pytest.mark.parametrize("must_reach_room", [False, True])
def test_the_largest_box_is_evaluated(must_reach_room):
    box = {
        "crystals_per_colour": 99,
        "time_cards": {"double": 150},
        "plants": {f"weed-{n}": ["blue"] for n in range(45)},
    }
    game = load_game("ed-and-wolf", 2, {"must_reach_room": must_reach_room}, box)
    for state in [*positions(game, 1)][::7]:
        assert [*map(len, rows(game.components, state))] == [WIDTH, WIDTH]
        assert min(chances := game.evaluate(state)) >= 0
        assert sum(chances) <= 1 + 1e-9


def test_looking_ahead_tries_some_legal_moves_and_no_others():
    for seed in range(3):
        for state in positions(GAME, seed):
            if GAME.to_move(state) != CHANCE:
                legal = GAME.legal(state)
                assert set() < {*GAME.worth_searching(state, legal)} <= {*legal}


@pytest.mark.parametrize("crystals", ["black blue green green", "black blue green"])
def test_the_last_plant_is_saved_rather_than_left_to_the_rival(crystals):
    ed, wolf = {"crystals": "black blue green green", "time": 3}, {"crystals": crystals, "time": 3}
    plants = {"display": "fern", "unseen_plants": ""}
    assert best(at(HOUSE, ed=ed, wolf=wolf, step="end", **plants).state) == "save fern"


def test_a_plant_waits_when_saving_it_would_turn_up_one_for_the_rival():
    ed = {"crystals": "black blue green green", "time": 1}
    wolf = {"crystals": "black black blue blue yellow yellow", "time": 1, "unseen": "mess"}
    plants = {"display": "fern moss poppy", "unseen_plants": "lotus"}
    assert best(at(HOUSE, ed=ed, wolf=wolf, step="end", **plants).state) == "end"
