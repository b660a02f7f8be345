"""What can happen. These tags and fields are in users' logs, so their meaning never changes."""

from typing import Annotated, Final, Literal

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


class TableLaid(Event, frozen=True, tag="table-laid"):
    """The supply has `crystals` of each colour, and each player a deck of `cards`."""

    crystals: Count
    objects: Annotated[tuple[Object, ...], Meta(max_length=10)]
    tiles: Annotated[tuple[Name, ...], Meta(max_length=MAX_TILES)]
    plants: Annotated[tuple[Name, ...], Meta(max_length=MAX_PLANTS)]
    cards: Annotated[tuple[Card, ...], Meta(max_length=MAX_CARDS)]
    start: Name


class TurnBegan(Event, frozen=True, tag="turn-began"):
    seat: Seat


class TurnLost(Event, frozen=True, tag="turn-lost"):
    seat: Seat


class WentOut(Event, frozen=True, tag="went-out"):
    seat: Seat
    plants: Count


# Walking.


class Explored(Event, frozen=True, tag="explored"):
    seat: Seat


class TileDrawn(Event, frozen=True, tag="tile-drawn"):
    seat: Seat
    tile: Name


class TilePlaced(Event, frozen=True, tag="tile-placed"):
    """`x` grows to the east and `y` to the south. `edges` are as they lie, after `rotation`."""

    tile: Name
    x: Coordinate
    y: Coordinate
    rotation: Rotation
    kind: Kind
    bench: Colour
    edges: Edges


class Walked(Event, frozen=True, tag="walked"):
    """The one step of a turn."""

    seat: Seat
    direction: Direction
    tile: Name


class Hurried(Event, frozen=True, tag="hurried"):
    """An extra step, after which `left` remain."""

    seat: Seat
    direction: Direction
    tile: Name
    left: Count


class Flew(Event, frozen=True, tag="flew"):
    """The Bertha card went from the hand to the discard pile."""

    seat: Seat
    tile: Name


class Stayed(Event, frozen=True, tag="stayed"):
    seat: Seat


# Crystals.


class CrystalGained(Event, frozen=True, tag="crystal-gained"):
    seat: Seat
    colour: Colour
    source: CrystalSource


class CrystalMissed(Event, frozen=True, tag="crystal-missed"):
    """The supply had none."""

    seat: Seat
    colour: Colour
    source: CrystalSource


class CrystalReturned(Event, frozen=True, tag="crystal-returned"):
    """In answer to `card`."""

    seat: Seat
    colour: Colour
    card: Card


class Swapped(Event, frozen=True, tag="swapped"):
    seat: Seat
    gave: Colour
    took: Colour
    left: Count


class StepsBegan(Event, frozen=True, tag="steps-began"):
    seat: Seat
    steps: Count


class SwapsBegan(Event, frozen=True, tag="swaps-began"):
    seat: Seat
    swaps: Count


class Stopped(Event, frozen=True, tag="stopped"):
    seat: Seat


# Time cards.


class Drew(Event, frozen=True, tag="drew"):
    seat: Seat


class CardDrawn(Event, frozen=True, tag="card-drawn"):
    """It goes to the hand if `kept`, and otherwise to the discard pile. The deck has `left`."""

    seat: Seat
    card: Card
    kept: bool
    left: Count


class TimeLost(Event, frozen=True, tag="time-lost"):
    """`cards` were discarded unseen, and the deck has `left`."""

    seat: Seat
    cards: Count
    cause: TimeLoss
    left: Count


class Protected(Event, frozen=True, tag="protected"):
    """`card` did no harm, thanks to `object`, or with none because there was nothing to lose."""

    seat: Seat
    card: Card
    object: Object | None


class HazardMet(Event, frozen=True, tag="hazard-met"):
    seat: Seat
    card: Card


class SkipChosen(Event, frozen=True, tag="skip-chosen"):
    seat: Seat
    card: Card


class ThiefCame(Event, frozen=True, tag="thief-came"):
    seat: Seat
    card: Card
    strength: Count


class DieRolled(Event, frozen=True, tag="die-rolled"):
    seat: Seat
    pips: Count
    escaped: bool


class ObjectDemanded(Event, frozen=True, tag="object-demanded"):
    seat: Seat
    card: Card


# Objects.


class ObjectBought(Event, frozen=True, tag="object-bought"):
    seat: Seat
    object: Object
    paid: tuple[Colour, Colour]


class ObjectUsed(Event, frozen=True, tag="object-used"):
    seat: Seat
    object: Object


class ObjectSurrendered(Event, frozen=True, tag="object-surrendered"):
    seat: Seat
    object: Object
    card: Card


class TilesSwapped(Event, frozen=True, tag="tiles-swapped"):
    seat: Seat
    first: Name
    second: Name


class SearchBegan(Event, frozen=True, tag="search-began"):
    """The Magnifier is on a discard pile with `unseen` cards to turn over."""

    seat: Seat
    unseen: Count


class CardRevealed(Event, frozen=True, tag="card-revealed"):
    seat: Seat
    card: Card
    unseen: Count


class CardReused(Event, frozen=True, tag="card-reused"):
    seat: Seat
    card: Card
    kept: bool


# Plants.


class PlantShown(Event, frozen=True, tag="plant-shown"):
    plant: Name
    cost: Items


class PlantSaved(Event, frozen=True, tag="plant-saved"):
    """`crystals` and `objects` were paid, and a Brilliant card played for each of `without`."""

    seat: Seat
    plant: Name
    crystals: Annotated[tuple[Colour, ...], Meta(max_length=6)]
    objects: Annotated[tuple[Object, ...], Meta(max_length=6)]
    without: Items


class FreePlantEarned(Event, frozen=True, tag="free-plant-earned"):
    seat: Seat


class RescueBegan(Event, frozen=True, tag="rescue-began"):
    seat: Seat


class PlantRescued(Event, frozen=True, tag="plant-rescued"):
    seat: Seat
    plant: Name


EVENT_TYPES: Final = tuple(
    each
    for each in [*globals().values()]
    if isinstance(each, type) and issubclass(each, Event) and each is not Event
)
