"""Who can be compared with whom: the shape of the graph of results."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, connected_components

from analytics.ratings.duels import Array, Duels
from analytics.ratings.rating import Flag


def groups_and_flags(duels: Duels, players: int) -> tuple[Array, dict[int, Flag]]:
    """Each player's connected group, and why some have no finite rating in it.

    The likelihood has a maximum only among players who all took points off each other, if by way
    of others. A group's scale is that of its largest such core, if one is larger than the rest.
    """
    took = _took(duels, players)
    count, cores = connected_components(took, connection="strong")
    groups = cores if count == 1 else connected_components(took, connection="weak")[1]
    sizes = np.bincount(cores)[cores]
    has_taken, has_given = took.sum(axis=1) > 0, took.sum(axis=0) > 0
    flags: dict[int, Flag] = {}
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        largest = members[sizes[members] == sizes[members].max()]
        has_scale = len(largest) == sizes[largest[0]]
        if has_scale and len(largest) == len(members):
            continue
        below = {*breadth_first_order(took, largest[0])[0]} if has_scale else set()
        above = {*breadth_first_order(took.T, largest[0])[0]} if has_scale else set()
        for player in map(int, members):
            if not has_given[player]:
                flags[player] = "won-all"
            elif not has_taken[player]:
                flags[player] = "lost-all"
            elif (player in above) != (player in below):
                flags[player] = "above" if player in above else "below"
            elif player not in above:
                flags[player] = "unbounded"
    return groups, flags


def _took(duels: Duels, players: int) -> sparse.csr_array:
    """Who took points off whom."""
    forth, back = duels.first * players + duels.second, duels.second * players + duels.first
    # SciPy would sort them too, but NumPy is several times as quick.
    pairs = np.sort(np.concatenate([forth[duels.score > 0], back[duels.score < 1]]))
    return sparse.csr_array((np.ones(len(pairs)), np.divmod(pairs, players)), (players, players))
