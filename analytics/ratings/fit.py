"""The Bradley–Terry fit, in natural log-odds."""

import numpy as np
from msgspec import Struct
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from analytics.ratings.design import Design
from analytics.ratings.duels import Array, Duels


class Fit(Struct, frozen=True):
    """A strength for each player, then the first seat's if it was asked for."""

    strengths: Array
    design: Design


def fit(duels: Duels, groups: Array, *, first_seat: bool) -> Fit | None:
    """Each of `groups` must be strongly connected. None if the first seat's worth is unbounded."""
    design = Design(duels, groups, first_seat=False)
    if first_seat:
        # If, say, the same player always began, the seat's worth cannot be told from theirs.
        began = duels.began.astype(float)
        nearest = _solve(design, np.ones(len(began)), began, 1e-11)
        if np.abs(design.leads(nearest) - began).max() < 1e-6:
            return None
        design = Design(duels, groups, first_seat=True)
    strengths = _maximise(design, duels.score, may_run=first_seat)
    return None if strengths is None else Fit(strengths, design)


def chances(leads: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-leads)))


def _maximise(design: Design, scores: Array, *, may_run: bool) -> Array | None:
    """Newton's method. None if the strengths `may_run` off to infinity, and do."""
    # Each player's own share of the points is a start that saves several steps.
    shares = design.totals(2 * scores - 1) / (design.totals(np.ones(len(scores)), second=1) + 1)
    strengths = 2 * np.arctanh(shares.clip(-0.9, 0.9))
    strengths -= design.means(strengths)
    leads, size = design.leads(strengths), 1.0
    for _step in range(1000):
        expected = chances(leads)
        noise = expected * (1 - expected)
        if may_run and noise.min() < 1e-10:
            return None
        # A step need be no finer than the one before was long, and then it squares the error.
        step = _solve(design, noise, scores - expected, min(1e-3, size))
        if (size := np.abs(step).max()) < 1e-7:
            return np.asarray(strengths + step)
        # The likelihood is sure to rise if no lead changes by more than 1.
        change = design.leads(step)
        length = 1 / max(1, np.abs(change).max())
        strengths += length * step
        leads += length * change
    return np.asarray(strengths)


def _solve(design: Design, weights: Array, errors: Array, tolerance: float) -> Array:
    """The strengths whose leads come nearest to `errors / weights`, by conjugate gradients."""
    spread, shape = design.spread(weights), (design.size, design.size)
    information = LinearOperator(shape, lambda x: spread @ x + design.means(x), dtype=float)
    scale = sparse.diags_array(1 / (spread.diagonal + 1 / design.players))
    found = np.asarray(cg(information, design.totals(errors), rtol=tolerance, M=scale)[0])
    return np.asarray(found - design.means(found))  # They are zero only within the tolerance.
