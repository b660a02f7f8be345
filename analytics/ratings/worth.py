"""What a faction or a map is worth, from one fit of such subjects and of the players' strengths.

A side is as strong as its players and their subjects together. docs/ratings.md has the model.
"""

from math import sqrt
from typing import Final, Literal

import numpy as np
from msgspec import Struct
from scipy import linalg, sparse
from scipy.special import expit

from analytics.ratings.duels import Array
from analytics.ratings.rating import ELO
from analytics.results.intervals import Z95

NONE: Final = -1
MOST_UNKNOWNS: Final = 5_000
"""Players and subjects together. The fit holds a few whole matrices of them."""

FEWEST_GAMES: Final = 5
"""With fewer, a subject's figure would say more of the prior than of its games."""

_WIDE: Final = (500 / ELO) ** 2
"""The variance of a worth before any game. It only keeps a subject that won them all finite."""
_USUAL: Final = (200 / ELO) ** 2
_USUAL_WEIGHT: Final = 4
"""The variance of players' strengths is estimated, as if this many had shown the usual one."""

Flag = Literal["confounded", "too-few", "no-rivals", "too-many"]


class Sittings(Struct, frozen=True):
    """A value for each seat of each game, in the order of the games. All count from 0."""

    game: Array
    side: Array
    place: Array
    player: Array
    subject: Array
    """Or `NONE`."""


class Worth(Struct, frozen=True):
    elo: float | None = None
    low: float | None = None
    high: float | None = None
    flag: Flag | None = None


class _Meetings(Struct, frozen=True):
    """A row for each two sides of a game: +1 for what the first side has, −1 for the second."""

    players: sparse.csr_array
    subjects: sparse.csr_array
    score: Array
    weight: Array
    game: Array


def worths(sittings: Sittings, subjects: int, *, shown: int, are_relative: bool) -> list[Worth]:
    """Of the first `shown` subjects. If they `are_relative`, each is measured from their mean."""
    if sittings.player.max(initial=0) + subjects > MOST_UNKNOWNS:
        return [Worth(flag="too-many")] * shown
    met = _meetings(sittings, subjects)
    rows, columns = met.subjects.nonzero()
    met_in = np.unique(met.game[rows].astype(np.int64) * subjects + columns)
    times = np.bincount(met_in % subjects, minlength=subjects)[:shown]
    shared = _shared_with_others(sittings)
    found = [
        Worth(flag="no-rivals" if not count else "too-few" if n in shared else "confounded")
        for n, count in enumerate(times)
    ]
    enough = np.flatnonzero(times >= FEWEST_GAMES)
    if not len(enough):
        return found
    habits, freedom = _habits(met)
    known = enough[_told_apart(freedom[enough], times[enough], are_relative)]
    if not len(known):
        return found
    values, covariances = _fit(met, habits)
    contrasts = np.eye(subjects)[known]
    if are_relative:
        contrasts -= contrasts.mean(axis=0)
    variances = np.max([((contrasts @ each) * contrasts).sum(axis=1) for each in covariances], 0)
    for subject, value, variance in zip(known, contrasts @ values, variances, strict=True):
        elo, margin = ELO * float(value), ELO * Z95 * sqrt(variance)
        found[subject] = Worth(elo, elo - margin, elo + margin)
    return found


def _shared_with_others(sittings: Sittings) -> set[int]:
    """The subjects of the players who have had more than one."""
    span = sittings.subject.max(initial=0) - NONE + 1
    pairs = np.unique(sittings.player.astype(np.int64) * span + sittings.subject - NONE)
    player, subject = np.divmod(pairs, span)
    return {*(subject[np.bincount(player)[player] > 1] + NONE).tolist()}


