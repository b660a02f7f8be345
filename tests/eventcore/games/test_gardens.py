"""The track of the standard box, by space. The pond is 10.

nw  0 red     1 yellow  2 green   3 blue    4 purple
ne  5 yellow  6 red     7 blue    8 green   9 purple
se 10 green  11 purple 12 red    13 yellow 14 blue
sw 15 purple 16 green  17 yellow 18 blue   19 red
"""

import msgspec
import pytest
from msgspec.structs import replace

from eventcore import CHANCE, BadInput, Match, Refusal, Result, load_game
from eventcore.games.gardens.rules import events as e
from eventcore.games.gardens.rules.state import Plot, Store
from eventcore.play.players import parse_entrants
from eventcore.testing import given

TWO, THREE, FOUR = (load_game("gardens", players) for players in (2, 3, 4))
COOP = load_game("gardens", 2, {"coop": True})
EVEN = load_game("gardens", 3, {"even_deal": True})

SUNNY = e.SunMoved("se")
A_DROP = e.DropGained(1, "spinner")
CLOUD = ("spin", "arrow cloud")


def standing_on(space, seat=1):
    return e.Walked(seat, 1, space, TWO.spaces[space][0])


def holding(game, *pieces):
    start = game.start()
    return replace(start, stores=(Store(pieces, 1), *start.stores[1:]))


def with_pond(game, drops):
    return replace(game.start(), pond=drops)


def with_box(coop=False, **changes):
    return load_game("gardens", 2, {"coop": coop}, msgspec.to_builtins(TWO.components) | changes)


@pytest.mark.parametrize(("game", "copies"), [(TWO, 2), (THREE, 1), (FOUR, 1)])
def test_the_deal(game, copies):
    table = game.view(game.start())
    store = {"seed": copies, "sapling": copies, "tree": copies, "drops": 1}
    assert [(p["space"], p["store"]) for p in table["players"]] == [(10, store)] * len(game.seats)
    assert (table["sun"], table["pond"]) == ("nw", 20 - len(game.seats))


def test_three_players_draft_the_spare_pieces_in_seat_order():
    draft = given(THREE).when("spin").then_refused("draft-first")
    draft.when("take tree").then(e.PieceTaken(1, "tree"), e.PickBegan(2))
    draft.when("take tree").then_refused("piece-taken")
    draft.after("take seed").when("take sapling").then(e.PieceTaken(3, "sapling"), e.TurnBegan(1))


@pytest.mark.parametrize("game", [TWO, FOUR, EVEN, load_game("gardens", 3, {"coop": True})])
def test_nobody_else_drafts(game):
    given(game).when("take seed").then_refused("no-draft")


def test_an_even_deal_leaves_the_spare_pieces_out():
    table = EVEN.start()
    assert (table.stores, table.spare) == (THREE.start().stores, ())
    assert [*map(str, EVEN.legal(table))] == ["spin"]
    assert not [*EVEN.broken_invariants(table)]


@pytest.mark.parametrize(("players", "coop"), [(2, False), (4, False), (3, True)])
def test_an_even_deal_changes_no_other_table_and_is_not_offered_there(players, coop):
    even = load_game("gardens", players, {"coop": coop, "even_deal": True})
    assert even.set_up() == load_game("gardens", players, {"coop": coop}).set_up()
    assert not even.option_matters_here("even_deal")


def test_only_a_game_with_an_even_deal_names_it():
    assert msgspec.to_builtins(THREE.options) == {"coop": False}
    assert msgspec.to_builtins(EVEN.options) == {"coop": False, "even_deal": True}


def test_a_variants_own_options_are_named_even_at_their_defaults():
    class Rainy(type(TWO.options), frozen=True):
        coop: bool = True
        rain: int = 2

    variant = type(TWO)(2, Rainy(), TWO.components)
    header = Match.seat(variant, parse_entrants(["Ana", "Leo"])).history.header
    assert header.options.items() >= {"coop": True, "rain": 2}.items()


def test_a_turn_has_exactly_one_spin():
    turn = given(TWO).when("end").then_refused("spin-first")
    turn.when("arrow drop").then_refused("not-spinning")
    turn.when("spin").then(e.Spun(1)).when("end").then_refused("arrow-first")
    turn.after("arrow drop").when("spin").then_refused("one-spin")
    turn.when("end").then(e.TurnBegan(2))
    turn.after("spin", "arrow drop").when("end").then(e.TurnBegan(1))


