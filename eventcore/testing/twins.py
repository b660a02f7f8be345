"""A twin of a game swaps one hidden move for another, and plays the same moves on while it can."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from eventcore.log.history import History
from eventcore.log.records import MoveRecord
from eventcore.log.sides import is_all_seen, seen_move
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Move
from eventcore.testing import dry_run

TRIED: Final = 50
"""How many moves are tried in one position."""
SHORTENINGS: Final = 300
"""How many random games are tried, to show a leak in fewer moves."""
MOST_CUTS: Final = 2_000
"""How many ways to leave moves out of a pair of games are tried."""

Step = tuple[int, Move]
"""A mover and its move."""
Made = tuple[Any, MoveRecord, Any]
"""A move between the positions before and after it."""


class Twins(Struct, frozen=True):
    """Two games that are the same, but that the second has `other` at the index `swapped`."""

    steps: Sequence[Step]
    swapped: int
    other: Step

    @property
    def games(self) -> tuple[Sequence[Step], Sequence[Step]]:
        steps, n = self.steps, self.swapped
        return steps, [*steps[:n], self.other, *steps[n + 1 :]]

    def first(self, count: int) -> "Twins":
        return replace(self, steps=self.steps[:count])

    def shorter(self) -> Iterator["Twins"]:
        """The same without a run of other moves, the longest runs first."""
        steps, n = self.steps, self.swapped
        for size in range(len(steps) - 1, 0, -1):
            for start in range(len(steps) - size + 1):
                if not start <= n < start + size:
                    rest = [*steps[:start], *steps[start + size :]]
                    yield Twins(rest, n - size if start < n else n, self.other)

    def told(self, ours: object, theirs: object) -> str:
        """Where they differ, and what each shows at its end."""
        one, other = ([str(move) for _mover, move in game] for game in self.games)
        n = self.swapped
        return (
            f"These two games differ only in move {n + 1}, which is '{one[n]}' or '{other[n]}':\n"
            f"  {ours!r} after {one}\n  {theirs!r} after {other}"
        )


def steps_of(whole: History) -> list[Step]:
    moves = whole.game.moves_by_text
    return [(each.mover, moves[each.move]) for each in whole.moves]


def random_steps(game: AnyGame, most: int, random: Random) -> list[Step]:
    state, steps = game.start(), list[Step]()
    while len(steps) < most and not state.result:
        steps.append((game.to_move(state), move := random.choice(game.legal(state))))
        state = game.after(state, move)
    return steps


def played(game: AnyGame, state: Any, steps: Sequence[Step]) -> Iterator[Made]:
    """Each move, for as long as the moves are legal."""
    for n, (mover, move) in enumerate(steps, 1):
        if state.result or mover not in game.waiting(state):
            return
        if move not in game.legal_for(state, mover):
            return
        record, after = dry_run.play(game, state, move, n, mover)
        yield state, record, after
        state = after


def hidden(game: AnyGame, state: Any, step: Step, seat: int) -> MoveRecord | None:
    """What a seat sees of another's move, if that is not all of it. It may be no text or events."""
    record = dry_run.play(game, state, step[1], 1, step[0])[0]
    seen = seen_move(game, state, record, seat) or replace(record, move="", events=())
    is_known = record.by == seat or is_all_seen(game, state, record.events, seen.events, seat)
    return None if is_known else seen


def shortened(game: AnyGame, twins: Twins, seat: int) -> Iterator[tuple[Twins, Any]]:
    """Shorter twins that are legal and still alike to the seat, with the position at the swap."""
    for each in islice(twins.shorter(), MOST_CUTS):
        line, n = [*played(game, game.start(), each.steps)], each.swapped
        if len(line) == len(each.steps) and each.other in alike(
            game, state := line[n][0], each.steps[n], seat, Random(0)
        ):
            yield each, state


def alike(game: AnyGame, state: Any, step: Step, seat: int, random: Random) -> Iterator[Step]:
    """The other moves that either their events or their text pass off as the same one.

    Where both tell them apart, as with the square of a piece that lies face down, it is meant.
    """
    (mover, move), ours = step, hidden(game, state, step, seat)
    if not ours:
        return
    others = [each for each in game.shortlist(game.legal_for(state, mover)) if each != move]
    for other in random.sample(others, min(TRIED, len(others))):
        if theirs := hidden(game, state, (mover, other), seat):
            kinds = [[*map(type, each.events)] for each in (ours, theirs)]
            is_of_a_kind = type(other) is type(move) or kinds[0] == kinds[1]
            if ours.events == theirs.events or (is_of_a_kind and ours.move == theirs.move):
                yield mover, other
