"""A position of Gardens."""

from typing import Literal

from msgspec import Struct

from eventcore import State

from .components import GARDENS, Garden, Piece

Phase = Literal["draft", "before-spin", "spinning", "cloud", "after-spin", "over"]


class Character(Struct, frozen=True, gc=False):
    space: int
    garden: Garden


class Store(Struct, frozen=True, gc=False, cache_hash=True):
    pieces: tuple[Piece, ...]
    drops: int


class Plot(Struct, frozen=True, gc=False, cache_hash=True):
    """The pieces that grow in one garden, and the clouds over it."""

    pieces: tuple[Piece, ...] = ()
    clouds: int = 0


class GardensTable(State):
    phase: Phase = "draft"
    seat: int = 1
    sun: Garden = "nw"
    pond: int = 0
    characters: tuple[Character, ...] = ()
    stores: tuple[Store, ...] = ()
    """Each seat has its own store, except in the cooperative game, where all share one."""
    plots: tuple[Plot, ...] = (Plot(),) * len(GARDENS)
    spare: tuple[Piece, ...] = ()

    def store(self, seat: int) -> Store:
        return self.stores[(seat - 1) % len(self.stores)]

    def plot(self, garden: Garden) -> Plot:
        return self.plots[GARDENS.index(garden)]

    def garden_of(self, seat: int) -> Garden:
        return self.characters[seat - 1].garden

    def clouds_placed(self) -> int:
        return sum([plot.clouds for plot in self.plots])
