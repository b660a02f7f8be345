"""Where a game of several deals keeps its scores, and what they are worth, from random games."""

from collections.abc import Sequence
from math import copysign, exp, log
from statistics import StatisticsError, correlation, linear_regression
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search.goal import Goal, Scores
from eventcore.bots.unseen.leaves import Path, leaves, number_at
from eventcore.bots.unseen.survey import Survey, opens
from eventcore.rules.values import CHANCE

CARRIED_OVER: Final = 3
"""How many values beside the scores may pass to the next deal, such as who deals it."""
TELLING: Final = 0.6
"""A side's score is a number that has at least this correlation with its result."""


class Tally(Struct, frozen=True):
    """One side's score: where it is kept, and how the worth of a result goes with it."""

    seats: Sequence[int]
    path: Path
    slope: float
    intercept: float
    start: float


class Scoreboard(Struct, frozen=True):
    goal: Goal
    tallies: Sequence[Tally]
    span: float
    """The furthest that a score has been seen to go from its start."""
    sharpness: float = 1
    """How much a lead of one `span` counts, in log-odds of winning."""

    def worth(self, state: Any) -> Scores:
        """Of a position between two deals, on the goal's scale."""
        if not self.goal.is_score:
            return self.chances(state)
        return self._by_seat(
            [t.slope * number_at(state, t.path) + t.intercept for t in self.tallies]
        )

    def chances(self, state: Any) -> Scores:
        gains = [
            copysign(1, tally.slope) * (number_at(state, tally.path) - tally.start) / self.span
            for tally in self.tallies
        ]
        if len(gains) == 1:  # The players are one side, and their rival is the game.
            gains.append(0.5)
        weights = [exp(self.sharpness * (gain - max(gains))) for gain in gains]
        return self._by_seat([weight / sum(weights) for weight in weights])

    def _by_seat(self, values: Sequence[float]) -> Scores:
        pairs = zip(self.tallies, values, strict=False)
        found = {seat: value for tally, value in pairs for seat in tally.seats}
        return [found[seat] for seat in self.goal.game.seats]


def scoreboard(survey: Survey, goal: Goal) -> Scoreboard | None:
    """None unless each deal begins afresh, with little but the scores of the last."""
    between = [deal[-1].after for deal in survey.deals() if not deal[-1].after.result]
    if not between or any(deal[0].mover != CHANCE for deal in survey.deals()):
        return None
    tables = [dict(leaves(state)) for state in between]
    if any(table.keys() != tables[0].keys() for table in tables):
        return None
    varying = [path for path, value in tables[0].items() if any(t[path] != value for t in tables)]
    ends = [game[-1].after for game in survey.games if game[-1].after.result]
    if not (tallies := _tallies(goal, varying, ends)):
        return None
    boards = {tally.path[:-1] or tally.path for tally in tallies}
    if sum(path not in boards and path[:-1] not in boards for path in varying) > CARRIED_OVER:
        return None
    span = max(abs(number_at(end, t.path) - t.start) for t in tallies for end in ends)
    candidates = (Scoreboard(goal, tallies, span, sharpness) for sharpness in (2, 3, 4, 6, 8))
    return max(candidates, key=lambda board: _likelihood(board, survey))


def _tallies(goal: Goal, paths: Sequence[Path], ends: Sequence[Any]) -> list[Tally]:
    columns = {path: [number_at(end, path) for end in ends] for path in paths}
    tallies: list[Tally] = []
    for seats in goal.sides:
        worths = [goal.worth(end.result)[seats[0] - 1] for end in ends]
        telling = {path: _correlation(column, worths) for path, column in columns.items()}
        # Of two sides, each one's score also foretells the other's result, but it has an owner.
        free = [p for p in paths if telling[p] >= TELLING and all(p != t.path for t in tallies)]
        path = max(free or paths, key=telling.__getitem__, default=None)
        if path is None or telling[path] < TELLING:
            return []
        start = number_at(goal.game.start(), path)
        tallies.append(Tally(seats, path, *linear_regression(columns[path], worths), start))
    return tallies


def _correlation(column: Sequence[float], worths: Sequence[float]) -> float:
    try:
        return abs(correlation(column, worths))
    except StatisticsError:  # One of them never changes.
        return 0


def _likelihood(board: Scoreboard, survey: Survey) -> float:
    """How well its chances between the deals foretold the random games."""
    return sum(
        share * log(max(chance, 1e-9))
        for game in survey.games
        if (result := game[-1].after.result)
        for sighting in game[:-1]
        if opens(survey.openers, sighting.events)
        for share, chance in zip(
            board.goal.chances(result), board.chances(sighting.after), strict=True
        )
    )
