"""Imputation from the training rows that are most like the row with the gap."""

from typing import Any, Self

import numpy as np

from helpers._input import Array
from helpers.missing_values import _input
from helpers.missing_values.summaries import observed_mean, observed_spread, varies


def nearest_first(row: Array, donors: Array) -> np.ndarray:
    """Order the donors by mean squared difference over the columns observed in both.

    A donor that shares no column with the row is left out. Ties go to the earlier.
    """
    squares = (donors - row) ** 2
    shared = (~np.isnan(squares)).sum(axis=1)
    usable = np.flatnonzero(shared)
    distance = np.nansum(squares, axis=1)[usable] / shared[usable]
    return usable[np.argsort(distance, kind="stable")]


def fill_from_neighbours(X: Array, donors: Array, k: int) -> Array:
    """Fill each gap with the mean of the k nearest donors that have that column."""
    mean, spread = observed_mean(donors), observed_spread(donors)
    unit = np.where(varies(mean, spread), spread, np.nan)  # a constant says nothing
    standardised = np.asfortranarray((donors - mean) / unit)
    gaps, filled = np.isnan(X), X.copy()
    for i in np.flatnonzero(gaps.any(axis=1)):
        order = nearest_first((X[i] - mean) / unit, standardised)
        for j in np.flatnonzero(gaps[i]):
            values = donors[order, j]
            nearest = values[~np.isnan(values)][:k]
            filled[i, j] = nearest.mean() if len(nearest) else mean[j]
    return filled


class KNNImputer(_input.Imputer):
    """Fill each gap with the mean of its column in the k nearest training rows.

    Distances are taken on standardised columns, so units do not matter. A gap with no
    neighbour gets the column's mean, or 0 if training observed no value in it. All
    columns must be numeric.

    Parameters
    ----------
    k : int
        The number of neighbours. If there are fewer, all of them are used.

    Examples
    --------
    >>> KNNImputer(k=2).fit([[1, 10], [2, 20], [9, 90]]).transform([[0, None]])
    array([[ 0., 15.]])
    """

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, X: Any, y: Any = None) -> Self:
        """Keep a copy of the training rows. ``y`` is ignored."""
        _input.require_whole(self.k, "k")
        table = _input.read_table(X)
        self.donors_, self._k = _input.read_numbers(table), self.k
        self._remember(table)
        return self

    def transform(self, X: Any) -> Any:
        """Return a copy of X with its gaps filled."""
        table = self._match(X)
        filled = fill_from_neighbours(_input.read_numbers(table), self.donors_, self._k)
        return _input.from_numbers([filled], table)[0]
