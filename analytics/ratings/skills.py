"""What is believed of each player's strength, and how a game changes it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import hypot, sqrt, tanh
from statistics import fmean
from typing import Final

from openskill.models import BradleyTerryFull

from analytics.ratings.prediction import Side
from analytics.ratings.rating import ELO
from analytics.results.plays import ANONYMOUS

NEWCOMER: Final = 200.0
"""The standard deviation of an unknown player's strength, in Elo points."""
DRIFT: Final = 8.0
"""That of the change in a player's strength from one of their games to the next."""

Skill = tuple[float, float]
"""A mean, from the average newcomer's, and a standard deviation."""


class Skills:
    def __init__(self) -> None:
        self._known: dict[str, Skill] = {}
        # This beta makes the scale Elo's. The usual gamma slows the narrowing of the deviation,
        # which then overstates the error.
        self._model = BradleyTerryFull(beta=ELO / sqrt(2), tau=DRIFT, gamma=lambda *_game: 1.0)

    def of(self, name: str) -> Skill:
        return self._known.get(name, (0.0, NEWCOMER))

    def play(self, sides: Sequence[Side]) -> list[float]:
        """Returns the chances that it gave each two sides beforehand."""
        before = [[self.of(name) for name in side.names] for side in sides]
        teams = [[self._model.rating(*skill) for skill in team] for team in before]
        after = self._model.rate(teams, ranks=[side.place for side in sides])
        # The library takes each two sides for a separate game, though they share one result.
        share = 3 / max(len({side.place for side in sides}) + 1, 3)
        seats = defaultdict(list)
        for side, team in zip(sides, after, strict=True):
            for name, seat in zip(side.names, team, strict=True):
                seats[name].append(seat)
        seats.pop(ANONYMOUS, None)
        for name, own in seats.items():
            mean, deviation = self.of(name)
            deviation = hypot(deviation, DRIFT)
            self._known[name] = (
                mean + share * fmean([seat.mu - mean for seat in own]),
                deviation + share * fmean([seat.sigma - deviation for seat in own]),
            )
        return [_chance(one, other) for one, other in combinations(before, 2)]


def _chance(one: Sequence[Skill], other: Sequence[Skill]) -> float:
    """The logistic chance that the update assumes. The library's `predict_win` is a normal one."""
    lead = sum(mean for mean, _ in one) - sum(mean for mean, _ in other)
    doubt = hypot(ELO, *(deviation for _, deviation in [*one, *other]))
    return (1 + tanh(lead / doubt / 2)) / 2
