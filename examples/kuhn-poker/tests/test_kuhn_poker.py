from fractions import Fraction

import pytest
from kuhn_poker import Acted, Shown

from eventcore import CHANCE, SPECTATOR, Result, load_game
from eventcore.testing import check_game, given

GAME = load_game("kuhn-poker")


def test_what_the_engine_expects_of_every_game():
    check_game(GAME)


def test_a_card_is_its_holders_secret_until_it_is_shown():
    hand = given(GAME, "deal J", "deal K", "bet")
    assert (hand.side(1).cards, hand.side(SPECTATOR).cards) == (("J", None), (None, None))
    hand.when("check").then_refused("not-now")
    hand.when("call").then(Acted(2, "call"), Shown(("J", "K")), Result("win", (2,), (-2, 2)))
    assert hand.side(SPECTATOR).cards == ("J", "K")


def test_a_bluff_is_not_shown():
    hand = given(GAME, "deal J", "deal Q", "bet", "fold")
    assert (hand.state.result.scores, hand.side(2).cards) == ((1, -1), (None, "Q"))


def test_there_are_12_information_states():
    def faced_after(*moves):
        hand = given(GAME, *moves)
        seat = hand.legal and GAME.to_move(hand.state)
        own = [hand.side(seat)] if seat else []
        return set(own).union(*(faced_after(*moves, move) for move in hand.legal))

    assert len(faced_after()) == 12


@pytest.mark.parametrize("bluff", [Fraction(0), Fraction(1, 5), Fraction(1, 3)])
def test_the_known_equilibria_cost_the_first_seat_an_eighteenth(bluff):
    third = Fraction(1, 3)
    boldness = {  # How often a jack, a queen and a king bet or call.
        (): (bluff, 0, 3 * bluff),
        ("check",): (third, 0, 1),
        ("bet",): (0, third, 1),
        ("check", "bet"): (0, bluff + third, 1),
    }

    def worth(state):
        if state.result:
            return state.result.scores[0]
        after = {str(move): worth(GAME.after(state, move)) for move in GAME.legal(state)}
        if (seat := GAME.to_move(state)) == CHANCE:
            return Fraction(sum(after.values()), len(after))
        bold = boldness[state.actions]["JQK".index(state.cards[seat - 1])]
        return sum(v * (bold if move in ("bet", "call") else 1 - bold) for move, v in after.items())

    assert worth(GAME.start()) == Fraction(-1, 18)
