"""Points and tie-breaks. docs/tournaments.md defines each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import permutations

from msgspec import Struct

from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import Scoring
from eventcore.rules.points import points as points_for


class Standing(Struct):
    name: str
    rank: int = 0
    points: float = 0
    games: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    nobody: int = 0
    forfeits: int = 0
    byes: int = 0
    buchholz: float = 0
    sonneborn_berger: float = 0
    buchholz_cut_1: float = 0
    direct_encounter: float = 0
    score: float = 0

    def order(self) -> tuple[float, ...]:
        return -self.points, -self.buchholz, -self.sonneborn_berger, -self.wins


def standings(
    outcomes: Sequence[Outcome],
    unplayed: Iterable[Unplayed] = (),
    names: Iterable[str] = (),
    scoring: Scoring = Scoring(),  # noqa: B008 - it is frozen.
) -> list[Standing]:
    """The best first. `names` are listed even with no game."""
    table = {name: Standing(name) for name in names}
    # Exact, so that thirds of a point never break a tie by rounding.
    points: dict[str, Fraction] = defaultdict(Fraction)
    for each in unplayed:
        table.setdefault(each.name, Standing(each.name)).byes += each.why == "bye"
        points[each.name] += Fraction(each.points)
    for outcome in outcomes:
        win = Fraction(outcome.count, outcome.split)
        shares = points_for(outcome.kind, outcome.winners, len(outcome.players), win)
        for seat, name in enumerate(outcome.players, 1):
            _count(table.setdefault(name, Standing(name)), outcome, seat)
            points[name] += shares[seat - 1]
    meetings = cross_table(outcomes, weighted=True)
    for name, row in table.items():
        met = meetings.get(name, {})
        row.points = float(points[name])
        row.buchholz = float(sum(points[other] * games for other, (_s, games) in met.items()))
        row.sonneborn_berger = float(sum(points[other] * s for other, (s, _n) in met.items()))
    ranked = sorted(table.values(), key=lambda row: (row.order(), row.name))
    for n, row in enumerate(ranked):
        is_tied = n and row.order() == ranked[n - 1].order()
        row.rank = ranked[n - 1].rank if is_tied else n + 1
    return ranked


def _count(row: Standing, outcome: Outcome, seat: int) -> None:
    row.games += outcome.count
    row.forfeits += outcome.count * outcome.has_forfeited(seat)
    if seat in outcome.winners:
        row.wins += outcome.count
    elif outcome.kind == "win":
        row.losses += outcome.count
    elif outcome.kind == "draw":
        row.draws += outcome.count
    else:
        row.nobody += outcome.count


def cross_table(
    outcomes: Iterable[Outcome], *, weighted: bool = False
) -> Mapping[str, Mapping[str, tuple[Fraction, Fraction]]]:
    """Each player's score against each other one, and out of how many games."""
    table: dict[str, dict[str, tuple[Fraction, Fraction]]] = defaultdict(dict)
    for outcome in outcomes:
        weight = Fraction(outcome.count, outcome.split if weighted else 1)
        for (seat, name), (other, rival) in permutations(enumerate(outcome.players, 1), 2):
            score, games = table[name].get(rival, (Fraction(), Fraction()))
            table[name][rival] = (
                score + weight * Fraction(outcome.score(seat, other)),
                games + weight,
            )
    return dict(table)
