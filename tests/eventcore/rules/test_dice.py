from collections import Counter
from itertools import product

import pytest

from eventcore import Dice, Die, Move, deck_odds, hand_without, without


class Deal(Move, frozen=True, tag="deal"):
    card: str


def weights(odds):
    return dict(zip(map(str, odds.moves), odds.weights, strict=True))


def test_a_die_is_fair():
    assert weights(Die.odds(4)) == {"die 1": 1, "die 2": 1, "die 3": 1, "die 4": 1}


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (2, 6), (5, 6), (3, 8)])
def test_dice_fall_as_they_would_one_by_one(count, sides):
    throws = product(range(1, sides + 1), repeat=count)
    counted = Counter("dice " + " ".join(map(str, sorted(faces))) for faces in throws)
    assert weights(Dice.odds(count, sides)) == counted


@pytest.mark.parametrize(("count", "sides"), [(0, 6), (2, 0), (100, 20)])
def test_impossible_dice_are_refused(count, sides):
    with pytest.raises(ValueError, match=r"at least one|over 10,000 ways"):
        Dice.odds(count, sides)


def test_a_card_is_as_likely_as_it_has_copies_left():
    assert weights(deck_odds(without("AABBBC", "B", None, "C"), Deal)) == {"deal A": 2, "deal B": 2}


def test_a_card_cannot_be_taken_twice():
    with pytest.raises(ValueError, match="no 'C' left"):
        without("ABC", "C", "C")


@pytest.mark.parametrize(
    ("hand", "card", "left"),
    [
        (("A", None, "B"), "B", ("A", None)),
        (("A", None, "B"), "C", ("A", "B")),
        (("A", None, "B"), None, (None, None)),
    ],
)
def test_a_card_leaves_a_hand_that_is_partly_hidden(hand, card, left):
    assert hand_without(hand, card) == left


@pytest.mark.parametrize(("hand", "card"), [(("A", "B"), "C"), ((), None)])
def test_a_hand_cannot_lose_a_card_that_it_cannot_hold(hand, card):
    with pytest.raises(ValueError, match="cannot be taken from the hand"):
        hand_without(hand, card)
