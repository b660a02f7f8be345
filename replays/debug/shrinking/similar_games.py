"""Legal games that resemble a given one. Shrinking looks among them for a shorter failure."""

from collections import deque
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore import CHANCE, Crashed, History, Match, Move
from eventcore.log.records import MoveRecord, Played
from eventcore.play.step import listed_step
from eventcore.rules.game import AnyGame
from eventcore.testing import named

LOOKAHEAD: Final = 6
"""How many planned moves may be passed over to find one that is legal."""


class Walk(Struct):
    """A legal game: `states[n]` is the position after `opening` and the first `n` of `moves`."""

    opening: History
    moves: list[Move]
    records: list[MoveRecord]
    """The records of `opening` come first."""
    states: list[Any]
    ending: Sequence[Move] = ()
    """The moves that, made in the last position, show the failure."""
    crashed: Crashed | None = None

    @classmethod
    def begin(cls, opening: History) -> "Walk":
        return cls(opening, [], [*opening.moves], [opening.state])

    @property
    def game(self) -> AnyGame:
        return self.opening.game

    def __len__(self) -> int:
        return len(self.moves)

    def first(self, n: int) -> "Walk":
        records = self.records[: len(self.opening.moves) + n]
        return Walk(self.opening, self.moves[:n], records, self.states[: n + 1])

    def attempted(self) -> list[Move]:
        return [*self.moves, *self.ending]

    def end_in(self, crashed: Crashed) -> None:
        self.crashed = crashed
        self.ending = [*filter(None, [named.read(self.game, crashed.move or "")])]

    def as_log(self) -> History:
        match = Match(self.opening.copy())
        for move in self.moves:
            play_in(match, move)
        if self.crashed:
            match.record_crash(self.crashed)
        return match.history

    def play(self, move: Move) -> None:
        """Plays a legal move. If it raises `Crashed`, the walk is as it was."""
        plain, seat = named.parts(move)
        mover = seat or self.game.to_move(self.states[-1])
        step = listed_step(self.game, self.states[-1], plain, seat)
        self.moves.append(move)
        self.states.append(step.state)
        by: Any = "chance" if mover == CHANCE else mover
        self.records.append(
            Played(by, step.events, "typed", str(plain), len(self.records) + 1, time=0)
        )


def play_in(match: Match, move: Move) -> None:
    plain, seat = named.parts(move)
    match.play(plain, seat=seat)


def vary(walk: Walk, random: Random) -> tuple[Walk, list[Move | None]]:
    """The start of a game, and a changed plan for the rest, in which None is a random move."""
    plan: list[Move | None] = [*walk.attempted()]
    kept = len(walk)
    while True:
        start = random.randrange(len(plan) + 1)
        # Short and long stretches are equally likely, by their order of magnitude.
        length = int((len(plan) + 1) ** random.random())
        kept = min(kept, start)
        match random.randrange(6):
            case 0 | 1 | 2:
                del plan[start : start + length]
            case 3:
                plan[start : start + 1] = [None]
            case 4:
                plan[start : start + length] = [None] * random.randint(1, min(length, 8))
            case _:
                later = random.randint(start, len(plan))
                plan[start:] = [
                    *plan[later : later + length],
                    *plan[start:later],
                    *plan[later + length :],
                ]
        if random.random() < 0.5:
            return walk.first(kept), plan[kept:]


def follow(walk: Walk, plan: Sequence[Move | None], random: Random) -> Iterator[Move]:
    """The legal moves that keep closest to a plan. The caller plays each before taking the next.

    Dropping a move changes whose turn it is and what is legal, so the plan has gaps to fill and
    moves to pass over.
    """
    left = deque(plan)
    while left and (legal := walk.game.legal(walk.states[-1])):
        if isinstance(planned := left[0], named.Named):
            if named.is_legal(walk.game, walk.states[-1], planned):
                left.popleft()
                yield planned
                continue
            left[0] = planned.move
        if len(legal) == 1:
            if left[0] in (legal[0], None):
                left.popleft()
            yield legal[0]
            continue
        some = walk.game.shortlist(legal)
        for passed in range(min(LOOKAHEAD, len(left))):
            if (move := left[passed]) is None or move in legal:
                for _dropped in range(passed + 1):
                    left.popleft()
                yield move or any_move(some, random)
                break
        else:
            alike = [move for move in some if type(move) is type(left[0])]
            if alike or random.random() < 0.3:
                left.popleft()
            yield any_move(alike or some, random)


def any_move(legal: Sequence[Move], random: Random) -> Move:
    """Each kind of move is as likely as any other, however many ways there are to make it."""
    kind = random.choice([*dict.fromkeys(map(type, legal))])
    return random.choice([move for move in legal if type(move) is kind])
