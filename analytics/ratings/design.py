"""How strengths bear on duels: the design matrix of the fit, which is never written out."""

import numpy as np
from scipy import sparse

from analytics.ratings.duels import Array, Duels


class Design:
    """There is a strength for each player, and then the first seat's if it is asked for.

    Only differences within one of the `groups` are known, so each group's mean is held at zero.
    """

    def __init__(self, duels: Duels, groups: Array, *, first_seat: bool) -> None:
        self.players, self.size = len(groups), len(groups) + first_seat
        # NumPy indexes with 64 bits, and would convert anything else each time.
        self._first, self._second = duels.first.astype(np.intp), duels.second.astype(np.intp)
        self._began = duels.began if first_seat else None
        self._upper = np.minimum(duels.first, duels.second), np.maximum(duels.first, duels.second)
        self._group = np.unique(groups, return_inverse=True)[1]
        self._shares = 1 / np.bincount(self._group)[self._group]

    def leads(self, strengths: Array) -> Array:
        """The first player's, in each duel."""
        leads: Array = strengths[self._first] - strengths[self._second]
        return leads if self._began is None else leads + strengths[-1] * self._began

    def totals(self, values: Array, second: int = -1) -> Array:
        """For each strength, the sum over its duels. A `second` player's are multiplied by that."""
        totals = np.bincount(self._first, values, self.size)
        totals += second * np.bincount(self._second, values, self.size)
        if self._began is not None:
            totals[-1] = values[self._began].sum()
        return totals

    def spread(self, weights: Array) -> "Symmetric":
        """How the strengths vary together, if each duel varies by its weight."""
        upper = sparse.coo_array((-weights, self._upper), (self.size, self.size))
        if self._began is not None:
            players = np.arange(self.players)
            with_seat = self.totals(weights * self._began)[players]
            places = zip(self._upper, (players, np.full(self.players, self.players)), strict=True)
            entries = np.append(upper.data, with_seat), tuple(map(np.concatenate, places))
            upper = sparse.coo_array(entries, upper.shape)
        return Symmetric(self.totals(weights, second=1), upper)

    def matrix(self) -> sparse.csr_array:
        """A row for each duel."""
        duels = np.arange(len(self._first))

        def having(strengths: Array, rows: Array = duels) -> sparse.csr_array:
            return sparse.csr_array(
                (np.ones(len(rows)), (rows, strengths)), (len(duels), self.size)
            )

        matrix = having(self._first) - having(self._second)
        if self._began is not None:
            matrix += having(np.full(self._began.sum(), self.players), duels[self._began])
        return matrix

    def means(self, strengths: Array) -> Array:
        """That of each player's group, and zero for the first seat."""
        means = np.zeros(self.size)
        sums = np.bincount(self._group, strengths[: self.players])
        means[: self.players] = sums[self._group] * self._shares
        return means

    def averaging(self, rows: slice) -> Array:
        """Some rows of the matrix that gives the players' `means`."""
        if not self._group.any():  # With one group, every row is the same.
            return self._shares
        return np.asarray((self._group[rows, None] == self._group) * self._shares)


class Symmetric:
    """A matrix, as its diagonal and what lies above that. An entry may be in several parts."""

    def __init__(self, diagonal: Array, upper: sparse.coo_array) -> None:
        self.diagonal, self.upper, self._lower = diagonal, upper, upper.T

    def __matmul__(self, vector: Array) -> Array:
        return np.asarray(self.diagonal * vector + self.upper @ vector + self._lower @ vector)
