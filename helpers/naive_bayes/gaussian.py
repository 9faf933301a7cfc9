"""Naive Bayes for measurements."""

from typing import Self

import numpy as np
import pandas as pd

from helpers._input import Array, Column, Numbers, Rows, Table, learns, read_numbers
from helpers._numerics.bells import Bells
from helpers._numerics.class_sums import ROUNDING, share
from helpers._numerics.moments import Average, Moments, Summary
from helpers.naive_bayes.base import NaiveBayes, Tables

HEAVY_TAILS = 10.1  # the kurtosis when a tenth of the rows supply all the variance
NEGLIGIBLE = 1e-6  # as a share of the variance that is typical of the feature


def bell_curves(moments: Moments) -> tuple[Array, Array]:
    """Return each class's mean and variance, mending those that the rows cannot give.

    A class that never showed the feature borrows the whole column's moments. One in
    which it is constant gets the variance that one more row would bring to a class of
    average size, if that row lay a typical distance from the rest.
    """
    n, mean, variance, _, fourth = moments
    weight = share(n, n.sum(axis=0))
    centre = (weight * mean).sum(axis=0)
    pooled = (weight * variance).sum(axis=0)
    overall = pooled + (weight * (mean - centre) ** 2).sum(axis=0)
    rounding = ROUNDING**2 * overall

    # A tiny variance is believed, unless the feature is given to rare, large jumps.
    jumps = (fourth > HEAVY_TAILS * variance**2) & (variance > rounding)
    least = np.maximum(rounding, NEGLIGIBLE * pooled * jumps.any(axis=0))
    if (suspect := (n > 0) & (variance <= least)).any():
        typical = np.where(pooled > rounding, pooled, overall)
        typical = np.minimum(typical, room(moments, rounding))
        constant = suspect & (variance <= np.maximum(rounding, NEGLIGIBLE * typical))
        size = share(n.sum(axis=0), (n > 0).sum(axis=0))
        mended = np.maximum(typical / (size + 1), shared_rest(moments, jumps) / 2)
        variance = np.where(constant, mended, variance)
    return np.where(n > 0, mean, centre), np.where(n > 0, variance, overall)


def room(moments: Moments, rounding: Array) -> Array:
    """Return the square of half the way to the nearest class whose mean differs.

    It must differ by three standard errors. Within this room, a class stays distinct
    from its neighbour, however widely a third is spread.
    """
    n, mean, variance, *_ = moments
    error, nearest = share(variance, n), np.full(mean.shape, np.inf)
    for c in range(len(mean)):
        gap = (mean - mean[c]) ** 2
        differs = (n[c] > 0) & (gap > 9 * (error + error[c]) + rounding)
        np.minimum(nearest, gap / 4, out=nearest, where=differs)
    return nearest


def shared_rest(moments: Moments, jumps: np.ndarray) -> Array:
    """Return the least variance of a class that rests at this one's mean, or 0.

    It leaves that value only in rare jumps, so the value itself tells the two apart
    hardly at all, and a far narrower bell would make it seem to.
    """
    _, mean, variance, *_ = moments
    least = np.full(mean.shape, np.inf)
    for c in np.flatnonzero(jumps.any(axis=1)):
        rests = jumps[c] & (9 * (mean - mean[c]) ** 2 < variance[c])
        np.minimum(least, variance[c], out=least, where=rests)
    return np.where(least < np.inf, least, 0)


class GaussianNB(NaiveBayes):
    """Naive Bayes with a normal distribution for each feature in each class.

    ::

        log P(x_j | c) = -(x_j - mean_cj)^2 / (2 var_cj) - log(2 pi var_cj) / 2

    The variance divides by N, not N - 1. No posterior depends on a column's unit or
    origin. A column that never varied is skipped, like a gap.

    Where a feature is constant within a class, maximum likelihood has no answer, and
    the variance is ``s^2 / (n + 1)``. Here n is the classes' average size, and s is
    the pooled standard deviation within them, or half the way to the next class if
    that is less. It is at least half the variance of a class that leaves the same value
    only rarely. A spread below ``s / 1000`` counts as constant too, if the feature has
    heavy tails in any class. A class in which the feature was never observed gets the
    mean and variance of the whole column.

    Parameters
    ----------
    class_prior : array-like, Series or dict, optional
        ``P(c)``, to use in place of the classes' frequencies.

    Attributes
    ----------
    mean_, variance_ : ndarray
        Classes x features, and NaN for a column of gaps. A variance beyond the range
        of a float shows as 0 or infinity; predictions do not suffer from that.

    Examples
    --------
    >>> model = GaussianNB().fit([[0], [2], [4], [6]], [0, 0, 1, 1])
    >>> model.predict_proba([[2]]).round(3).tolist()
    [[0.982, 0.018]]
    """

    _summary: Summary

    def __init__(self, *, class_prior: Numbers | None = None) -> None:
        self.class_prior = class_prior

    @learns
    def fit(self, X: Rows, y: Column, sample_weight: Column | None = None) -> Self:
        """Estimate the mean and the variance of each feature in each class."""

        def estimate(x: Array, y: np.ndarray, average: Average) -> tuple[Array, ...]:
            mean = average(x)  # over the rows of each class
            deviation = x - mean.take(y, axis=0)
            variance = average(deviation**2)
            return mean, variance, deviation

        batch = self._batch(X, y, sample_weight)
        self._summary = self._summary.adding(batch, estimate)
        mean, variance = bell_curves(self._summary.moments)
        self._bells = Bells(self._log_density, mean, variance, self._summary)
        self.mean_, self.variance_ = self._bells.in_own_units
        return self

    @staticmethod
    def _log_density(x: Array, mean: Array, variance: Array) -> Array:
        return -((x - mean) ** 2) / (2 * variance) - np.log(2 * np.pi * variance) / 2

    def _log_likelihood(self, X: Array) -> Array:
        return self._bells.total(X)

    def _log_terms(self, row: Array) -> Array:
        return self._bells.terms(row)[0]

    def _scores(self, X: Array, log_prior: Array) -> Array:
        return self._bells.scores(X, log_prior)

    def _start(self, n_features: int) -> None:
        self._summary = Summary.empty(n_features)

    def _read(self, table: Table) -> Array:
        try:
            return read_numbers(table, gaps=True)
        except ValueError as error:
            if error.__cause__ is None:
                raise
            raise ValueError(f"{error} For levels, use MixedNB.") from None

    def _tables(self, names: pd.Index) -> Tables:
        return {
            name: pd.DataFrame([mean, variance], index=["mean", "variance"])
            for name, mean, variance in zip(names, self.mean_.T, self.variance_.T)
        }
