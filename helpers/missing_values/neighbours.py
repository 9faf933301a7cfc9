"""Imputation from the training rows that are most like the row with the gap."""

from typing import Any

import numpy as np

from helpers._input import Array, Rows, whole
from helpers._input.imputer import Imputer
from helpers._numerics.blocks import blocks
from helpers._numerics.standard_columns import StandardColumns


def distances(Z: Array, donors: Array) -> Array:
    """``sum (z - d)^2`` over the columns that a row has, less its own ``sum z^2``.

    `donors` holds d above ``d^2``, so that ``-2 z d + d^2`` is one matrix product.
    """
    seen = ~np.isnan(Z)
    return np.hstack([np.where(seen, -2 * Z, 0), seen]) @ donors


def neighbours_mean(far: Array, values: Array, weights: Array, k: int) -> Array:
    """The mean of the values in the k nearest places. Those tied for the last share it.

    A donor takes as many places as its weight.
    """
    enough = min(k / weights.min(), len(weights))  # so many donors fill k places
    count = int(np.ceil(enough))
    near = far.argpartition(count - 1)[:, :count]
    near = np.take_along_axis(near, np.take_along_axis(far, near, 1).argsort(), 1)
    rows, short = np.arange(len(far)), weights[near].cumsum(axis=1)[:, :-1] < k
    edge = far[rows, near[rows, short.sum(axis=1)]]
    slack = 1e-11 * (1 + abs(edge))  # for rounding

    row, donor = np.divmod(np.flatnonzero(far <= (edge + slack)[:, None]), len(weights))
    places, tied = weights[donor], far[row, donor] >= (edge - slack)[row]
    share = (k - np.bincount(row, places * ~tied)) / np.bincount(row, places * tied)
    places = places * np.where(tied, share.clip(max=1)[row], 1)
    totals = [np.bincount(row, places * column[donor]) for column in values.T]
    return np.transpose(totals / np.bincount(row, places))


class KNNImputer(Imputer):
    """Fill each gap with the mean of its column in the k nearest training rows.

    Distances are taken on standardised columns, so units do not matter. Where a
    training row has a gap of its own, it is as far away as a random row would be.
    Rows that tie for the last place share it.

    Times count as quantities, and a category or truth value gets its commonest level
    among the neighbours. A row of gaps gets the columns' means, and a column with no
    observed value in training gets 0 or "Unknown".

    Each gap is compared with every donor, so the time grows as the square of the rows.

    Parameters
    ----------
    k : int
        The number of neighbours. If there are fewer, all of them are used.

    Examples
    --------
    >>> KNNImputer(k=2).fit([[1, 10], [2, 20], [9, 90]]).transform([[0, None]]).round(2)
    array([[ 0., 15.]])
    """

    _settings = {"k": whole(1)}

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def _learn(self, numbers: Array, weights: Array) -> None:
        """Keep a copy of the training rows."""
        self._units = StandardColumns(numbers, weights, self._level_counts(weights))
        Z = self._units.standardised(numbers).T
        self._gaps, self._k, self._weights = np.isnan(Z), self.k, weights
        d = np.where(self._gaps, 0, Z)  # a gap has mean 0 and mean square 1
        self._donors = np.vstack([d, d**2 + self._gaps])

    def transform(self, X: Rows) -> Any:
        """Return a copy of X with its gaps filled."""
        table, numbers = self._encoded(X)
        Z = self._units.standardised(numbers)
        filled = np.zeros(Z.shape)
        for part in self._units.parts:
            rows = np.flatnonzero(np.isnan(Z[:, part]).any(axis=1))
            if not len(rows):
                continue
            usable = ~self._gaps[part].any(axis=0)
            donors = self._donors.compress(usable, axis=1)
            values, weights = donors[part].T, self._weights[usable]
            for block in blocks(len(rows), len(weights), fewest=64):
                far = distances(Z[rows[block]], donors)
                mean = neighbours_mean(far, values, weights, self._k)
                filled[rows[block], part] = mean
        return self._decoded(X, table, self._units.restored(numbers, filled))
