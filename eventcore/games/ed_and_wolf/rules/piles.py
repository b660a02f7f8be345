"""Piles of crystals, objects or cards. Their order means nothing, so each is a sorted tuple."""

from bisect import insort
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T", bound=str)


def plus(pile: tuple[T, ...], thing: T) -> tuple[T, ...]:
    things = [*pile]
    insort(things, thing)
    return tuple(things)


def minus(pile: tuple[T, ...], thing: T) -> tuple[T, ...]:
    """Raises `ValueError` if it is not there."""
    things = [*pile]
    things.remove(thing)
    return tuple(things)


def plus_all(pile: tuple[T, ...], more: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(sorted(pile + more)) if more else pile


def minus_all(pile: tuple[T, ...], fewer: tuple[T, ...]) -> tuple[T, ...]:
    for thing in fewer:
        pile = minus(pile, thing)
    return pile


@lru_cache(maxsize=32)
def together(*piles: tuple[str, ...]) -> tuple[str, ...]:
    """Joins piles into one. A move changes few piles, so recent answers are cached."""
    return tuple(sorted(sum(piles, ())))
