"""The Bradley–Terry fit, in natural log-odds. docs/ratings.md explains the method."""

from typing import Any, Final

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, log_expit

Array = NDArray[Any]

MODEL_WEIGHT: Final = 4
"""How many clusters' worth of trust the model's own variance gets, beside the observed one."""


class Duels(Struct, frozen=True):
    """A column each, with a value for each pair of seats in each game."""

    first: Array
    second: Array
    score: Array
    is_first_seat: Array
    cluster: Array
    count: Array
    """How many clusters went the same way as this one."""
    repeats: Array
    """How many games of the cluster had this very seating, and so may be one game over again."""

    def where(self, keep: Array) -> "Duels":
        return Duels(*(getattr(self, column)[keep] for column in self.__struct_fields__))


class Fit(Struct, frozen=True):
    """A strength for each player, then the first seat's if it was asked for."""

    strengths: Array
    covariance: Array


def fit(duels: Duels, groups: Array, *, first_seat: bool) -> Fit | None:
    """Each of `groups` must be strongly connected. None if the first seat's worth is unbounded."""
    players, rows = len(groups), np.arange(len(duels.score))
    shape = len(rows), players + first_seat
    design = sparse.csr_array((np.ones(len(rows)), (rows, duels.first)), shape)
    design -= sparse.csr_array((np.ones(len(rows)), (rows, duels.second)), shape)
    if first_seat:
        design += sparse.csr_array((duels.is_first_seat * 1.0, (rows, rows * 0 + players)), shape)
    # Only differences are known. Adding this pins each group's mean at zero.
    together = groups[:, None] == groups
    centring = np.pad(together / together.sum(axis=0), (0, int(first_seat)))

    def spread(weights: Array) -> Array:
        return np.asarray((design.T @ design.multiply(weights[:, None])).toarray())

    if first_seat and np.linalg.matrix_rank(spread(np.ones(len(rows))) + centring) < shape[1]:
        return None
    strengths = np.zeros(shape[1])
    for _step in range(200):
        expected = expit(design @ strengths)
        noise = expected * (1 - expected)
        if first_seat and noise.min() < 1e-10:
            return None
        information = spread(duels.count * noise) + centring
        step = np.linalg.solve(information, design.T @ (duels.count * (duels.score - expected)))
        if np.abs(step).max() < 1e-9:
            break
        now = _likelihood(duels, design @ strengths)
        while _likelihood(duels, design @ (strengths + step)) < now - 1e-9 * abs(now):
            step /= 2
        strengths += step
    inverse = np.linalg.inv(information) - centring
    by_model = inverse @ spread(duels.count * duels.repeats * noise) @ inverse
    return Fit(strengths, _covariance(duels, design, duels.score - expected, inverse, by_model))


def _likelihood(duels: Duels, leads: Array) -> float:
    return float(
        duels.count @ (duels.score * log_expit(leads) + (1 - duels.score) * log_expit(-leads))
    )


def _covariance(
    duels: Duels, design: Any, surprise: Array, inverse: Array, by_model: Array
) -> Array:
    """The sandwich estimate over clusters, leaning on the model where a player has few of them."""
    rows = np.arange(len(surprise))
    clusters = sparse.csr_array((np.sqrt(duels.count), (duels.cluster, rows)))
    scores = clusters @ design.multiply(surprise[:, None])
    counts = np.zeros(clusters.shape[0])
    counts[duels.cluster] = duels.count
    seen = ((clusters @ abs(design)) > 0).T @ counts
    # Fitting uses up about two of a player's clusters: their own strength, and their rivals'.
    free = np.maximum(seen - 2, 0)
    observed = np.sqrt((seen - 1).clip(0) * (free > 0) / (free + MODEL_WEIGHT))
    assumed = np.sqrt(MODEL_WEIGHT / (free + MODEL_WEIGHT))
    sandwich = inverse @ (scores.T @ scores).toarray() @ inverse
    return np.asarray(
        np.outer(observed, observed) * sandwich + np.outer(assumed, assumed) * by_model
    )
