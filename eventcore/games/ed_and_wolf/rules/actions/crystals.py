"""Gaining crystals from the limited supply, and swapping them."""

from functools import cache
from itertools import permutations
from typing import Final

from eventcore import Event, Rules, decides

from .. import events as e
from .. import moves as m
from .. import refusals
from ..components import COLOURS, Colour
from ..state import EdAndWolfTable

SWAPS: Final = 2
ALL_SWAPS: Final = [m.Swap(give, take) for give, take in permutations(COLOURS, 2)]


class Crystals(Rules[EdAndWolfTable]):
    @decides
    def swap(self, table: EdAndWolfTable, move: m.Swap) -> list[Event]:
        if move.give not in table.player().crystals:
            raise refusals.lacking([move.give])
        if move.take not in table.supply:
            raise refusals.supply_empty(move.take)
        return [e.Swapped(table.seat, move.give, move.take, table.left - 1)]

    @decides
    def stop(self, table: EdAndWolfTable, move: m.Stop) -> list[Event]:
        """Ends swaps, or extra steps, early."""
        return [e.Stopped(table.seat)]


def gain(table: EdAndWolfTable, colour: Colour, source: e.CrystalSource) -> Event:
    if colour in table.supply:
        return e.CrystalGained(table.seat, colour, source)
    return e.CrystalMissed(table.seat, colour, source)


def swaps(table: EdAndWolfTable) -> tuple[m.Swap, ...]:
    return _swaps(frozenset(table.player().crystals), frozenset(table.supply))


@cache
def _swaps(owned: frozenset[Colour], supply: frozenset[Colour]) -> tuple[m.Swap, ...]:
    return tuple(swap for swap in ALL_SWAPS if swap.give in owned and swap.take in supply)
