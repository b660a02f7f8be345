"""What is believed of each player's strength, and how a game changes it."""

from collections import defaultdict
from collections.abc import Sequence
from math import hypot, sqrt, tanh
from typing import Final

from openskill.models import BradleyTerryFull

from analytics.ratings.rating import ELO
from analytics.ratings.sides import Meeting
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

    def chance(self, meeting: Meeting) -> float:
        """The logistic one that the update assumes. The library's `predict_win` is a normal one."""
        one, other = ([*map(self.of, side.names)] for side in (meeting.one, meeting.other))
        lead = sum(mean for mean, _ in one) - sum(mean for mean, _ in other)
        doubt = hypot(ELO, *(deviation for _, deviation in one + other))
        return (1 + tanh(lead / doubt / 2)) / 2

    def learn(self, meetings: Sequence[Meeting], weight: float) -> None:
        """The library judges each meeting, and what they teach is added up as precision.

        Given a whole table, it subtracts variances instead, and a dozen newcomers end with none.
        """
        taught = defaultdict(list)
        for meeting in meetings:
            sides = meeting.one, meeting.other
            teams = [[self._model.rating(*self.of(name)) for name in side.names] for side in sides]
            after = self._model.rate(teams, ranks=[side.place for side in sides])
            for side, team in zip(sides, after, strict=True):
                for name, seat in zip(side.names, team, strict=True):
                    taught[name].append(seat)
        taught.pop(ANONYMOUS, None)
        for name, seats in taught.items():
            mean, deviation = self.of(name)
            before = 1 / (deviation**2 + DRIFT**2)
            precision = before + weight * sum(seat.sigma**-2 - before for seat in seats)
            pull = weight * sum((seat.mu - mean) / seat.sigma**2 for seat in seats)
            self._known[name] = mean + pull / precision, 1 / sqrt(precision)
