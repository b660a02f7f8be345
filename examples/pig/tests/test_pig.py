import pytest
from pig import Busted, Held

from eventcore import Result, load_game
from eventcore.testing import check_game, given

GAME = load_game("pig")


@pytest.mark.parametrize("players", [2, 3])
def test_what_the_engine_expects_of_every_game(players):
    check_game(load_game("pig", players), seeds=range(2))


def test_holding_keeps_what_is_at_stake():
    given(GAME, "roll", "die 6", "roll", "die 3").when("hold").then(Held(1, 9))


def test_a_one_loses_the_turn_but_not_the_score():
    turns = ["roll", "die 6", "hold", "hold", "roll", "die 5", "roll"]
    given(GAME, *turns).when("die 1").then(Busted())
    state = given(GAME, *turns, "die 1").state
    assert (state.scores, state.at_stake, state.seat) == ((6, 0), 0, 2)


def test_whoever_has_enough_must_hold_and_wins():
    to_96 = ["roll", "die 6"] * 16
    assert given(GAME, *to_96, "roll", "die 3").legal == ["roll", "hold"]
    position = given(GAME, *to_96, "roll", "die 4")
    position.when("roll").then_refused("not-now")
    position.when("hold").then(Held(1, 100), Result("win", (1,)))
