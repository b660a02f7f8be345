"""Swiss pairing at tables of two, which is exact: a perfect matching of least weight."""

from collections.abc import Iterator

import numpy as np
import rustworkx

from analytics.tournament.pairing.field import Field, Group, Numbers
from analytics.tournament.pairing.seating import AHEAD, LOPSIDED, RUNNING


def matched(field: Field, favours: Numbers, seeded: bool) -> list[Group]:
    """The pairs. If one is left over, it is somebody with few `favours`."""
    count = len(field)
    nodes = count + count % 2  # Whoever is matched with the extra node is left over.
    firsts, seconds = np.triu_indices(nodes, 1)
    # rustworkx weighs in 128 bits. With gaps of 1,024 steps, 1,000 players need under 120.
    weights, unit = np.zeros(len(firsts), dtype=object), 1
    for of_pairs, of_leaving in reversed([*_costs(field, favours, seeded)]):
        costs = np.zeros((nodes, nodes), dtype=np.int64)
        costs[:count, :count] = of_pairs
        costs[:count, count:] = np.reshape(of_leaving, (-1, 1))
        if costs.any():
            weights -= costs[firsts, seconds].astype(object) * unit
            # The next cost outweighs all that this one can come to in a round.
            unit *= int(np.max(of_pairs)) * (count // 2) + int(np.max(of_leaving)) + 1
    weights += 1 - weights.min()

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.extend_from_weighted_edge_list(
        zip(firsts.tolist(), seconds.tolist(), weights, strict=True)
    )
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs if max(pair) < count)


def _costs(
    field: Field, favours: Numbers, seeded: bool
) -> Iterator[tuple[Numbers | int, Numbers | int]]:
    """What each pair costs, and what leaving each player over does. The gravest come first."""
    first, second = np.array([field.seating.costs(name, 2) for name in field.names]).T
    one_way = np.add.outer(first, second)
    seats = np.minimum(one_way, one_way.T)
    yield field.met, 0
    yield 0, favours - favours.min()
    yield seats // RUNNING, 0
    yield seats % RUNNING // LOPSIDED, 0
    yield 0, np.arange(len(field))[::-1]
    yield field.gaps(1024), 0
    yield np.minimum(seats % LOPSIDED // AHEAD, 2), 0
    yield _misplacement(field, seeded), 0


def _misplacement(field: Field, seeded: bool) -> Numbers:
    """How far any two are from being neighbours or, if seeded, half a score group apart."""
    places = np.arange(len(field))
    wanted = np.ones((len(field), len(field)), dtype=np.int64)
    for group in field.score_groups() if seeded else ():
        # The best of a group meets whoever is left over from those above.
        rest = slice(group.start + group.start % 2, group.stop)
        wanted[rest, rest] = (rest.stop - rest.start) // 2
    distances: Numbers = abs(abs(np.subtract.outer(places, places)) - wanted)
    return distances
