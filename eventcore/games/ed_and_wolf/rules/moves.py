"""What players and chance can do."""

from typing import Final

from eventcore import Move

from .components import Card, Colour, Direction, Item, Object, Rotation


class Buy(Move, frozen=True, tag="buy"):
    """The two colours are in alphabetical order."""

    object: Object
    first: Colour
    second: Colour


class Go(Move, frozen=True, tag="go"):
    direction: Direction


class Explore(Move, frozen=True, tag="explore"):
    pass


class Place(Move, frozen=True, tag="place"):
    direction: Direction
    rotation: Rotation


class Stay(Move, frozen=True, tag="stay"):
    pass


class Draw(Move, frozen=True, tag="draw"):
    pass


class End(Move, frozen=True, tag="end"):
    pass


class Save(Move, frozen=True, tag="save"):
    """A Brilliant experiment stands in for each item of `without`."""

    plant: str
    without: tuple[Item, ...] = ()

    def __str__(self) -> str:
        return " ".join(["save", self.plant, *["without"] * bool(self.without), *self.without])


class Rescue(Move, frozen=True, tag="rescue"):
    plant: str


class Fly(Move, frozen=True, tag="fly"):
    tile: str


class Use(Move, frozen=True, tag="use"):
    object: Object


class UseLantern(Move, frozen=True, tag="use lantern"):
    """The two tiles are in alphabetical order."""

    first: str
    second: str


class Swap(Move, frozen=True, tag="swap"):
    give: Colour
    take: Colour


class Stop(Move, frozen=True, tag="stop"):
    pass


class Reuse(Move, frozen=True, tag="reuse"):
    card: Card


class Skip(Move, frozen=True, tag="skip"):
    pass


class Return(Move, frozen=True, tag="return"):
    colour: Colour


class Surrender(Move, frozen=True, tag="surrender"):
    object: Object


# Chance's moves.


class TurnPlant(Move, frozen=True, tag="plant"):
    plant: str


class TurnTile(Move, frozen=True, tag="tile"):
    tile: str


class TurnCard(Move, frozen=True, tag="card"):
    card: Card


class Reveal(Move, frozen=True, tag="reveal"):
    card: Card


class Die(Move, frozen=True, tag="die"):
    pips: int


EXPLORE: Final = Explore()
STAY: Final = Stay()
DRAW: Final = Draw()
END: Final = End()
STOP: Final = Stop()
SKIP: Final = Skip()
