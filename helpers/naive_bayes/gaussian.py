"""Naive Bayes for measurements."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import gen_batches

from helpers._input import Table
from helpers.naive_bayes._precision import FAR, ROUNDING, Ruler, far_scores, tie
from helpers.naive_bayes._sums import Batch
from helpers.naive_bayes._values import read_numbers
from helpers.naive_bayes.base import NaiveBayes
from helpers.naive_bayes.moments import Moments, class_moments, combine

VARIANCE_FLOOR = 1e-9  # as a share of the variance of the whole column


def bell_curves(moments: Moments) -> tuple[np.ndarray, np.ndarray]:
    """Return each class's mean and variance, mending those that give no density.

    A class that never showed the feature borrows the whole column's moments. One
    that showed a single value gets a small variance, no larger than any other's.
    """
    column = reduce(combine, map(Moments, *moments))
    mean = np.where(moments.n > 0, moments.mean, column.mean)
    variance = np.where(moments.n > 0, moments.variance, column.variance)
    varies = variance > ROUNDING**2 * column.variance
    narrowest = variance.min(axis=0, where=varies, initial=np.inf)
    floor = np.minimum(VARIANCE_FLOOR * column.variance, narrowest)
    return mean, np.maximum(variance, floor)


class GaussianNB(NaiveBayes):
    """Naive Bayes with a normal distribution for each feature in each class.

    ::

        z = (x_j - mean_cj) / sd_cj
        log P(x_j | c) = -z^2 / 2 - log(sd_cj sqrt(2 pi))

    The variance divides by N, not N - 1. No posterior depends on a column's unit or
    origin. A column that never varied is skipped, like a gap. A class in which a
    feature never varied gets at most 1e-9 of that column's variance, and one in
    which it was never observed gets the mean and variance of the whole column.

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

    def __init__(self, *, class_prior: Any = None) -> None:
        self.class_prior = class_prior

    def _start(self, n_features: int) -> None:
        self._ruler = Ruler(*np.full((2, n_features), np.nan))
        self._moments = Moments(*np.zeros((3, 0, n_features)))

    def _read(self, table: Table) -> np.ndarray:
        return read_numbers(table)

    def _learn(self, X: np.ndarray, batch: Batch) -> None:
        ruler = self._ruler.covering(X)
        moments = Moments(*map(batch.carry, ruler.convert(self._moments, self._ruler)))
        for rows in gen_batches(len(X), 20_000):  # so that X is never copied whole
            new = class_moments(ruler.measure(X[rows]), batch.y[rows], batch.n_classes)
            moments = combine(moments, new)
        self._moments, self._ruler = moments, ruler

        mean, variance = bell_curves(self._moments)
        self._skipped = ~(ruler.low < ruler.high)
        sd = np.sqrt(np.where(self._skipped, 1, variance))
        self._mean, self._sd = tie(mean, sd), tie(sd, sd)
        self._log_width = np.log(sd * np.sqrt(2 * np.pi)) + ruler.exponent * np.log(2)
        self.mean_, self.variance_ = ruler.restore(mean, variance)

    def _measure(self, X: np.ndarray) -> np.ndarray:
        """Put rows in the units of `_mean` and `_sd`, with gaps where skipped."""
        x = self._ruler.measure(X)
        x[:, self._skipped] = np.nan
        return x

    @np.errstate(over="ignore")
    def _log_likelihood(self, X: np.ndarray) -> np.ndarray:
        total = np.empty((len(X), len(self._mean)))
        # A block of rows at a time, so that the squares fit in the processor's cache.
        for rows in gen_batches(len(X), 1 + 200_000 // self._mean.size):
            x = self._measure(X[rows])
            gaps = np.isnan(x)
            squares = (x - self._mean[:, None]) ** 2  # classes x rows x features
            squares[:, gaps] = 0
            sum_z2 = (squares @ (1 / self._sd**2)[..., None])[..., 0].T
            total[rows] = -sum_z2 / 2 - ~gaps @ self._log_width.T
        return total

    @np.errstate(over="ignore")
    def _log_terms(self, row: np.ndarray) -> np.ndarray:
        z = (self._measure(row) - self._mean) / self._sd
        return np.where(np.isnan(z), 0, -(z**2) / 2 - self._log_width)

    def _scores(self, X: np.ndarray, log_prior: np.ndarray) -> np.ndarray:
        scores = self._log_likelihood(X) + log_prior
        if scores.min() < -FAR:
            log_prior = np.broadcast_to(log_prior, scores.shape)
            far = (scores.max(axis=1) < -FAR) & (log_prior.max(axis=1) > -np.inf)
            x = self._measure(X[far])
            scores[far] = far_scores(x, self._mean, self._sd, log_prior[far])
        return scores

    def _tables(self, names: pd.Index) -> dict[Any, pd.DataFrame]:
        return {
            name: pd.DataFrame([mean, variance], index=["mean", "variance"])
            for name, mean, variance in zip(names, self.mean_.T, self.variance_.T)
        }
