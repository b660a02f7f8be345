import pytest

from eventcore import SPECTATOR, Result, Settings
from eventcore.testing import check_game, given
from tests.games.lanterns import Burnt, Hung, Lanterns, Whispered

GAME = Lanterns(2, Settings(), Settings())
DEALS = [f"deal {card}" for card in ("r1", "g3", "r2", "b5", "b1", "b4", "g1", "g4")]


@pytest.mark.parametrize("players", [2, 4])
def test_what_the_engine_expects_of_every_game(players):
    check_game(Lanterns(players, Settings(), Settings()), seeds=[1])


def test_only_partners_see_a_hand():
    table = given(GAME, *DEALS)
    first_cards = {
        seat: [hand[0].card for hand in table.side(seat).hands] for seat in (1, 2, SPECTATOR)
    }
    assert first_cards == {1: [None, "b1"], 2: ["r1", None], SPECTATOR: [None, None]}


def test_a_string_is_hung_in_order():
    given(GAME, *DEALS).when("hang 1").then(Hung(1, 1, "r1"))
    given(GAME, *DEALS).when("hang 3").then(Burnt(1, 3, "r2"))


def test_a_whisper_points_at_every_lantern_that_fits():
    table = given(GAME, *DEALS)
    table.when("whisper 2 red").then_refused("no-such-lantern")
    table.when("whisper 1 red").then_refused("to-yourself")
    table.when("whisper 2 1").then(Whispered(1, 2, "1", (1, 3)))


def test_whispers_run_out_and_a_drop_wins_one_back():
    table = given(GAME, *DEALS)
    table.when("drop 1").then_refused("whispers-full")
    silent = table.after(*["whisper 2 1", "whisper 1 1"] * 3)
    silent.when("whisper 2 1").then_refused("no-whispers")
    assert silent.after("drop 1").state.whispers == 1


def test_the_third_burnt_lantern_ends_the_game_with_what_was_hung():
    table = given(GAME, *DEALS, "hang 1", "deal r1", "hang 2", "deal r3", "hang 1", "deal r3")
    table.when("hang 3").then(Burnt(2, 3, "g4"), Result("nobody", (), (1, 1)))


def test_everybody_has_one_turn_after_the_last_deal():
    table = given(GAME, *DEALS)
    while table.state.in_deck:
        table = table.after(next(str(m) for m in table.legal if not str(m).startswith("hang")))
    for _ in GAME.seats:
        assert not table.state.result
        table = table.after(str(table.legal[-1]))
    assert table.state.result.scores == (0, 0)