def test_chance_moves_only_while_the_spinner_turns():
    turn, moves = given(TWO), ["spin", "arrow drop", "end"]
    assert [TWO.to_move(turn.after(move).state) for move in moves] == [CHANCE, 1, 2]


def test_it_is_your_own_character_that_must_be_in_the_sun():
    turn = given(TWO, standing_on(0, seat=2), "spin", "arrow drop")
    turn.when("sow").then_refused("needs-sun")
    turn.after("end").when("sow").then(e.Sowed(2, "nw", 1))


def test_sowing_needs_the_sun_and_says_where_it_is():
    shade = given(TWO).when("sow").then_refused("needs-sun")
    with pytest.raises(
        Refusal, match="sun is over the north-west garden and you are in the south-"
    ):
        shade.after("sow")


def test_sowing_returns_a_drop_to_the_pond():
    sown = given(TWO, SUNNY).when("sow").then(e.Sowed(1, "se", 1))
    assert sown.state.pond == 19
    sown.when("sow").then_refused("needs-drop")


def test_sowing_is_allowed_again_and_after_the_spin_while_there_are_seeds():
    turn = given(TWO, SUNNY, A_DROP, "sow", "spin", "arrow drop")
    turn.when("sow").then(e.Sowed(1, "se", 1)).when("sow").then_refused("not-in-store")


def test_anybodys_piece_grows_and_the_smaller_one_goes_to_the_growers_store():
    garden = given(TWO, SUNNY, A_DROP).when("grow seed").then_refused("not-in-garden")
    garden.after(e.Sowed(2, "se", 1)).when("grow seed").then(e.Grew(1, "se", "seed", "sapling", 1))
    garden.when("grow sapling").then(e.Grew(1, "se", "sapling", "tree", 1))
    assert garden.state.store(1) == Store(("sapling",) * 2 + ("seed",) * 3 + ("tree",), 0)
    assert garden.state.plot("se").pieces == ("tree",)


def test_growing_needs_the_next_size_in_the_store():
    garden = given(TWO, SUNNY, e.Sowed(2, "se", 1), state=holding(TWO, "tree"))
    garden.when("grow seed").then_refused("not-in-store")


def test_footprints_walk_to_the_next_space_of_that_colour_and_leaving_the_pond_gives_nothing():
    given(TWO, "spin").when("arrow footprints green").then(
        e.ArrowStopped("footprints", "green"), e.Walked(1, 6, 16, "sw")
    )


@pytest.mark.parametrize(("colour", "steps", "space"), [("green", 1, 10), ("red", 3, 12)])
def test_stopping_on_or_passing_the_pond_gives_a_drop(colour, steps, space):
    given(TWO, standing_on(9), "spin").when(f"arrow footprints {colour}").then(
        e.ArrowStopped("footprints", colour),
        e.Walked(1, steps, space, "se"),
        e.DropGained(1, "passing"),
    )


def test_the_track_is_a_ring():
    given(TWO, standing_on(19), "spin").when("arrow footprints red").then(
        e.ArrowStopped("footprints", "red"), e.Walked(1, 1, 0, "nw")
    )


@pytest.mark.parametrize(("old", "new"), [("nw", "sw"), ("sw", "se"), ("se", "ne"), ("ne", "nw")])
def test_the_sun_walks_the_player_and_moves_anticlockwise(old, new):
    given(TWO, e.SunMoved(old), "spin").when("arrow sun blue").then(
        e.ArrowStopped("sun", "blue"), e.Walked(1, 4, 14, "se"), e.SunMoved(new)
    )


@pytest.mark.parametrize(("pond", "event"), [(1, e.DropGained), (0, e.DropMissed)])
def test_the_drop_comes_from_the_pond(pond, event):
    given(TWO, "spin", state=with_pond(TWO, pond)).when("arrow drop").then(
        e.ArrowStopped("drop", None), event(1, "spinner")
    )


def test_a_drop_goes_from_the_pond_to_that_players_store_alone():
    table = given(FOUR, e.DropGained(2, "rain"), e.TurnBegan(2), "spin", "arrow drop").state
    assert (table.pond, [store.drops for store in table.stores]) == (14, [1, 3, 1, 1])


def test_the_spinners_odds_are_its_segments():
    odds = TWO.odds(given(TWO, "spin").state)
    weights = dict(zip(map(str, odds.moves), odds.weights, strict=True))
    assert (weights["arrow drop"], weights["arrow cloud"], sum(weights.values())) == (2, 1, 8)


