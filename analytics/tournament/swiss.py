"""Swiss pairing: no rematch that can be avoided, then like scores, then fair seats."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Final

from analytics.tournament.schedule import Round, Seating, Table

MAX_SEARCH: Final = 200_000
"""Steps spent on tables of three or more, for which no quick exact method is known."""

Meetings = Counter[frozenset[str]]


def pair(points: Mapping[str, float], earlier: Sequence[Round], seats: int) -> Round:
    """The next round for the players of `points`, who are in order of rank."""
    tables = [table for each in earlier for table in each.tables]
    met = Counter(frozenset(two) for table in tables for two in combinations(table, 2))
    byes = Counter(name for each in earlier for name in each.byes)
    seating = Seating(tables)
    if seats == 2:
        groups = _matched(points, met, byes, seating)
    else:
        groups = _Grouping([*points], seats, met, byes).best
    seated = {name for group in groups for name in group}
    return Round(tuple(map(seating.seat, groups)), tuple(n for n in points if n not in seated))


def _matched(
    points: Mapping[str, float], met: Meetings, byes: Counter[str], seating: Seating
) -> list[Table]:
    import networkx

    names, graph = [*points], networkx.Graph()

    def add(a: int, b: int, *costs: int) -> None:
        # Each cost outweighs any sum of those after it.
        graph.add_edge(a, b, weight=sum(cost << 48 * n for n, cost in enumerate(reversed(costs))))

    for (a, first), (b, second) in combinations(enumerate(names), 2):
        gap = round(12 * (points[first] - points[second])) ** 2
        leads = seating.lead(first), seating.lead(second)
        clash = min(map(abs, leads)) if leads[0] * leads[1] > 0 else 0
        add(a, b, met[frozenset([first, second])], 0, clash >= 2, 0, gap, clash, abs(b - a - 1))
    if len(names) % 2:
        for a, name in enumerate(names):
            add(a, len(names), 0, byes[name], 0, len(names) - a, 0, 0, 0)
    pairs = sorted(map(sorted, networkx.min_weight_matching(graph)))
    return [(names[a], names[b]) for a, b in pairs if b < len(names)]


class _Grouping:
    """Fills tables from the top of the ranking, and backs up while there are rematches to save."""

    def __init__(self, names: list[str], seats: int, met: Meetings, byes: Counter[str]) -> None:
        self.seats = seats
        self.met = met
        self.rank = {name: n for n, name in enumerate(names)}
        self.best: list[Table] = []
        self.fewest = 1 << 62
        self.steps = 0
        spare = len(names) % seats
        due_a_bye = sorted(names, key=lambda name: (byes[name], -self.rank[name]))
        fair = sum(byes[name] for name in due_a_bye[:spare])
        for resting in combinations(due_a_bye, spare):
            if self._is_over():
                break
            self.steps += 1
            if sum(byes[name] for name in resting) == fair:
                self._fill([], (), [name for name in names if name not in resting], 0)

    def _is_over(self) -> bool:
        return bool(self.best) and (self.fewest == 0 or self.steps > MAX_SEARCH)

    def _fill(self, tables: list[Table], table: Table, left: list[str], rematches: int) -> None:
        if len(table) == self.seats:
            tables, table = [*tables, table], ()
        if not left:
            self.best, self.fewest = tables, rematches
            return
        # A table's players are taken in order of rank, so no grouping is tried twice.
        later = [n for n in left if self.rank[n] > self.rank[table[-1]]] if table else left[:1]
        costs = {name: sum(self.met[frozenset([name, other])] for other in table) for name in later}
        for name in sorted(later, key=costs.__getitem__):
            self.steps += 1
            if self._is_over() or rematches + costs[name] >= self.fewest:
                return
            rest = [other for other in left if other != name]
            self._fill(tables, (*table, name), rest, rematches + costs[name])
