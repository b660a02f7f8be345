"""Ratings on the Elo scale, with intervals."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise
from math import log, sqrt
from statistics import NormalDist
from typing import Final

import numpy as np
from msgspec import Struct

from analytics.ratings.fit import Duels, Fit, fit
from analytics.ratings.groups import Flag, groups_and_flags
from analytics.results.intervals import Z95
from analytics.results.outcomes import Cluster
from eventcore import BadInput

MODEL: Final = "Bradley–Terry on the logistic Elo scale: 400 points are odds of 10 to 1"
ELO: Final = 400 / log(10)
MAX_PLAYERS: Final = 2_000


class Rating(Struct):
    """`score` is the share of pairwise points. `los` is against the next player of the `group`."""

    name: str
    games: int
    score: float
    variant: str
    group: int
    flag: Flag | None = None
    elo: float | None = None
    low: float | None = None
    high: float | None = None
    los: float | None = None


class SeatTerm(Struct, frozen=True):
    """What going first is worth. It is null if the results do not bound it."""

    variant: str
    elo: float | None = None
    low: float | None = None
    high: float | None = None


class Ratings(Struct, frozen=True):
    variant: str
    players: list[Rating]
    first_seat: SeatTerm | None = None


def rate(clusters: Sequence[Cluster], variant: str = "", *, first_seat: bool = False) -> Ratings:
    games: Counter[str] = Counter()
    for cluster in clusters:
        for game in cluster.games:
            if len({*game.players}) > 1:
                games.update(dict.fromkeys(game.players, cluster.count))
    if len(games) > MAX_PLAYERS:
        raise BadInput(f"{len(games):,} players are past the limit of {MAX_PLAYERS:,} for ratings")
    if not games:
        return Ratings(variant, [])
    names = sorted(games)
    duels = _duels(clusters, {name: n for n, name in enumerate(names)})
    groups, flags = groups_and_flags(duels, len(names))
    numbers = {group: n for n, (group, _size) in enumerate(Counter(groups).most_common(), 1)}
    players = [
        Rating(name, games[name], float(score), variant, numbers[groups[n]], flags.get(n))
        for n, (name, score) in enumerate(zip(names, _scores(duels, len(names)), strict=True))
    ]
    # A flagged player sits alone in a group, where the fit has nothing to move.
    groups[[*flags]] = -1 - np.arange(len(flags))
    duels = duels.where(~np.isin(duels.first, [*flags]) & ~np.isin(duels.second, [*flags]))
    term = SeatTerm(variant) if first_seat else None
    if len(duels.score):
        if found := fit(duels, groups, first_seat=True) if first_seat else None:
            term = SeatTerm(variant, *_interval(found, len(names)))
        found = found or fit(duels, groups, first_seat=False)
        assert found
        _fill_in(players, found)
    return Ratings(variant, sorted(players, key=_order), term)


def _duels(clusters: Sequence[Cluster], numbers: dict[str, int]) -> Duels:
    rows = []
    for n, cluster in enumerate(clusters):
        repeats = Counter(game.players for game in cluster.games)
        for game in cluster.games:
            for (seat, name), (other, rival) in combinations(enumerate(game.players, 1), 2):
                if name != rival:
                    duel = numbers[name], numbers[rival], game.score(seat, other), seat == 1
                    rows.append((*duel, n, cluster.count, repeats[game.players]))
    return Duels(*map(np.array, zip(*rows, strict=True)))


def _scores(duels: Duels, players: int) -> Sequence[float]:
    both, counts = np.concatenate([duels.first, duels.second]), np.tile(duels.count, 2)
    points = np.bincount(both, np.concatenate([duels.score, 1 - duels.score]) * counts, players)
    return [*points / np.bincount(both, counts, players)]


def _interval(found: Fit, n: int) -> tuple[float, float, float]:
    elo, margin = ELO * float(found.strengths[n]), ELO * Z95 * sqrt(found.covariance[n, n])
    return round(elo, 9) + 0.0, elo - margin, elo + margin


def _fill_in(players: list[Rating], found: Fit) -> None:
    rated = [n for n, player in enumerate(players) if not player.flag]
    for n in rated:
        players[n].elo, players[n].low, players[n].high = _interval(found, n)
    for a, b in pairwise(sorted(rated, key=lambda n: _order(players[n]))):
        if players[a].group == players[b].group:
            variance = found.covariance[a, a] + found.covariance[b, b] - 2 * found.covariance[a, b]
            lead = found.strengths[a] - found.strengths[b]
            players[a].los = NormalDist().cdf(float(lead) / sqrt(variance))


def _order(player: Rating) -> tuple[int, int, float, float, str]:
    tier = ["won-all", "above", None, "unbounded", "below", "lost-all"].index(player.flag)
    return player.group, tier, -(player.elo or 0), -player.score, player.name
