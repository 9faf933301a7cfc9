"""Naive Bayes for a table that holds both measurements and levels."""

from copy import copy
from typing import Any

import numpy as np
import pandas as pd

from helpers._input import Table
from helpers.naive_bayes._sums import Batch
from helpers.naive_bayes._values import Levels, column_kinds, read_mixed
from helpers.naive_bayes.base import NaiveBayes
from helpers.naive_bayes.categorical import CategoricalNB
from helpers.naive_bayes.gaussian import GaussianNB

Columns = tuple[np.ndarray, list[Levels]]


class MixedNB(NaiveBayes):
    """Naive Bayes with Gaussian and categorical features side by side.

    ::

        log P(c, x) = log P(c) + Gaussian terms + categorical terms

    The prior counts once. Columns of numbers are Gaussian; strings, booleans and
    pandas categoricals are categorical. The first batch in which a column has a
    value settles its kind.

    Parameters
    ----------
    alpha : float
        The pseudo-count added to every level of a categorical feature.
    categorical : list of names or positions, optional
        Columns to treat as categorical even though they hold numbers.
    class_prior : array-like, Series or dict, optional
        ``P(c)``, to use in place of the classes' frequencies.

    Attributes
    ----------
    kinds_ : list of str
        For each column, "gaussian", "categorical", or "unknown" if it had only gaps.

    Examples
    --------
    >>> model = MixedNB().fit([[0, "a"], [2, "a"], [4, "b"], [6, "b"]], [0, 0, 1, 1])
    >>> model.predict_proba([[2, "a"]]).round(3).tolist()
    [[0.994, 0.006]]
    """

    def __init__(
        self, alpha: float = 1.0, *, categorical: Any = None, class_prior: Any = None
    ) -> None:
        self.alpha = alpha
        self.categorical = categorical
        self.class_prior = class_prior

    def _start(self, n_features: int) -> None:
        # Each part has every column, and sees those of the other kind as gaps.
        self.kinds_ = ["unknown"] * n_features
        self._gaussian, self._categorical = GaussianNB(), CategoricalNB()
        self._gaussian._start(n_features)
        self._categorical._start(n_features)

    def _read_batch(self, table: Table) -> Columns:
        self.kinds_ = column_kinds(table, self.kinds_, self.categorical)
        return self._read(table)

    def _read(self, table: Table) -> Columns:
        return read_mixed(table, self.kinds_)

    def _learn(self, X: Columns, batch: Batch) -> None:
        numbers, levels = X
        self._gaussian = copy(self._gaussian)
        self._categorical = copy(self._categorical).set_params(alpha=self.alpha)
        self._gaussian._learn(numbers, batch)
        self._categorical._learn(levels, batch)

    def _log_likelihood(self, X: Columns) -> np.ndarray:
        numbers, levels = X
        gaussian = self._gaussian._log_likelihood(numbers)
        return gaussian + self._categorical._log_likelihood(levels)

    def _log_terms(self, row: Columns) -> np.ndarray:
        numbers, levels = row
        return self._gaussian._log_terms(numbers) + self._categorical._log_terms(levels)

    def _scores(self, X: Columns, log_prior: np.ndarray) -> np.ndarray:
        # The scores after the levels serve as the prior for the measurements.
        numbers, levels = X
        after_levels = self._categorical._scores(levels, log_prior)
        return self._gaussian._scores(numbers, after_levels)

    def _tables(self, names: pd.Index) -> dict[Any, pd.DataFrame]:
        curves, levels = self._gaussian._tables(names), self._categorical._tables(names)
        return {
            name: curves[name] if kind == "gaussian" else levels[name]
            for name, kind in zip(names, self.kinds_)
        }