def _meetings(sittings: Sittings, subjects: int) -> _Meetings:
    """As on the ladder, those who share the last place do not meet, and a table shares a weight."""
    seats = np.arange(len(sittings.game))
    key = sittings.game.astype(np.int64) * (sittings.side.max(initial=0) + 1) + sittings.side
    _keys, leader, side = np.unique(key, return_index=True, return_inverse=True)
    game, place = sittings.game[leader], sittings.place[leader]
    sides = np.arange(len(game))
    later = np.searchsorted(game, game, side="right") - sides - 1
    one = np.repeat(sides, later)
    other = one + 1 + np.arange(len(one)) - (np.cumsum(later) - later)[one]
    lead = np.sign(place[other] - place[one])
    leads = np.bincount(one, lead, len(game)) - np.bincount(other, lead, len(game))
    beats_any = np.bincount(np.where(lead > 0, one, other), abs(lead), len(game)) > 0
    counts = (lead != 0) | beats_any[one] | (leads[one] == 0)
    one, other, lead = one[counts], other[counts], lead[counts]
    separate = 2 * np.bincount(game[one], minlength=game.max(initial=0) + 1)[game[one]]
    weight = separate / np.maximum(separate, np.bincount(game, leads**2)[game[one]])

    def signed(what: Array, kinds: int) -> sparse.csr_array:
        has = seats[what != NONE]
        of_sides = sparse.csr_array((np.ones(len(has)), (side[has], what[has])), (len(game), kinds))
        return of_sides[one] - of_sides[other]

    players = signed(sittings.player, sittings.player.max(initial=0) + 1)
    return _Meetings(players, signed(sittings.subject, subjects), (1 + lead) / 2, weight, game[one])


def _habits(met: _Meetings) -> tuple[Array, Array]:
    """How far each subject goes with each player; and the changes of worth that no game could show.

    Such a change is one that a change in the players' strengths would make up for exactly.
    """
    among, between = (met.players.T @ met.players).toarray(), met.players.T @ met.subjects
    # Only differences of strength are known, so the matrix needs a nudge to be solved.
    among[np.diag_indices_from(among)] += 1e-9 * (1 + among.diagonal())
    habits = linalg.cho_solve(linalg.cho_factor(among, overwrite_a=True), between.toarray())
    own = (met.subjects.T @ met.subjects).toarray()
    sizes, directions = linalg.eigh(own - between.T @ habits)
    return habits, directions[:, sizes < 1e-3 + 1e-8 * own.max()]


def _told_apart(freedom: Array, times: Array, are_relative: bool) -> Array:
    """The subjects whose worth the games settle; if relative, the most played set of them."""
    if not are_relative:
        return np.flatnonzero(np.linalg.norm(freedom, axis=1) < 1e-4)
    # Two subjects can be compared if whatever is unsettled moves both alike.
    sets = np.unique(
        np.round(freedom @ np.cos(np.arange(freedom.shape[1])), 5), return_inverse=True
    )[1]
    played = np.bincount(sets, times) * (np.bincount(sets) > 1)
    return np.flatnonzero((sets == played.argmax()) & (played.max() > 0))


def _fit(met: _Meetings, habits: Array) -> tuple[Array, list[Array]]:
    """The subjects' worths, and their covariance by the model and by how the games varied.

    Players are drawn towards the average of those with their habits, not towards everybody's.
    Otherwise part of their strength would pass to their favourites.
    """
    design = sparse.hstack([met.players, met.subjects], format="csr")
    players, unknowns = len(habits), design.shape[1]
    shapes, sizes, _rest = linalg.svd(habits, full_matrices=False)
    values, spread = np.zeros(unknowns), _USUAL
    for _step in range(50):
        prior = np.diag(np.r_[np.full(players, 1 / spread), np.full(unknowns - players, 1 / _WIDE)])
        eased = 1 / spread - 1 / (spread + _WIDE * sizes**2)
        prior[:players, :players] -= (shapes * eased) @ shapes.T
        expected = expit(design @ values)
        surprise, noise = (
            met.weight * (met.score - expected),
            met.weight * expected * (1 - expected),
        )
        information = design.T @ (sparse.diags_array(noise) @ design)
        factor = linalg.cho_factor(information.toarray() + prior, overwrite_a=True)
        step = linalg.cho_solve(factor, design.T @ surprise - prior @ values)
        values += step / max(1, np.abs(step).max() / 2)
        if np.abs(step).max() < 1e-3:
            break
        # MacKay's estimate: the squares of the strengths, over how many of them the games settle.
        own, seen = spread * (prior @ values)[:players], information.diagonal()[:players]
        settled = (seen / (seen + 1 / spread)).sum()
        spread = (own @ own + _USUAL_WEIGHT * _USUAL) / (settled + _USUAL_WEIGHT)
    inverse = linalg.cho_solve(factor, np.eye(unknowns, unknowns - players, -players))
    by_game = sparse.csr_array((surprise, (met.game, np.arange(len(surprise))))) @ design
    observed = inverse.T @ ((by_game.T @ by_game) @ inverse + prior @ inverse)
    return values[players:], [inverse[players:], observed]
