"""A race to ten: each turn you step one, two or three spaces."""

from typing import Any

from eventcore import Event, Game, Move, Refusal, Result, Seat, State


class Step(Move, frozen=True, tag="step"):
    spaces: int


class Stepped(Event, frozen=True, tag="stepped"):
    seat: Seat
    spaces: int


class Track(State, frozen=True):
    seat: int = 1
    places: tuple[int, ...] = (0, 0)
    last_step: int = 0


class Race(Game[Track]):
    name = "race"
    event_types = (Stepped,)

    def all_moves(self) -> list[Step]:
        return [Step(1), Step(2), Step(3)]

    def empty_table(self) -> Track:
        return Track()

    def to_move(self, state: Track) -> int:
        return state.seat

    def legal(self, state: Track) -> list[Step]:
        return [] if state.result else self.all_moves()

    def decide(self, state: Track, move: Any) -> list[Event]:
        if move not in self.legal(state):
            raise Refusal("not-now", "that step is not allowed now")
        to = state.places[state.seat - 1] + move.spaces
        event = Stepped(state.seat, move.spaces)
        return [event, Result("win", (state.seat,))] if to >= 10 else [event]

    def evolve(self, state: Track, event: Any) -> Track:
        if isinstance(event, Result):
            return Track(state.seat, state.places, result=event)
        places = [*state.places]
        places[event.seat - 1] += event.spaces
        return Track(3 - event.seat, tuple(places), event.spaces)
