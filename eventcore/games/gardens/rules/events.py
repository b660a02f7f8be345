"""What can happen. These tags and fields are in users' logs, so their meaning never changes."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from eventcore import Count, Event, Seat

from .components import Action, Colour, Garden, Piece

Pieces = Annotated[tuple[Piece, ...], Meta(max_length=12)]
DropSource = Literal["passing", "spinner", "rain"]


class TableLaid(Event, frozen=True, tag="table-laid"):
    """Every character stands on `space`. All pieces are spare and all drops are in the pond."""

    characters: Seat
    space: Count
    garden: Garden
    sun: Garden
    drops: Count
    pieces: Pieces


class StoreDealt(Event, frozen=True, tag="store-dealt"):
    """The next seat's store, or with no `seat` the one that all share."""

    seat: Seat | None
    pieces: Pieces
    drops: Count


class PickBegan(Event, frozen=True, tag="pick-began"):
    seat: Seat


class PieceTaken(Event, frozen=True, tag="piece-taken"):
    seat: Seat
    piece: Piece


class TurnBegan(Event, frozen=True, tag="turn-began"):
    seat: Seat


class Sowed(Event, frozen=True, tag="sowed"):
    """A seed went from the store to the garden, and `drops` to the pond."""

    seat: Seat
    garden: Garden
    drops: Count


class Grew(Event, frozen=True, tag="grew"):
    """`piece` in the garden changed places with `into` from the store, and `drops` were paid."""

    seat: Seat
    garden: Garden
    piece: Piece
    into: Piece
    drops: Count


class Spun(Event, frozen=True, tag="spun"):
    seat: Seat


class ArrowStopped(Event, frozen=True, tag="arrow-stopped"):
    action: Action
    colour: Colour | None


class Walked(Event, frozen=True, tag="walked"):
    seat: Seat
    steps: Count
    space: Count
    garden: Garden


class SunMoved(Event, frozen=True, tag="sun-moved"):
    garden: Garden


class DropGained(Event, frozen=True, tag="drop-gained"):
    seat: Seat
    source: DropSource


class DropMissed(Event, frozen=True, tag="drop-missed"):
    """The pond was empty."""

    seat: Seat
    source: DropSource


class CloudPlaced(Event, frozen=True, tag="cloud-placed"):
    seat: Seat
    garden: Garden
    left: Count


EVENT_TYPES: Final = (
    TableLaid,
    StoreDealt,
    PickBegan,
    PieceTaken,
    TurnBegan,
    Sowed,
    Grew,
    Spun,
    ArrowStopped,
    Walked,
    SunMoved,
    DropGained,
    DropMissed,
    CloudPlaced,
)
