"""What can happen. Logs store the names of these classes and fields, so neither may change."""

from typing import Annotated, Literal

from msgspec import Meta

from eventcore import Count, Event

from .components import (
    MAX_CARDS,
    MAX_NAME,
    MAX_PLANTS,
    MAX_TILES,
    Card,
    Colour,
    Direction,
    Edges,
    Item,
    Kind,
    Object,
    Rotation,
)

Seat = Annotated[int, Meta(ge=1, le=2)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Coordinate = Annotated[int, Meta(ge=-MAX_TILES, le=MAX_TILES)]
Items = Annotated[tuple[Item, ...], Meta(max_length=6)]
CrystalSource = Literal["deal", "bench", "glasses", "experiment", "double"]
TimeLoss = Literal["toll", "ditch", "lost-time"]


class TableLaid(Event):
    """The supply has `crystals` of each colour, and each player a deck of `cards`."""

    crystals: Count
    objects: Annotated[tuple[Object, ...], Meta(max_length=10)]
    tiles: Annotated[tuple[Name, ...], Meta(max_length=MAX_TILES)]
    plants: Annotated[tuple[Name, ...], Meta(max_length=MAX_PLANTS)]
    cards: Annotated[tuple[Card, ...], Meta(max_length=MAX_CARDS)]
    start: Name


class TurnBegan(Event):
    seat: Seat


class TurnLost(Event):
    seat: Seat


class WentOut(Event):
    seat: Seat
    plants: Count


# Walking.


class Explored(Event):
    seat: Seat


class TileDrawn(Event):
    seat: Seat
    tile: Name


class TilePlaced(Event):
    """`x` grows to the east and `y` to the south. `edges` are as they lie, after `rotation`."""

    tile: Name
    x: Coordinate
    y: Coordinate
    rotation: Rotation
    kind: Kind
    bench: Colour
    edges: Edges


class Walked(Event):
    """A player took the step with which a turn begins."""

    seat: Seat
    direction: Direction
    tile: Name


class Hurried(Event):
    """A player took an extra step, and may take `left` more."""

    seat: Seat
    direction: Direction
    tile: Name
    left: Count


class Flew(Event):
    """The Bertha card went from the hand to the discard pile."""

    seat: Seat
    tile: Name


class Stayed(Event):
    seat: Seat


# Crystals.


class CrystalGained(Event):
    seat: Seat
    colour: Colour
    source: CrystalSource


class CrystalMissed(Event):
    """A player was owed a crystal, but the supply had none of that colour."""

    seat: Seat
    colour: Colour
    source: CrystalSource


class CrystalReturned(Event):
    """A player gave back a crystal so as not to lose a turn to `card`."""

    seat: Seat
    colour: Colour
    card: Card


class Swapped(Event):
    seat: Seat
    gave: Colour
    took: Colour
    left: Count


class StepsBegan(Event):
    seat: Seat
    steps: Count


class SwapsBegan(Event):
    seat: Seat
    swaps: Count


class Stopped(Event):
    seat: Seat


# Time cards.


class Drew(Event):
    seat: Seat


class CardDrawn(Event):
    """It goes to the hand if `kept`, and otherwise to the discard pile. The deck has `left`."""

    seat: Seat
    card: Card
    kept: bool
    left: Count


class TimeLost(Event):
    """`cards` were discarded unseen, and the deck has `left`."""

    seat: Seat
    cards: Count
    cause: TimeLoss
    left: Count


class Protected(Event):
    """`card` did no harm, thanks to `object`. If that is None, there was nothing to lose."""

    seat: Seat
    card: Card
    object: Object | None


class HazardMet(Event):
    seat: Seat
    card: Card


class SkipChosen(Event):
    seat: Seat
    card: Card


class ThiefCame(Event):
    seat: Seat
    card: Card
    strength: Count


class DieRolled(Event):
    seat: Seat
    pips: Count
    escaped: bool


class ObjectDemanded(Event):
    seat: Seat
    card: Card


# Objects.


class ObjectBought(Event):
    seat: Seat
    object: Object
    paid: tuple[Colour, Colour]


class ObjectUsed(Event):
    seat: Seat
    object: Object


class ObjectSurrendered(Event):
    seat: Seat
    object: Object
    card: Card


class TilesSwapped(Event):
    seat: Seat
    first: Name
    second: Name


class SearchBegan(Event):
    """A player used the Magnifier, and first has to turn over `unseen` discards."""

    seat: Seat
    unseen: Count


class CardRevealed(Event):
    seat: Seat
    card: Card
    unseen: Count


class CardReused(Event):
    seat: Seat
    card: Card
    kept: bool


# Plants.


class PlantShown(Event):
    plant: Name
    cost: Items


class PlantSaved(Event):
    """`crystals` and `objects` were paid, and a Brilliant card played for each of `without`."""

    seat: Seat
    plant: Name
    crystals: Annotated[tuple[Colour, ...], Meta(max_length=6)]
    objects: Annotated[tuple[Object, ...], Meta(max_length=6)]
    without: Items


class FreePlantEarned(Event):
    seat: Seat


class RescueBegan(Event):
    seat: Seat


class PlantRescued(Event):
    seat: Seat
    plant: Name
