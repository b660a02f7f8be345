"""The Bradley–Terry fit, in natural log-odds."""

import numpy as np
from msgspec import Struct
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit, log_expit

from analytics.ratings.duels import Array, Duels


class Fit(Struct, frozen=True):
    """A strength for each player, then the first seat's if it was asked for."""

    strengths: Array
    design: sparse.csr_array
    """Turns strengths into the first player's lead in each duel."""
    groups: sparse.csr_array
    """A row of length 1 for each group. Only differences within one are known."""


def fit(duels: Duels, groups: Array, *, first_seat: bool) -> Fit | None:
    """Each of `groups` must be strongly connected. None if the first seat's worth is unbounded."""
    players = len(groups)
    _groups, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    members = sparse.csr_array(
        (sizes[group] ** -0.5, (group, np.arange(players))), (len(sizes), players + first_seat)
    )
    # The fit needs only the totals of each kind of meeting, and there are often far fewer of those.
    keys = (duels.first.astype(np.int64) * players + duels.second) * 2 + (duels.began & first_seat)
    keys, kind, games = np.unique(keys, return_inverse=True, return_counts=True)
    design = _marks(keys // 2 // players, players) - _marks(keys // 2 % players, players)
    if first_seat:
        began = keys % 2.0
        if _follows_from_players(began, design, members[:, :players]):
            return None
        design = sparse.hstack([design, sparse.csr_array(began[:, None])], format="csr")
    strengths = _maximise(design, members, np.bincount(kind, duels.score), games, first_seat)
    return None if strengths is None else Fit(strengths, design[kind], members)


def _marks(columns: Array, width: int) -> sparse.csr_array:
    rows = len(columns)
    places = columns.astype(np.int32), np.arange(rows + 1, dtype=np.int32)
    return sparse.csr_array((np.ones(rows), *places), (rows, width))


def _follows_from_players(began: Array, design: sparse.csr_array, groups: sparse.csr_array) -> bool:
    """As when the same player always began: the seat's worth cannot be told from theirs."""
    nearest = _solve(design, groups, np.ones(len(began)), design.T @ began)
    return bool(np.abs(design @ nearest - began).max() < 1e-6)


def _maximise(
    design: sparse.csr_array, groups: sparse.csr_array, points: Array, games: Array, may_run: bool
) -> Array | None:
    """Newton's method. None if the strengths `may_run` off to infinity, and do."""

    def likelihood(strengths: Array) -> float:
        leads = design @ strengths
        return float((games * log_expit(leads) - (games - points) * leads).sum())

    strengths = np.zeros(design.shape[1])
    now = likelihood(strengths)
    for _step in range(200):
        expected = expit(design @ strengths)
        noise = expected * (1 - expected)
        if may_run and noise.min() < 1e-10:
            return None
        step = _solve(design, groups, games * noise, design.T @ (points - games * expected))
        if np.abs(step).max() < 1e-9:
            return np.asarray(strengths + step)
        while (then := likelihood(strengths + step)) < now - 1e-9 * abs(now):
            step /= 2
        strengths, now = strengths + step, then
    return strengths


def _solve(
    design: sparse.csr_array, groups: sparse.csr_array, weights: Array, slope: Array
) -> Array:
    """Weighted least squares by conjugate gradients, with each group's mean pinned at zero."""
    back, ungroup = design.T, groups.T
    information = LinearOperator(
        (len(slope), len(slope)),
        lambda x: back @ (weights * (design @ x)) + ungroup @ (groups @ x),
        dtype=float,
    )
    diagonal = abs(back) @ weights + groups.power(2).sum(axis=0)
    return np.asarray(cg(information, slope, rtol=1e-10, M=sparse.diags_array(1 / diagonal))[0])
