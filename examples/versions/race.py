"""A race to ten: each turn you step one, two or three spaces."""

from collections.abc import Iterator
from typing import Literal

from eventcore import Event, Game, Move, Result, Seat, State, decides, evolves, for_seat


class Step(Move):
    spaces: Literal[1, 2, 3]


class Stepped(Event):
    seat: Seat
    spaces: int


class Track(State):
    seat: int = 1
    places: tuple[int, ...] = (0, 0)
    last_step: int = 0


class Race(Game[Track]):
    name = "race"

    def empty_table(self) -> Track:
        return Track()

    def to_move(self, track: Track) -> int:
        return track.seat

    def legal(self, track: Track) -> list[Step]:
        return [] if track.result else [Step(1), Step(2), Step(3)]

    @decides
    def step(self, track: Track, move: Step) -> Iterator[Event]:
        to = track.places[track.seat - 1] + move.spaces
        yield Stepped(track.seat, move.spaces)
        if to >= 10:
            yield Result("win", (track.seat,))

    @evolves
    def stepped(self, track: Track, event: Stepped) -> Track:
        to = track.places[event.seat - 1] + event.spaces
        return Track(3 - event.seat, for_seat(track.places, event.seat, to), event.spaces)
