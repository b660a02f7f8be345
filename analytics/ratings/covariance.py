"""How sure a fit is: the sandwich estimate over clusters, and the model's where they are few."""

from typing import Final

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from analytics.ratings.design import Design, Symmetric
from analytics.ratings.duels import Array, Duels
from analytics.ratings.fit import Fit, chances

MODEL_WEIGHT: Final = 4
"""How many clusters' worth of trust the model's own variance gets, beside the observed one."""
ROWS_AT_ONCE: Final = 256
"""Only one whole matrix of players by players is ever held. The rest is done in strips."""


def covariances(duels: Duels, found: Fit, others: Array) -> Array:
    """Each strength's variance, then its covariance with the one named in each row of `others`."""
    design = found.design
    expected = chances(design.leads(found.strengths))
    noise = expected * (1 - expected)
    surprises, seen = _by_cluster(duels.cluster, design, duels.score - expected)
    inverse = _inverse(design.spread(noise), design)
    pairs = np.vstack([np.arange(design.size), others])
    if (duels.overlap == 1).all():
        by_model = inverse[pairs[0], pairs]
    else:
        by_model = _sandwich(inverse, design.spread(duels.overlap * noise), pairs[1:])
    # Fitting uses up about two of a player's clusters: their own strength, and their rivals'.
    free = np.maximum(seen - 2, 0)
    observed = np.sqrt((seen - 1).clip(0) * (free > 0) / (free + MODEL_WEIGHT))
    assumed = np.sqrt(MODEL_WEIGHT / (free + MODEL_WEIGHT))
    return np.asarray(
        observed * observed[pairs] * _sandwich(inverse, surprises, pairs[1:])
        + assumed * assumed[pairs] * by_model
    )


def _by_cluster(clusters: Array, design: Design, surprise: Array) -> tuple[Symmetric, Array]:
    """How the clusters' surprises vary together, and how many clusters bear on each strength."""
    if np.diff(np.sort(clusters)).all():  # Each duel is a cluster, so there is nothing to add up.
        return design.spread(surprise**2), design.totals(np.ones(len(surprise)), second=1)
    places = np.unique(clusters, return_inverse=True)[1], np.arange(len(surprise))
    members, matrix = sparse.csr_array((np.ones(len(surprise)), places)), design.matrix()
    seen = np.bincount((members @ abs(matrix)).indices, minlength=design.size)
    scores = members @ sparse.diags_array(surprise) @ matrix
    together = scores.T.tocsr() @ scores
    return Symmetric(together.diagonal(), sparse.triu(together, 1)), seen


def _inverse(information: Symmetric, design: Design) -> Array:
    """The pseudo-inverse: adding the groups' means makes it invertible, and they then come off."""
    matrix, players = information.upper.toarray(), design.players
    np.fill_diagonal(matrix, information.diagonal)
    for rows in _strips(players):
        matrix[rows, :players] += design.averaging(rows)
    # LAPACK works in place only on columns, and reads and writes only one triangle.
    factor, _status = lapack.dpotrf(matrix.T, lower=True, overwrite_a=True)
    matrix = lapack.dpotri(factor, lower=True, overwrite_c=True)[0].T
    for rows in _strips(len(matrix)):
        matrix[rows, : rows.stop] += np.tril(matrix[: rows.stop, rows].T, rows.start - 1)
    for rows in _strips(players):
        matrix[rows, :players] -= design.averaging(rows)
    return np.asarray(matrix)


def _sandwich(bread: Array, filling: Symmetric, others: Array) -> Array:
    """Of `bread @ filling @ bread`, only the entries that `covariances` gives.

    The filling is a triangle plus its transpose, and multiplying by a triangle is half the work.
    """
    filling.upper.has_canonical_format = True  # Or SciPy would sort each row, to no purpose here.
    entries, upper = np.zeros((1 + len(others), len(bread))), filling.upper.tocsr()
    is_dense = upper.nnz > bread.size / 40
    for rows in _strips(len(bread)):
        own, strip = bread[rows], upper[rows]
        half = strip.toarray()[:, rows.start :] @ bread[rows.start :] if is_dense else strip @ bread
        half += filling.diagonal[rows, None] / 2 * own
        entries[0] += 2 * np.einsum("ij,ij->j", own, half)
        for entry, other in zip(entries[1:], others, strict=True):
            entry += np.einsum("ij,ij->j", own, half.take(other, axis=1))
            entry += np.einsum("ij,ij->j", own.take(other, axis=1), half)
    return entries


def _strips(rows: int) -> list[slice]:
    return [slice(start, min(start + ROWS_AT_ONCE, rows)) for start in range(0, rows, ROWS_AT_ONCE)]
