"""Naive Bayes for words that are either present or absent."""

from typing import ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.utils import Tags

from helpers._input import (
    NON_NEGATIVE,
    Array,
    Column,
    Matrix,
    Numbers,
    Rows,
    Table,
    learns,
)
from helpers._input.words import first_row, read_presence
from helpers._numerics.class_sums import log, product, remainder, sum_logs, words_used
from helpers.naive_bayes.base import NaiveBayes, Tables

Words = tuple[Matrix, Matrix | None]  # which are present, and which are gaps


class BernoulliNB(NaiveBayes):
    """Naive Bayes in which each class tosses one coin for each word.

    ::

        theta_cj = (present_cj + alpha) / (present_cj + absent_cj + 2 alpha)
        log P(x | c) = sum_j x_j log theta_cj + (1 - x_j) log(1 - theta_cj)

    Here ``x_j`` is 1 if the count is above zero. A gap is neither present nor absent,
    and sparse counts stay sparse.

    Parameters
    ----------
    alpha : float
        The pseudo-count added to both outcomes.
    class_prior : array-like, Series or dict, optional
        ``P(c)``, to use in place of the classes' frequencies.

    Attributes
    ----------
    feature_count_, absent_count_ : ndarray
        The rows with each word, and those without it, as classes x features.
    feature_prob_, feature_log_prob_ : ndarray
        ``theta_cj`` and its logarithm, as classes x features.

    Examples
    --------
    >>> model = BernoulliNB().fit([[3, 0], [0, 1]], ["spam", "ham"])
    >>> model.predict_proba([[1, 0]]).round(3).tolist()
    [[0.2, 0.8]]
    """

    feature_count_: Array
    _observed: Array
    _settings: ClassVar = {"alpha": NON_NEGATIVE}

    def __init__(
        self, alpha: float = 1.0, *, class_prior: Numbers | None = None
    ) -> None:
        self.alpha = alpha
        self.class_prior = class_prior

    @learns
    def fit(self, X: Rows, y: Column, sample_weight: Column | None = None) -> Self:
        """Count each class's rows with and without each word, and smooth the counts."""
        batch = self._batch(X, y, sample_weight)
        x, gaps = batch.X
        rows = batch.sizes[:, None]
        observed = rows if gaps is None else remainder(rows, batch.sums(gaps))
        self._observed = batch.added(self._observed, observed)
        self.feature_count_ = batch.added(self.feature_count_, batch.sums(x))

        alpha = np.where(self._observed > 0, float(self.alpha), 1)  # no rows give 1/2
        p = np.array([self.feature_count_, self.absent_count_])
        p += alpha
        p /= self._observed + 2 * alpha
        self._log_p = log(p)  # (present, absent) x classes x features
        self.feature_prob_, self.feature_log_prob_ = p[0], self._log_p[0]
        return self

    @property
    def absent_count_(self) -> Array:
        return remainder(self._observed, self.feature_count_)

    def _log_likelihood(self, X: Words) -> Array:
        x, gaps = X

        def total(log_p: Array) -> Array:
            # Start with every word absent, then correct for those that are not.
            used, (present, absent) = words_used(x, log_p)
            result = log_p[1].sum(axis=1) + product(used, present - absent)
            return result if gaps is None else result - product(gaps, log_p[1])

        return sum_logs(total, self._log_p)

    def _log_terms(self, row: Words) -> Array:
        x, gaps = row
        terms = np.where(first_row(x), self._log_p[0], self._log_p[1])
        return terms if gaps is None else np.where(first_row(gaps), 0, terms)

    def _start(self, n_features: int) -> None:
        self.feature_count_ = self._observed = np.zeros((0, n_features))

    def _read(self, table: Table) -> Words:
        return read_presence(table)

    def _tables(self, names: pd.Index) -> Tables:
        return {"words": pd.DataFrame(self.feature_prob_.T, index=names)}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # on data that are not counts
        return tags
