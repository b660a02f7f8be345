"""What can happen. Logs store the names of these classes and fields, so neither may change."""

from typing import Annotated, Literal

from msgspec import Meta

from eventcore import Count, Event, Seat

from .components import Action, Colour, Garden, Piece

Pieces = Annotated[tuple[Piece, ...], Meta(max_length=12)]
DropSource = Literal["passing", "spinner", "rain"]


class TableLaid(Event):
    """Every character stands on `space`. All pieces are spare and all drops are in the pond."""

    characters: Seat
    space: Count
    garden: Garden
    sun: Garden
    drops: Count
    pieces: Pieces


class StoreDealt(Event):
    """A seat got its store. If `seat` is None, it is the store that all the players share."""

    seat: Seat | None
    pieces: Pieces
    drops: Count


class PickBegan(Event):
    seat: Seat


class PieceTaken(Event):
    seat: Seat
    piece: Piece


class TurnBegan(Event):
    seat: Seat


class Sowed(Event):
    """A seed went from the store to the garden, and `drops` to the pond."""

    seat: Seat
    garden: Garden
    drops: Count


class Grew(Event):
    """`piece` in the garden changed places with `into` from the store, and `drops` were paid."""

    seat: Seat
    garden: Garden
    piece: Piece
    into: Piece
    drops: Count


class Spun(Event):
    seat: Seat


class ArrowStopped(Event):
    action: Action
    colour: Colour | None


class Walked(Event):
    seat: Seat
    steps: Count
    space: Count
    garden: Garden


class SunMoved(Event):
    garden: Garden


class DropGained(Event):
    seat: Seat
    source: DropSource


class DropMissed(Event):
    """A player was owed a drop, but the pond was empty."""

    seat: Seat
    source: DropSource


class CloudPlaced(Event):
    seat: Seat
    garden: Garden
    left: Count
