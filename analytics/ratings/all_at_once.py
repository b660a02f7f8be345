"""Rates all players at once, from all their games."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from statistics import NormalDist

import numpy as np
from msgspec.structs import replace

from analytics.ratings.covariance import covariances
from analytics.ratings.duels import Array, Duels, Seats, duels_of
from analytics.ratings.fit import Fit, fit
from analytics.ratings.groups import groups_and_flags
from analytics.ratings.ranking import Anchor, Ranking
from analytics.ratings.rating import ELO, Rating, Ratings, SeatTerm, check_size
from analytics.results.intervals import Z95


def rate(
    seats: Seats,
    names: Sequence[str],
    variant: str = "",
    *,
    first_seat: bool = False,
    ranking: Ranking = Ranking(),  # noqa: B008 - it is frozen.
) -> Ratings:
    """`names` has one for each number in `seats.player`."""
    duels, games = duels_of(seats)
    present = np.flatnonzero(games)
    check_size(len(present))
    if not len(present):
        return Ratings(variant, [])
    renumbered = np.cumsum(games > 0, dtype=np.int32) - 1
    duels = replace(duels, first=renumbered[duels.first], second=renumbered[duels.second])
    groups, flags = groups_and_flags(duels, len(present))
    numbers = {group: n for n, (group, _size) in enumerate(Counter(groups).most_common(), 1)}
    players = [
        Rating(names[who], int(games[who]), float(score), variant, numbers[groups[n]], flags.get(n))
        for n, (who, score) in enumerate(zip(present.tolist(), _scores(duels), strict=True))
    ]
    minimum = ranking.minimum(int(games.max()))
    for player in players:
        player.is_provisional = player.games < minimum
    # A flagged player sits alone in a group, where the fit has nothing to move.
    groups[[*flags]] = -1 - np.arange(len(flags))
    duels = duels.where(groups[duels.first] == groups[duels.second])
    term, anchor = SeatTerm(variant) if first_seat else None, None
    if len(duels.score):
        found = fit(duels, groups, first_seat=True) if first_seat else None
        found = found or fit(duels, groups, first_seat=False)
        assert found
        term = _fill_in(players, duels, found) or term
        if ranking.anchor:
            anchor = _measure_from(ranking.anchor, players, duels, found)
    return Ratings(variant, sorted(players, key=_order), term, minimum, anchor)


def _scores(duels: Duels) -> Array:
    both = np.concatenate([duels.first, duels.second], dtype=np.intp)
    return np.bincount(both, np.concatenate([duels.score, 1 - duels.score])) / np.bincount(both)


def _fill_in(players: list[Rating], duels: Duels, found: Fit) -> SeatTerm | None:
    """Gives the players their figures, and returns the first seat's if it was fitted."""
    elos = [round(ELO * float(strength), 9) + 0.0 for strength in found.strengths]
    rated = [n for n, player in enumerate(players) if not player.flag]
    for n in rated:
        players[n].elo = elos[n]
    following = np.arange(len(elos))
    for n, below in pairwise(sorted(rated, key=lambda n: _order(players[n]))):
        if _order(players[n])[:2] == _order(players[below])[:2]:
            following[n] = below
    variance, shared = ELO**2 * covariances(duels, found, following)

    def interval(n: int) -> tuple[float, float]:
        margin = Z95 * sqrt(variance[n])
        return elos[n] - margin, elos[n] + margin

    for n in rated:
        players[n].low, players[n].high = interval(n)
        if (below := following[n]) != n:
            doubt = sqrt(variance[n] + variance[below] - 2 * shared[n])
            players[n].los = NormalDist().cdf((elos[n] - elos[below]) / doubt)
    if len(elos) > len(players):
        return SeatTerm(players[0].variant, elos[-1], *interval(-1))
    return None


def _measure_from(anchor: Anchor, players: list[Rating], duels: Duels, found: Fit) -> Rating | None:
    """Moves the anchor's group. Each interval is then that of the lead over the anchor."""
    rated = {player.name: n for n, player in enumerate(players) if not player.flag}
    if (name := anchor.among(rated)) is None:
        return None
    fixed = rated[name]
    variance, shared = ELO**2 * covariances(duels, found, np.full(len(found.strengths), fixed))
    for n in rated.values():
        if players[n].group == players[fixed].group:
            elo = anchor.rating + round(ELO * float(found.strengths[n] - found.strengths[fixed]), 9)
            margin = Z95 * sqrt(variance[n] + variance[fixed] - 2 * shared[n]) if n != fixed else 0
            players[n].elo, players[n].low, players[n].high = elo, elo - margin, elo + margin
    return players[fixed]


def _order(player: Rating) -> tuple[bool, int, int, float, float, str]:
    tier = ["won-all", "above", None, "unbounded", "below", "lost-all"].index(player.flag)
    return player.is_provisional, player.group, tier, -(player.elo or 0), -player.score, player.name
