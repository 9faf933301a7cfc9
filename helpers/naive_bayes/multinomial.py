"""Naive Bayes for counts of words."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import Tags

from helpers._input import Table
from helpers.naive_bayes._sums import Batch, log, smoothed, sum_logs
from helpers.naive_bayes._values import first_row, read_counts
from helpers.naive_bayes.base import NaiveBayes


class MultinomialNB(NaiveBayes):
    """Naive Bayes in which each class draws words from its own distribution.

    ::

        theta_cj = (N_cj + alpha) / (N_c + alpha D)
        log P(x | c) = sum_j x_j log theta_cj

    Word j makes up ``N_cj`` of the ``N_c`` words of class c, and the vocabulary has D
    words. This is the probability of one ordering of the row's words; the number of
    orderings is the same for every class. A gap adds nothing, and sparse counts stay
    sparse.

    Parameters
    ----------
    alpha : float
        The pseudo-count added to every word.
    class_prior : array-like, Series or dict, optional
        ``P(c)``, to use in place of the classes' frequencies.

    Attributes
    ----------
    feature_count_, feature_prob_, feature_log_prob_ : ndarray
        ``N_cj``, ``theta_cj`` and its logarithm, as classes x features.

    Examples
    --------
    >>> model = MultinomialNB(alpha=0).fit([[1, 1, 0], [3, 0, 1]], [0, 1])
    >>> model.predict_proba([[1, 0, 0]]).round(3).tolist()
    [[0.4, 0.6]]
    """

    def __init__(self, alpha: float = 1.0, *, class_prior: Any = None) -> None:
        self.alpha = alpha
        self.class_prior = class_prior

    def _start(self, n_features: int) -> None:
        self.feature_count_ = np.zeros((0, n_features))

    def _read(self, table: Table) -> Any:
        counts, _gaps = read_counts(table)
        return counts

    def _learn(self, X: Any, batch: Batch) -> None:
        self.feature_count_ = batch.carry(self.feature_count_) + batch.sums(X)
        self.feature_prob_ = smoothed(self.feature_count_, self.alpha)
        self.feature_log_prob_ = log(self.feature_prob_)

    def _log_likelihood(self, X: Any) -> np.ndarray:
        return sum_logs(lambda log_theta: X @ log_theta.T, self.feature_log_prob_)

    def _log_terms(self, row: Any) -> np.ndarray:
        x = first_row(row)
        return sum_logs(lambda log_theta: x * log_theta, self.feature_log_prob_)

    def _scores(self, X: Any, log_prior: np.ndarray) -> np.ndarray:
        # Measured from each word's likeliest class, a word on which the classes agree
        # adds exactly 0, so that no count of it can round away the other words.
        best = self.feature_log_prob_.max(axis=0)
        relative = self.feature_log_prob_ - np.where(best > -np.inf, best, 0)
        return sum_logs(lambda log_theta: X @ log_theta.T, relative) + log_prior

    def _tables(self, names: pd.Index) -> dict[Any, pd.DataFrame]:
        return {"words": pd.DataFrame(self.feature_prob_.T, index=names)}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # on data that are not counts
        return tags
