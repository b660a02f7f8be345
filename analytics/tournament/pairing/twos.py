"""Swiss pairing at tables of two, as a perfect matching of least cost.

Weighing everything for every pair of a large field is slow. So a first matching weighs only the
faults, for every pair. A second weighs everything, for the likely pairs and those of the first:
it can always fall back on those, and so has no fault that could be avoided.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
import rustworkx
from numpy.typing import NDArray

from analytics.tournament.pairing.field import Field, Group, Numbers
from analytics.tournament.pairing.seating import AHEAD, LOPSIDED, RUNNING

LIKELY: Final = 24
"""How many opponents of each likely kind are weighed for a player."""


class Cost(NamedTuple):
    of_pairs: Numbers
    of_leaving: Numbers
    """What it costs to leave each player over."""


def matched(field: Field, favours: Numbers, seeded: bool) -> list[Group]:
    """The pairs. If one is left over, it is somebody with few `favours`."""
    places = np.arange(len(field))
    apart = abs(np.subtract.outer(places, places))
    misplaced = abs(apart - _wanted_apart(field, seeded))
    first, second = np.array([field.seating.costs(name, 2) for name in field.names]).T
    seats = np.minimum(np.add.outer(first, second), np.add.outer(second, first))
    no_pair, nobody = np.zeros_like(apart), np.zeros_like(places)
    faults = [
        Cost(field.met, nobody),
        Cost(no_pair, favours - favours.min()),
        Cost(seats // RUNNING, nobody),
        Cost(seats % RUNNING // LOPSIDED, nobody),
    ]
    preferences = [
        Cost(no_pair, places[::-1]),
        Cost(field.gaps(1024), nobody),
        Cost((seats % LOPSIDED // AHEAD).clip(max=2), nobody),
        Cost(misplaced.astype(np.int64), nobody),
    ]

    likely = np.zeros_like(apart, dtype=bool)
    for a, b in _cheapest(faults, ~likely):
        likely[a, b] = True
    for distance in (apart, misplaced):
        nearest = np.lexsort((distance, seats // LOPSIDED, field.met))[:, :LIKELY]
        likely[places[:, None], nearest] = True
    return _cheapest(faults + preferences, likely | likely.T)


def _wanted_apart(field: Field, seeded: bool) -> Numbers:
    """Opponents should be neighbours or, if seeded, half of their score group apart."""
    wanted = np.ones((len(field), len(field)), dtype=np.int64)
    for group in field.score_groups() if seeded else ():
        # The best of a group meets whoever is left over from those above.
        rest = slice(group.start + group.start % 2, group.stop)
        wanted[rest, rest] = (rest.stop - rest.start) // 2
    return wanted


def _cheapest(costs: Sequence[Cost], allowed: NDArray[np.bool_]) -> list[Group]:
    """Each cost outweighs all that those after it can come to in a round."""
    count = len(allowed)
    firsts, seconds = np.nonzero(np.triu(allowed, 1))
    # rustworkx weighs in 128 bits. With gaps of 1,024 steps, 1,000 players need under 120.
    of_pairs, of_leaving, unit = np.zeros(len(firsts), object), np.zeros(count, object), 1
    for cost in reversed(costs):
        if cost.of_pairs.any():
            of_pairs += cost.of_pairs[firsts, seconds].astype(object) * unit
        of_leaving += cost.of_leaving.astype(object) * unit
        unit *= int(cost.of_pairs.max()) * (count // 2) + int(cost.of_leaving.max()) + 1
    top = max(of_pairs.max(), of_leaving.max()) + 1

    graph: rustworkx.PyGraph[int | None, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    edges = zip(firsts.tolist(), seconds.tolist(), top - of_pairs, strict=True)
    graph.extend_from_weighted_edge_list(edges)
    if count % 2:
        over = graph.add_node(count)
        graph.add_edges_from([(n, over, top - cost) for n, cost in enumerate(of_leaving)])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs if count not in pair)
