"""A match of two bots, counted a pair of games at a time."""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from analytics.results.outcomes import Outcome
from analytics.tournament import sprt
from analytics.tournament.terms import Sprt


class Duel(Struct, frozen=True):
    """The match as the first entrant sees it. `pairs` counts scores of 0, ½, 1, 1½ and 2."""

    pairs: list[int]
    elo: float | None = None
    margin: float | None = None
    llr: float | None = None
    bounds: tuple[float, float] | None = None
    accepted: Literal["H0", "H1"] | None = None
    model: Literal["logistic", "normalized"] = "logistic"
    """The kind of Elo in which the SPRT's `hypotheses` are given. `elo` is always logistic."""
    hypotheses: tuple[float, float] | None = None

    @classmethod
    def begin(cls, test: Sprt | None) -> Self:
        if not test:
            return cls([0] * 5)
        bounds, leads = sprt.bounds(test.alpha, test.beta), (test.elo0, test.elo1)
        return cls([0] * 5, llr=0, bounds=bounds, model=test.model, hypotheses=leads)

    def with_pair(self, name: str, games: Sequence[Outcome]) -> Self:
        seats = [(each, each.players.index(name) + 1) for each in games]
        halves = round(sum(2 * each.score(seat, 3 - seat) for each, seat in seats))
        pairs = [count + (n == halves) for n, count in enumerate(self.pairs)]
        elo, margin = sprt.elo_difference(pairs)
        duel = replace(self, pairs=pairs, elo=elo, margin=margin)
        if not (self.hypotheses and self.bounds):
            return duel
        llr = sprt.log_likelihood_ratio(pairs, *self.hypotheses, self.model)
        lower, upper = self.bounds
        accepted = "H1" if llr >= upper else "H0" if llr <= lower else None
        return replace(duel, llr=llr, accepted=accepted)
