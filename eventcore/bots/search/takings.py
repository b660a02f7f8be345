"""Where a position keeps the points that have been taken so far, learnt from random games.

The points that fall soon after a move are mostly its doing, and those that fall much later are
mostly luck. A search with few playouts therefore chooses better if it lets the late ones fade.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile
from operator import attrgetter
from statistics import median
from typing import Any, Final

from eventcore.bots.search.goal import Goal, Scores
from eventcore.bots.search.scoreboard import Scoreboard
from eventcore.bots.unseen.leaves import Path, number_at, numbers
from eventcore.bots.unseen.survey import Sighting
from eventcore.rules.values import CHANCE

HALF_LIFE: Final = 0.15
"""After this share of a usual deal, a point counts for half."""
FEWEST_AMOUNTS: Final = 3
"""A number that has agreed with fewer different scores may have done so by accident."""


class Takings:
    """`paths` has, for each seat, the numbers of a position that add up to its score so far."""

    def __init__(self, goal: Goal, paths: Sequence[Sequence[Path]], deal_length: float) -> None:
        self._goal, self._paths = goal, paths
        self._leads = lru_cache(maxsize=4096)(self._lead_of)
        self._fields = attrgetter(*{str(path[0]) for its in paths for path in its})
        self._fading: float = 0.5 ** (1 / (HALF_LIFE * deal_length))

    def late_lead(self, line: Sequence[Any], end: Scores, seat: int) -> float:
        """How much of a seat's lead at the `end` fades, over the positions that led to it."""
        late, fields, lead = 0.0, None, 0.0
        for n, state in enumerate(line[:-1]):
            if fields != (fields := self._fields(state)):
                before, lead = lead, self._lead(state, seat)
                late += (lead - before) * (1 - self._fading**n)
        return late + (self._goal.lead(end, seat) - lead) * (1 - self._fading ** (len(line) - 1))

    def _lead(self, state: Any, seat: int) -> float:
        scores = [sum([number_at(state, path) for path in its]) for its in self._paths]
        return self._leads(seat, *scores)

    def _lead_of(self, seat: int, *scores: float) -> float:
        goal = self._goal
        return goal.lead([(each - goal.worst) / (goal.best - goal.worst) for each in scores], seat)


def takings(
    goal: Goal, board: Scoreboard | None, deals: Sequence[tuple[Sequence[Sighting], Scores]]
) -> Takings | None:
    """None unless, before the last move of most `deals`, some number already is a seat's score.

    Each deal comes with what its end was worth. The `board` holds the scores of the earlier ones.
    """
    deals = [(moves, end) for moves, end in deals if len(moves) > 1]
    if not goal.is_score or not deals:
        return None
    firsts, lasts = ([numbers(moves[n].after) for moves, _end in deals] for n in (0, -2))

    def foretold(seat: int, paths: Sequence[Path]) -> list[float | None]:
        """For each deal in which anything was gained: how much, or None if the paths were wrong."""
        found = []
        for first, last, (_moves, end) in zip(firsts, lasts, deals, strict=True):
            start, late = (sum(each.get(path, 0) for path in paths) for each in (first, last))
            if {late, score := round(goal.shown(end[seat - 1]))} != {start}:
                found.append(score - start if late == score else None)
        return found

    def best_paths(seat: int) -> list[Path]:
        earlier = [tally.path for tally in board.tallies if seat in tally.seats] if board else []
        options = ([*dict.fromkeys([*earlier, path])] for path in lasts[0])
        return max(options, key=lambda paths: _share_right(foretold(seat, paths)), default=[])

    paths = [best_paths(seat) for seat in goal.game.seats]
    gains = [gain for seat, its in enumerate(paths, 1) for gain in foretold(seat, its)]
    if _share_right(gains) < 1 / 2 or len({*gains} - {None}) < FEWEST_AMOUNTS:
        return None
    plays = (dropwhile(lambda each: each.mover == CHANCE, moves) for moves, _end in deals)
    return Takings(goal, paths, max(1, median(len([*each]) for each in plays)))


def _share_right(gains: Sequence[float | None]) -> float:
    return sum(gain is not None for gain in gains) / (len(gains) or 1)
