"""Gaining crystals from the limited supply, and swapping them."""

from functools import cache
from itertools import permutations
from typing import Final

from eventcore import Event

from .. import refusals
from ..components import COLOURS, Colour, Components
from ..events import CrystalGained, CrystalMissed, CrystalSource, Stopped, Swapped
from ..moves import Stop, Swap
from ..state import Table

SWAPS: Final = 2
ALL_SWAPS: Final = [Swap(give, take) for give, take in permutations(COLOURS, 2)]


def gain(table: Table, colour: Colour, source: CrystalSource) -> Event:
    if colour in table.supply:
        return CrystalGained(table.seat, colour, source)
    return CrystalMissed(table.seat, colour, source)


def swaps(table: Table) -> tuple[Swap, ...]:
    return _swaps(frozenset(table.player().crystals), frozenset(table.supply))


@cache
def _swaps(owned: frozenset[Colour], supply: frozenset[Colour]) -> tuple[Swap, ...]:
    return tuple(swap for swap in ALL_SWAPS if swap.give in owned and swap.take in supply)


def swap(box: Components, table: Table, move: Swap) -> list[Event]:
    if move.give not in table.player().crystals:
        raise refusals.lacking([move.give])
    if move.take not in table.supply:
        raise refusals.supply_empty(move.take)
    return [Swapped(table.seat, move.give, move.take, table.left - 1)]


def stop(box: Components, table: Table, move: Stop) -> list[Event]:
    """Ends swaps, or extra steps, early."""
    return [Stopped(table.seat)]
