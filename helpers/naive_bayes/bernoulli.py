"""Naive Bayes for words that are either present or absent."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import Tags

from helpers._input import Table
from helpers.naive_bayes._sums import Batch, log, smoothed, sum_logs
from helpers.naive_bayes._values import first_row, read_presence
from helpers.naive_bayes.base import NaiveBayes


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

    def __init__(self, alpha: float = 1.0, *, class_prior: Any = None) -> None:
        self.alpha = alpha
        self.class_prior = class_prior

    def _start(self, n_features: int) -> None:
        self.feature_count_ = self.absent_count_ = np.zeros((0, n_features))

    def _read(self, table: Table) -> tuple[Any, Any]:
        return read_presence(table)

    def _learn(self, X: tuple[Any, Any], batch: Batch) -> None:
        x, gaps = X
        present = batch.sums(x)
        absent = batch.sizes[:, None] - present
        if gaps is not None:
            absent = absent - batch.sums(gaps)
        self.feature_count_ = batch.carry(self.feature_count_) + present
        self.absent_count_ = batch.carry(self.absent_count_) + absent

        counts = np.array([self.feature_count_.T, self.absent_count_.T]).T
        p = smoothed(counts, self.alpha)  # classes x features x (present, absent)
        self._log_p = log(p)
        self.feature_prob_, self.feature_log_prob_ = p[..., 0], self._log_p[..., 0]

    def _log_likelihood(self, X: tuple[Any, Any]) -> np.ndarray:
        x, gaps = X

        def total(log_p: np.ndarray) -> np.ndarray:
            # Start with every word absent, then correct for those that are not.
            present, absent = log_p.T
            result = absent.sum(axis=0) + x @ (present - absent)
            return result if gaps is None else result - gaps @ absent

        return sum_logs(total, self._log_p)

    def _log_terms(self, row: tuple[Any, Any]) -> np.ndarray:
        x, gaps = row
        terms = np.where(first_row(x), self._log_p[..., 0], self._log_p[..., 1])
        return terms if gaps is None else np.where(first_row(gaps), 0, terms)

    def _tables(self, names: pd.Index) -> dict[Any, pd.DataFrame]:
        return {"words": pd.DataFrame(self.feature_prob_.T, index=names)}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # on data that are not counts
        return tags
