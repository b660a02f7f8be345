"""What players and chance can do."""

from typing import ClassVar, Final

from eventcore import Move

from .components import Card, Colour, Direction, Item, Object, Rotation
from .state import Phase

BEFORE_ANY_STEP: Final = ("walk", "draw", "end")
"""A free move may come before any of the three steps of a turn."""


class EdAndWolfMove(Move):
    phases: ClassVar[tuple[Phase, ...]]
    """The phases in which this move may be made."""


class Buy(EdAndWolfMove):
    """The two colours are in alphabetical order."""

    phases = ("walk",)
    object: Object
    first: Colour
    second: Colour


class Go(EdAndWolfMove):
    phases = ("walk", "steps")
    direction: Direction


class Explore(EdAndWolfMove):
    phases = ("walk",)


class Place(EdAndWolfMove):
    phases = ("place",)
    direction: Direction
    rotation: Rotation


class Stay(EdAndWolfMove):
    phases = ("walk",)


class Draw(EdAndWolfMove):
    phases = ("draw",)


class End(EdAndWolfMove):
    phases = ("end",)


class Save(EdAndWolfMove):
    """A Brilliant experiment stands in for each item of `without`."""

    phases = BEFORE_ANY_STEP
    plant: str
    without: tuple[Item, ...] = ()

    def __str__(self) -> str:
        return " ".join(["save", self.plant, *["without"] * bool(self.without), *self.without])


class Rescue(EdAndWolfMove):
    phases = ("rescue",)
    plant: str


class Fly(EdAndWolfMove):
    phases = BEFORE_ANY_STEP
    tile: str


class Use(EdAndWolfMove):
    phases = (*BEFORE_ANY_STEP, "steps")
    object: Object


class UseLantern(EdAndWolfMove, tag="use lantern"):
    """The two tiles are in alphabetical order."""

    phases = BEFORE_ANY_STEP
    first: str
    second: str


class Swap(EdAndWolfMove):
    phases = ("swaps",)
    give: Colour
    take: Colour


class Stop(EdAndWolfMove):
    phases = ("steps", "swaps")


class Reuse(EdAndWolfMove):
    phases = ("reuse",)
    card: Card


class Skip(EdAndWolfMove):
    phases = ("hazard",)


class Return(EdAndWolfMove):
    phases = ("hazard",)
    colour: Colour


class Surrender(EdAndWolfMove):
    phases = ("surrender",)
    object: Object


# Chance's moves.


class TurnPlant(EdAndWolfMove, tag="plant"):
    phases = ("plant",)
    plant: str


class TurnTile(EdAndWolfMove, tag="tile"):
    phases = ("tile",)
    tile: str


class TurnCard(EdAndWolfMove, tag="card"):
    phases = ("card",)
    card: Card


class Reveal(EdAndWolfMove):
    phases = ("reveal",)
    card: Card


class Die(EdAndWolfMove):
    phases = ("die",)
    pips: int


EXPLORE: Final = Explore()
STAY: Final = Stay()
DRAW: Final = Draw()
END: Final = End()
STOP: Final = Stop()
SKIP: Final = Skip()
