"""Dice and decks, as ready `Odds`."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Final, TypeVar

from eventcore.rules.values import Move, Odds

MAX_THROWS: Final = 10_000

Card = TypeVar("Card", bound=Hashable)


class Die(Move):
    """One die falls: `die 3`."""

    face: int

    @staticmethod
    @cache
    def odds(sides: int = 6, *, source: str = "die") -> Odds:
        throws = Dice.odds(1, sides)
        return Odds(source, tuple(map(Die, range(1, sides + 1))), throws.weights)


class Dice(Move):
    """Several dice fall together, lowest first: `dice 2 2 5`."""

    faces: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(["dice", *map(str, self.faces)])

    @staticmethod
    @cache
    def odds(count: int, sides: int = 6, *, source: str = "dice") -> Odds:
        """Each throw weighs as much as there are orders in which it can fall."""
        if count < 1 or sides < 1:
            raise ValueError("a throw needs at least one die, with at least one side")
        if comb(count + sides - 1, count) > MAX_THROWS:
            raise ValueError(f"these dice fall in over {MAX_THROWS:,} ways; throw fewer at a time")
        throws = tuple(combinations_with_replacement(range(1, sides + 1), count))
        alike = (prod(map(factorial, Counter(faces).values())) for faces in throws)
        return Odds(source, tuple(map(Dice, throws)), tuple(factorial(count) // n for n in alike))


def deck_odds(cards: Iterable[Card], move: Callable[[Card], Move], *, source: str = "deck") -> Odds:
    """A draw from `cards`: a `move` for each kind of card, as likely as it has copies."""
    copies = Counter(cards)
    return Odds(source, tuple(map(move, copies)), tuple(copies.values()))


def without(cards: Iterable[Card], *taken: Card | None) -> tuple[Card, ...]:
    """`cards` less one copy of each card taken. None, a card seen from the back, takes none."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
        elif card is not None:
            raise ValueError(f"there is no {card!r} left to take")
    return tuple(left)


def hand_without(hand: Iterable[Card | None], card: Card | None) -> tuple[Card | None, ...]:
    """A hand after one card has left it, where None stands for each card that a side has not seen.

    A card that was not known to be there takes away a None. If the card that leaves is itself
    unseen, it may have been any of them, so none of the others is known any longer.
    """
    left = list(hand)
    if card is None and left:
        return (None,) * (len(left) - 1)
    if card not in left and None not in left:
        raise ValueError(f"{card!r} cannot be taken from the hand {left}")
    left.remove(card if card in left else None)
    return tuple(left)
