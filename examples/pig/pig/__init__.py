"""Pig: roll for as long as you dare."""

from typing import Any

from msgspec.structs import replace
from rich.text import Text

from eventcore import CHANCE, Die, Event, Game, Move, Names, Odds, Refusal, Result, Seat, State

GOAL = 100
DIE = Die.odds()


class Roll(Move, frozen=True, tag="roll"): ...


class Hold(Move, frozen=True, tag="hold"): ...


class Rolled(Event, frozen=True, tag="rolled"):
    seat: Seat


class Gained(Event, frozen=True, tag="gained"):
    points: int


class Busted(Event, frozen=True, tag="busted"): ...


class Held(Event, frozen=True, tag="held"):
    seat: Seat
    score: int


class Table(State, frozen=True):
    scores: tuple[int, ...]
    seat: int = 1
    at_stake: int = 0
    is_rolling: bool = False


class Pig(Game[Table]):
    name = "pig"
    title = "Pig: be the first to 100 with one die"
    seat_counts = range(2, 11)
    event_types = (Rolled, Gained, Busted, Held)

    def all_moves(self) -> list[Move]:
        return [Roll(), Hold(), *DIE.moves]

    def empty_table(self) -> Table:
        return Table((0,) * len(self.seats))

    def to_move(self, state: Table) -> int:
        return CHANCE if state.is_rolling else state.seat

    def legal(self, state: Table) -> tuple[Move, ...]:
        if state.result:
            return ()
        if state.is_rolling:
            return DIE.moves
        return (Hold(),) if if_held(state) >= GOAL else (Roll(), Hold())

    def odds(self, state: Table) -> Odds:
        return DIE

    def decide(self, state: Table, move: Move) -> list[Event]:
        if move not in self.legal(state):
            raise Refusal("not-now", "that is not on offer now")
        if isinstance(move, Die):
            return [Busted() if move.face == 1 else Gained(move.face)]
        if isinstance(move, Roll):
            return [Rolled(state.seat)]
        held = Held(state.seat, if_held(state))
        return [held, Result("win", (state.seat,))] if held.score >= GOAL else [held]

    def evolve(self, state: Table, event: Event) -> Table:
        if isinstance(event, Rolled):
            return replace(state, is_rolling=True)
        if isinstance(event, Gained):
            return Table(state.scores, state.seat, state.at_stake + event.points)
        if isinstance(event, Result):
            return replace(state, result=event)
        scores = list(state.scores)
        if isinstance(event, Held):
            scores[event.seat - 1] = event.score
        return Table(tuple(scores), state.seat % len(scores) + 1)

    def draw(self, state: Table, names: Names) -> Text:
        scores = [f"{score:>3} {names[n]:.70}" for n, score in enumerate(state.scores, 1)]
        return Text("\n".join([*scores, f"{state.at_stake:>3} at stake"]))

    def narrate(self, event: Any, names: Names) -> str:
        if isinstance(event, Rolled):
            return f"{names[event.seat]} rolls."
        if isinstance(event, Gained):
            return f"It is a {event.points}."
        if isinstance(event, Busted):
            return "It is a 1, and the turn is lost."
        if isinstance(event, Held):
            return f"{names[event.seat]} holds, and has {event.score}."
        return f"{names[event.winners[0]]} has reached {GOAL}."

    def observe(self, state: Table, seat: int) -> list[float]:
        own_first = state.scores[seat - 1 :] + state.scores[: seat - 1]
        return [state.seat == seat, *(points / GOAL for points in (state.at_stake, *own_first))]


def if_held(state: Table) -> int:
    return state.scores[state.seat - 1] + state.at_stake
