"""Estimates each seat's chance of emptying its store before the others do and winter comes.

The weights are a logistic fit to bots' games; scripts/fit_gardens.py makes them.
"""

from collections.abc import Sequence
from math import exp, log
from operator import mul
from typing import Final

from eventcore.rules.strategy import Strategy

from ..rules.components import GARDENS, Piece
from ..rules.rules import GardensRules
from ..rules.state import GardensTable

WORK: Final[dict[Piece, int]] = {"seed": 1, "sapling": 2, "tree": 3}
"""The drops that it takes to be rid of a piece."""

WEIGHTS: Final = (
    1.69, 2.83, -2.14, -0.14, -0.04, -0.15, -1.54, -0.72, -0.73,
    0.28, 0.03, 0.04, 3.27, 0.91, 0.09,
)  # fmt: skip


class Evaluation(Strategy[GardensTable], GardensRules):
    def evaluate(self, table: GardensTable) -> Sequence[float]:
        odds = [exp(sum(map(mul, WEIGHTS, each))) for each in self.features(table)]
        total = 1 + sum(odds)  # Winter's odds are 1.
        return [each / total for each in odds] * (len(self.seats) if self.cooperative else 1)

    def features(self, table: GardensTable) -> list[list[float]]:
        """A row for each store, with the numbers that `WEIGHTS` multiplies."""
        # A cloud that is about to be placed is as good as gone.
        clouds = max(0.1, self.clouds_left(table) - (table.phase == "cloud"))
        urgency, players = 1 / (1 + clouds), len(self.seats)
        sunny = table.plot(table.sun).pieces
        rows = []
        for owner, store in enumerate(table.stores, 1):
            seats = self.seats if self.cooperative else [owner]
            pieces, drops = store.pieces, store.drops
            work = sum([WORK[piece] for piece in pieces])
            thirst = max(0, work - drops)
            # Without a seed of its own, a store depends on what the gardens offer.
            needs: list[Piece] = []
            if "seed" not in pieces:
                needs = ["seed"] if "sapling" in pieces else ["sapling"]
            barren = sum([need not in plot.pieces for need in needs for plot in table.plots])
            is_sunny = any(table.garden_of(seat) == table.sun for seat in seats)
            usable = min(drops, work) if is_sunny and all(need in sunny for need in needs) else 0
            is_acting = table.seat in seats and table.phase != "spinning"
            ahead = min(
                (GARDENS.index(table.sun) - GARDENS.index(table.garden_of(s))) % 4 for s in seats
            )
            rows.append(
                [
                    1,
                    log(clouds),
                    0 if self.cooperative else log(players),
                    self.cooperative,
                    work,
                    thirst if not self.cooperative else thirst / players,
                    thirst * urgency if not self.cooperative else thirst * urgency / players,
                    log(1 + thirst),
                    barren,
                    barren * log(1 + work),
                    usable if is_acting else 0,
                    usable if not is_acting else 0,
                    (usable == work) * is_acting,
                    (usable == work) * (not is_acting),
                    ahead in (1, 2),
                ]
            )
        return rows
