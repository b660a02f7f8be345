"""How sure a fit is: the sandwich estimate over clusters, and the model's where they are few."""

from typing import Final

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from scipy.special import expit

from analytics.ratings.duels import Array, Duels
from analytics.ratings.fit import Fit

MODEL_WEIGHT: Final = 4
"""How many clusters' worth of trust the model's own variance gets, beside the observed one."""
ROWS_AT_ONCE: Final = 256
"""Only one whole matrix of players by players is ever held. The rest is done in strips."""


def covariances(duels: Duels, found: Fit, others: Array) -> Array:
    """Two rows: each strength's variance, and its covariance with the one that `others` names."""
    matrix = found.design.matrix
    design, groups = matrix[found.kinds], matrix[found.design.kinds :]
    expected = expit(design @ found.strengths)
    noise = expected * (1 - expected)
    surprises, seen = _by_cluster(duels, design, duels.score - expected)
    inverse = _inverse(_spread(design, noise), groups)
    each = np.arange(len(others))
    pairs = np.stack([each, others])
    if (duels.overlap == 1).all():
        by_model = inverse[each, pairs]
    else:
        by_model = _sandwich(inverse, _spread(design, duels.overlap * noise), others)
    # Fitting uses up about two of a player's clusters: their own strength, and their rivals'.
    free = np.maximum(seen - 2, 0)
    observed = np.sqrt((seen - 1).clip(0) * (free > 0) / (free + MODEL_WEIGHT))
    assumed = np.sqrt(MODEL_WEIGHT / (free + MODEL_WEIGHT))
    return np.asarray(
        observed * observed[pairs] * _sandwich(inverse, surprises, others)
        + assumed * assumed[pairs] * by_model
    )


def _spread(design: sparse.csr_array, weights: Array) -> sparse.csr_array:
    return design.T.tocsr() @ (sparse.diags_array(weights) @ design)


def _by_cluster(
    duels: Duels, design: sparse.csr_array, surprise: Array
) -> tuple[sparse.csr_array, Array]:
    """How the clusters' surprises vary together, and how many clusters bear on each strength."""
    clusters = sparse.csr_array((np.ones(len(surprise)), (duels.cluster, np.arange(len(surprise)))))
    seen = np.bincount((clusters @ abs(design)).indices, minlength=design.shape[1])
    scores = clusters @ sparse.diags_array(surprise) @ design
    return scores.T.tocsr() @ scores, seen


def _inverse(information: sparse.csr_array, groups: sparse.csr_array) -> Array:
    """The pseudo-inverse: adding the groups' means makes it invertible, and they then come off."""
    matrix, ungroup = information.toarray(), groups.T.tocsr()
    for rows in _strips(len(matrix)):
        matrix[rows] += (ungroup[rows] @ groups).toarray()
    # LAPACK works in place only on columns, and the matrix is its own transpose.
    factor, _status = lapack.dpotrf(matrix.T, overwrite_a=True)
    matrix = lapack.dpotri(factor, overwrite_c=True)[0].T
    for rows in _strips(len(matrix)):  # It fills in only one triangle.
        matrix[rows] += np.triu(matrix[:, rows].T, rows.start + 1)
    for rows in _strips(len(matrix)):
        matrix[rows] -= (ungroup[rows] @ groups).toarray()
    return np.asarray(matrix)


def _sandwich(bread: Array, filling: sparse.csr_array, others: Array) -> Array:
    """Of `bread @ filling @ bread`, only the entries that `covariances` gives."""
    entries = np.zeros((2, len(bread)))
    is_dense = filling.nnz > bread.size / 20
    for rows in _strips(len(bread)):
        half = (filling[rows].toarray() if is_dense else filling[rows]) @ bread
        entries[0] += np.einsum("ij,ij->j", bread[rows], half)
        entries[1] += np.einsum("ij,ij->j", bread[rows], half[:, others])
    return entries


def _strips(rows: int) -> list[slice]:
    return [slice(start, start + ROWS_AT_ONCE) for start in range(0, rows, ROWS_AT_ONCE)]
