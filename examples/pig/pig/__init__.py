"""Pig: roll for as long as you dare."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from eventcore import (
    CHANCE,
    Die,
    Event,
    Game,
    Move,
    Names,
    Odds,
    Result,
    Seat,
    State,
    decides,
    evolves,
    for_seat,
)

GOAL = 100
DIE = Die.odds()


class Roll(Move): ...


class Hold(Move): ...


class Rolled(Event):
    seat: Seat


class Gained(Event):
    points: int


class Busted(Event): ...


class Held(Event):
    seat: Seat
    score: int


class Tally(State):
    scores: tuple[int, ...]
    seat: int = 1
    at_stake: int = 0
    is_rolling: bool = False

    def if_held(self) -> int:
        return self.scores[self.seat - 1] + self.at_stake

    def next_seat(self) -> int:
        return self.seat % len(self.scores) + 1


class Pig(Game[Tally]):
    name = "pig"
    title = "Pig: be the first to 100 with one die"
    seat_counts = range(2, 11)

    def all_moves(self) -> list[Move]:
        return [Roll(), Hold(), *DIE.moves]

    def empty_table(self) -> Tally:
        return Tally((0,) * len(self.seats))

    def to_move(self, tally: Tally) -> int:
        return CHANCE if tally.is_rolling else tally.seat

    def odds(self, tally: Tally) -> Odds:
        return DIE

    def legal(self, tally: Tally) -> Sequence[Move]:
        if tally.result:
            return ()
        if tally.is_rolling:
            return DIE.moves
        return (Hold(),) if tally.if_held() >= GOAL else (Roll(), Hold())

    @decides
    def roll(self, tally: Tally, move: Roll) -> list[Event]:
        return [Rolled(tally.seat)]

    @decides
    def die(self, tally: Tally, move: Die) -> list[Event]:
        return [Busted() if move.face == 1 else Gained(move.face)]

    @decides
    def hold(self, tally: Tally, move: Hold) -> Iterator[Event]:
        yield Held(tally.seat, tally.if_held())
        if tally.if_held() >= GOAL:
            yield Result("win", (tally.seat,))

    @evolves
    def rolled(self, tally: Tally, event: Rolled) -> Tally:
        return Tally(tally.scores, tally.seat, tally.at_stake, is_rolling=True)

    @evolves
    def gained(self, tally: Tally, event: Gained) -> Tally:
        return Tally(tally.scores, tally.seat, tally.at_stake + event.points)

    @evolves
    def busted(self, tally: Tally, event: Busted) -> Tally:
        return Tally(tally.scores, tally.next_seat())

    @evolves
    def held(self, tally: Tally, event: Held) -> Tally:
        return Tally(for_seat(tally.scores, event.seat, event.score), tally.next_seat())

    def draw(self, tally: Tally, names: Names) -> Text:
        scores = [f"{score:>3} {names[n]:.70}" for n, score in enumerate(tally.scores, 1)]
        return Text("\n".join([*scores, f"{tally.at_stake:>3} at stake"]))

    def narrate(self, event: Event, names: Names) -> str:
        match event:
            case Rolled(seat):
                return f"{names[seat]} rolls."
            case Gained(points):
                return f"It is a {points}."
            case Held(seat, score):
                return f"{names[seat]} holds, and has {score}."
            case Result(winners=[winner]):
                return f"{names[winner]} has reached {GOAL}."
        return "It is a 1, and the turn is lost."

    def observe(self, tally: Tally, seat: int) -> list[float]:
        own_first = tally.scores[seat - 1 :] + tally.scores[: seat - 1]
        return [tally.seat == seat, *(points / GOAL for points in (tally.at_stake, *own_first))]
