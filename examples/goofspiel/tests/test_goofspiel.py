import pytest
from goofspiel import BidMade, BidsShown

from eventcore import Result, load_game
from eventcore.testing import check_game, given

GAME = load_game("goofspiel", players=3, options={"cards": 2})


@pytest.mark.parametrize("players", [2, 3, 4])
def test_what_the_engine_expects_of_every_game(players):
    check_game(load_game("goofspiel", players, {"cards": 5}), seeds=range(3))


def test_bids_come_in_any_order_and_are_hidden_until_the_last():
    table = given(GAME, "prize 2").when("3: bid 2").then(BidMade(3, 2)).after("1: bid 1")
    assert table.side(1).bids == ((3, None), (1, 1))
    table.when("3: bid 1").then_refused("not-your-move")
    table.when("2: bid 1").then(BidsShown((1, 1, 2), (0, 0, 2)))


def test_a_card_is_spent_and_a_tie_takes_nothing():
    table = given(GAME, "prize 2", "bid 1", "bid 1", "bid 2", "prize 1")
    table.when("3: bid 2").then_refused("no-such-card")
    table.after("bid 2", "bid 2").when("bid 1")
    table.then(BidsShown((2, 2, 1), (0, 0, 2)), Result("win", (3,), (0, 0, 2)))
