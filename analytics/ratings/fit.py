"""The Bradley–Terry fit, in natural log-odds."""

import numpy as np
from msgspec import Struct
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit

from analytics.ratings.duels import Array, Duels


class Design:
    """Turns strengths into the first player's lead in each kind of duel.

    Only differences within a group are known, so its last rows pin each group's mean at zero.
    """

    def __init__(self, first: Array, second: Array, began: Array | None, groups: Array) -> None:
        self.kinds, players = len(first), len(groups)
        _groups, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        rows, everybody = np.arange(self.kinds), np.arange(players)
        entries = [
            (np.ones(self.kinds), rows, first),
            (-np.ones(self.kinds), rows, second),
            (sizes[group] ** -0.5, self.kinds + group, everybody),
        ]
        if began is not None:
            entries.append((began, rows, np.full(self.kinds, players)))
        values, *places = map(np.concatenate, zip(*entries, strict=True))
        self.matrix = sparse.csr_array((values, tuple(each.astype(np.int32) for each in places)))
        self._back, self._squares = self.matrix.T, self.matrix.power(2).T
        self._pins, self._group, self._sizes = np.ones(len(sizes)), group, sizes

    def leads(self, strengths: Array) -> Array:
        return np.asarray((self.matrix @ strengths)[: self.kinds])

    def solve(self, weights: Array, errors: Array, tolerance: float) -> Array:
        """The strengths whose leads come nearest to `errors / weights`, by conjugate gradients."""
        weights = np.concatenate([weights, self._pins])
        slope = self._back @ np.concatenate([errors, 0 * self._pins])
        diagonal, shape = self._squares @ weights, (len(slope), len(slope))
        information = LinearOperator(
            shape, lambda x: self._back @ (weights * (self.matrix @ x)), dtype=float
        )
        scale = LinearOperator(shape, lambda x: x / diagonal, dtype=float)
        found = np.asarray(cg(information, slope, rtol=tolerance, M=scale)[0])
        players = found[: len(self._group)]  # Their means are zero only within the tolerance.
        players -= (np.bincount(self._group, players) / self._sizes)[self._group]
        return found


class Fit(Struct, frozen=True):
    """A strength for each player, then the first seat's if it was asked for."""

    strengths: Array
    design: Design
    kinds: Array
    """Each duel's row of the design."""


def fit(duels: Duels, groups: Array, *, first_seat: bool) -> Fit | None:
    """Each of `groups` must be strongly connected. None if the first seat's worth is unbounded."""
    players = len(groups)
    # The fit needs only the totals of each kind of duel, and there are often far fewer of those.
    keys = (duels.first.astype(np.int64) * players + duels.second) * 2 + (duels.began & first_seat)
    keys, kinds, games = np.unique(keys, return_inverse=True, return_counts=True)
    (first, second), began = np.divmod(keys // 2, players), keys % 2.0
    design = Design(first, second, None, groups)
    if first_seat:
        # If, say, the same player always began, the seat's worth cannot be told from theirs.
        nearest = design.solve(np.ones(len(keys)), began, 1e-11)
        if np.abs(design.leads(nearest) - began).max() < 1e-6:
            return None
        design = Design(first, second, began, groups)
    strengths = _maximise(design, np.bincount(kinds, duels.score), games, may_run=first_seat)
    return None if strengths is None else Fit(strengths, design, kinds)


def _maximise(design: Design, points: Array, games: Array, *, may_run: bool) -> Array | None:
    """Newton's method. None if the strengths `may_run` off to infinity, and do."""

    def likelihood(leads: Array) -> float:
        softplus = np.maximum(leads, 0) + np.log1p(np.exp(-np.abs(leads)))
        return float((points * leads - games * softplus).sum())

    strengths, leads = np.zeros(design.matrix.shape[1]), np.zeros(len(games))
    now = likelihood(leads)
    for _step in range(200):
        expected = expit(leads)
        noise = expected * (1 - expected)
        if may_run and noise.min() < 1e-10:
            return None
        # A rough step will do, since the next one corrects it.
        step = design.solve(games * noise, points - games * expected, 1e-3)
        if np.abs(step).max() < 1e-10:
            return np.asarray(strengths + step)
        while (then := likelihood(leads := design.leads(strengths + step))) < now * (1 + 1e-9):
            step /= 2
        strengths, now = strengths + step, then
    return strengths
