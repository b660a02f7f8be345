"""The players to pair in a Swiss round, with their points, opponents, seats and byes so far."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, groupby

import numpy as np
from numpy.typing import NDArray

from analytics.tournament.pairing.rounds import Round
from analytics.tournament.pairing.seating import Seating

Numbers = NDArray[np.int64]
Group = tuple[int, ...]
"""The players of a table, as places in the field."""


class Field:
    """A player is known here by their place in `names`, which are best first."""

    def __init__(
        self,
        points: Mapping[str, float],
        earlier: Sequence[Round],
        seats: int,
        no_bye: Collection[str],
    ) -> None:
        tables = [table for each in earlier for table in each.tables]
        byes = Counter(name for each in earlier for name in each.byes)
        small = Counter(name for table in tables if len(table) < seats for name in table)
        self.names = [*points]
        self.points = np.array([*points.values()], dtype=float)
        self.seating = Seating(tables)
        self.byes = np.array([byes[name] for name in points], dtype=np.int64)
        self.small_tables = np.array([small[name] for name in points], dtype=np.int64)
        # The lower, the sooner they are due a bye. A first one for anybody comes before a second.
        self.favours = 2 * self.byes + [name in no_bye for name in points]

        place, others = {name: n for n, name in enumerate(points)}, len(points)
        met = np.zeros((others + 1, others + 1), dtype=np.int64)
        for size, alike in groupby(sorted(tables, key=len), key=len):
            places = np.array([place.get(name, others) for table in alike for name in table])
            for a, b in combinations(range(size), 2):
                np.add.at(met, (places[a::size], places[b::size]), 1)
        self.met: Numbers = (met + met.T)[:others, :others]

    def __len__(self) -> int:
        return len(self.names)

    def gaps(self, steps: int) -> Numbers:
        """The squared gap in points between any two, on a scale of at most `steps`."""
        step = max(1 / 12, np.ptp(self.points) / steps)
        levels = np.rint((self.points - self.points.min()) / step).astype(np.int64)
        gaps: Numbers = np.subtract.outer(levels, levels) ** 2
        return gaps

    def score_groups(self) -> list[range]:
        runs = [[*run] for _points, run in groupby(range(len(self)), key=self.points.item)]
        return [range(run[0], run[-1] + 1) for run in runs]
