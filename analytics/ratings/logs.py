"""The rated games of a store."""

from collections import defaultdict

import msgspec

from analytics.results.outcomes import Cluster
from analytics.store import Store
from analytics.store.selection import Filter, Selection, select
from analytics.store.sql import query


def clusters_in(
    store: Store, wanted: Filter, *, pool: bool = False
) -> tuple[dict[str, list[Cluster]], Selection]:
    """By variant. Tables of every size go together, since each counts pair by pair."""
    selection = select(store, wanted, pool=pool, by_players=False)
    clusters = defaultdict(list)
    for row in store.rows(query("clusters")):
        clusters[str(selection.variants[row["variant"]])].append(msgspec.convert(row, Cluster))
    [unrated] = store.rows(
        "SELECT count_if(cooperative) AS cooperative,"
        " count_if(cause = 'no-show' AND NOT cooperative) AS \"no-show\" FROM counted"
    )
    selection.left_out.update({why: count for why, count in unrated.items() if count})
    return dict(clusters), selection