def test_a_cloud_is_placed_only_and_always_after_its_arrow():
    turn = given(TWO).when("cloud nw").then_refused("no-cloud")
    turn.after(*CLOUD).when("end").then_refused("cloud-first")
    turn.when("cloud nw").then(e.CloudPlaced(1, "nw", 7))


def test_a_garden_holds_two_clouds():
    turn = given(TWO, *[*CLOUD, "cloud nw", "end"] * 2, *CLOUD)
    turn.when("cloud nw").then_refused("two-clouds")


def test_rain_is_served_clockwise_from_the_player_until_the_pond_is_empty():
    turn = given(FOUR, standing_on(0, seat=4), e.TurnBegan(3), *CLOUD, state=with_pond(FOUR, 2))
    turn.when("cloud se").then(
        e.CloudPlaced(3, "se", 7),
        e.DropGained(3, "rain"),
        e.DropGained(1, "rain"),
        e.DropMissed(2, "rain"),
    )


def test_the_last_cloud_brings_winter_at_once():
    gardens = ["nw", "nw", "ne", "ne", "sw", "sw", "se"]
    moves = [move for garden in gardens for move in (*CLOUD, f"cloud {garden}", "end")]
    winter = given(TWO, *moves, *CLOUD).when("cloud se")
    winter.then(e.CloudPlaced(2, "se", 0), Result("nobody")).when("end").then_refused("game-over")


def test_an_empty_store_wins_at_once():
    given(TWO, SUNNY, state=holding(TWO, "seed")).when("sow").then(
        e.Sowed(1, "se", 1), Result("win", (1,))
    )


def test_coop_shares_one_store_that_rain_fills_once_for_each_character():
    turn = given(COOP, *CLOUD)
    assert [(len(store.pieces), store.drops) for store in turn.state.stores] == [(12, 4)]
    assert turn.after("cloud se").state.store(2).drops == 6


def test_coop_is_won_by_all():
    given(COOP, SUNNY, state=holding(COOP, "seed")).when("sow").then(
        e.Sowed(1, "se", 1), Result("win", (1, 2))
    )


def test_the_only_space_of_a_colour_is_a_whole_lap_from_itself():
    track = {"nw": ["red"], "ne": ["red", "blue"], "se": ["red"], "sw": ["red"]}
    game = with_box(track=track, pond={"garden": "ne", "space": 2}, spinner=["sun blue", "cloud"])
    given(game, "spin").when("arrow sun blue").then(
        e.ArrowStopped("sun", "blue"),
        e.Walked(1, 5, 2, "ne"),
        e.DropGained(1, "passing"),
        e.SunMoved("sw"),
    )


def test_walks_follow_the_track_and_the_pond_of_your_own_box():
    game = with_box(pond={"garden": "nw", "space": 5})
    given(game, "spin").when("arrow footprints yellow").then(
        e.ArrowStopped("footprints", "yellow"), e.Walked(1, 1, 5, "ne")
    )


def test_a_box_may_have_a_single_cloud_and_just_the_drops_of_the_deal():
    turn = given(with_box(coop=True, clouds=1, drops=4), *CLOUD)
    assert turn.state.pond == 0
    turn.when("cloud nw").then(e.CloudPlaced(1, "nw", 0), Result("nobody"))


@pytest.mark.parametrize("segment", ["moon", "sun", "drop red"])
def test_a_spinner_has_only_segments_that_the_rules_know(segment):
    with pytest.raises(BadInput, match=f"spinner: '{segment}'"):
        with_box(spinner=["cloud", segment])


@pytest.mark.parametrize(
    ("moves", "changes", "broken"),
    [
        ([], {}, []),
        (["sow", *[*CLOUD, "cloud nw", "end"] * 2], {}, []),
        ([], {"spare": ("seed",)}, ["four of each piece"]),
        (["sow"], {"plots": (Plot(),) * 4}, ["four of each piece"]),
        ([], {"pond": 17}, ["a constant number of drops"]),
        (
            [],
            {"pond": -1, "stores": (replace(COOP.start().store(1), drops=21),)},
            ["a constant number of drops"],
        ),
        ([], {"plots": (Plot(clouds=3), *[Plot()] * 3)}, ["at most two clouds a garden"]),
    ],
)
def test_the_invariants_notice_what_is_lost_or_made_up(moves, changes, broken):
    table = replace(given(TWO, SUNNY, *moves).state, **changes)
    assert [*TWO.broken_invariants(table)] == broken
