"""A match of two bots, counted a pair of games at a time."""

from collections.abc import Sequence

from analytics.results.outcomes import Outcome
from analytics.tournament import sprt
from analytics.tournament.report import Duel
from analytics.tournament.terms import Terms


def new_duel(terms: Terms) -> Duel | None:
    if not terms.is_duel:
        return None
    if not (test := terms.sprt):
        return Duel([0] * 5)
    bounds = sprt.bounds(test.alpha, test.beta)
    return Duel([0] * 5, llr=0, bounds=bounds, model=test.model, hypotheses=(test.elo0, test.elo1))


def add_pair(duel: Duel, terms: Terms, games: Sequence[Outcome]) -> None:
    seats = [(each, each.players.index(terms.names[0]) + 1) for each in games]
    duel.pairs[round(sum(2 * each.score(seat, 3 - seat) for each, seat in seats))] += 1
    duel.elo, duel.margin = sprt.elo_difference(duel.pairs)
    if duel.hypotheses and duel.bounds:
        duel.llr = llr = sprt.log_likelihood_ratio(duel.pairs, *duel.hypotheses, duel.model)
        lower, upper = duel.bounds
        duel.accepted = "H1" if llr >= upper else "H0" if llr <= lower else None
