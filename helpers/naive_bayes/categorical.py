"""Naive Bayes for features that take one of a few levels."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import Tags, gen_batches

from helpers._input import Table
from helpers.naive_bayes._sums import Batch, log, smoothed
from helpers.naive_bayes._values import (
    Levels,
    merge_levels,
    positions,
    read_levels,
    recode,
    require_dense,
)
from helpers.naive_bayes.base import NaiveBayes


def count_levels(codes: np.ndarray, n_levels: int, batch: Batch) -> np.ndarray:
    """Count the rows of each class at each level, leaving out gaps (code -1)."""
    width = n_levels + 1
    cells = np.bincount(batch.y * width + codes + 1, minlength=batch.n_classes * width)
    return cells.reshape(-1, width)[:, 1:]


class CategoricalNB(NaiveBayes):
    """Naive Bayes with one table of probabilities for each feature.

    ::

        P(x_j = v | c) = (N_cjv + alpha) / (N_cj + alpha D_j)

    Of the ``N_cj`` rows of class c in which feature j was observed, ``N_cjv`` have
    level v. ``D_j`` counts the levels that were seen, or that a pandas categorical
    declared. Any other level is skipped, like a gap.

    Parameters
    ----------
    alpha : float
        The pseudo-count added to every level.
    class_prior : array-like, Series or dict, optional
        ``P(c)``, to use in place of the classes' frequencies.

    Attributes
    ----------
    levels_ : list of lists
        The levels of each feature.
    level_count_, level_prob_ : list of ndarray
        ``N_cjv`` and ``P(x_j = v | c)`` for each feature, as classes x levels.

    Examples
    --------
    >>> model = CategoricalNB().fit([["a", "a"], ["a", "a"], ["b", "b"]], [0, 0, 1])
    >>> model.predict_proba([[None, "a"]]).round(3).tolist()
    [[0.818, 0.182]]
    """

    def __init__(self, alpha: float = 1.0, *, class_prior: Any = None) -> None:
        self.alpha = alpha
        self.class_prior = class_prior

    def _start(self, n_features: int) -> None:
        self.levels_: list[list[Any]] = [[] for _ in range(n_features)]
        self.level_count_: list[np.ndarray] = [np.zeros((0, 0), int)] * n_features

    def _read(self, table: Table) -> list[Levels]:
        require_dense(table)
        return [read_levels(table, j) for j in range(len(table.names))]

    def _learn(self, X: list[Levels], batch: Batch) -> None:
        all_levels, all_counts = [], []
        for column, known, earlier in zip(X, self.levels_, self.level_count_):
            levels = merge_levels(known, column)
            counts = count_levels(recode(column, levels), len(levels), batch)
            counts[:, positions(known, levels)] += batch.carry(earlier)
            all_levels.append(levels)
            all_counts.append(counts)
        self.levels_, self.level_count_ = all_levels, all_counts
        self.level_prob_ = [smoothed(counts, self.alpha) for counts in all_counts]

    def _log_likelihood(self, X: list[Levels]) -> np.ndarray:
        total = np.zeros((len(X[0].codes), len(self.level_prob_[0])))
        # A block of rows at a time, so that their totals stay in the processor's cache.
        for rows in gen_batches(len(total), 20_000):
            for j, column in enumerate(X):
                if self.levels_[j]:
                    block = column._replace(codes=column.codes[rows])
                    total[rows] += self._look_up(j, block)
        return total

    def _log_terms(self, row: list[Levels]) -> np.ndarray:
        return np.vstack([self._look_up(j, column) for j, column in enumerate(row)]).T

    def _look_up(self, j: int, column: Levels) -> np.ndarray:
        """Return ``log P(x_j | c)``, as rows x classes. Code -1 finds a row of 0."""
        log_p = log(self.level_prob_[j].T)
        log_p = np.vstack([log_p, np.zeros(log_p.shape[1])])
        return log_p.take(recode(column, self.levels_[j]), axis=0)

    def _tables(self, names: pd.Index) -> dict[Any, pd.DataFrame]:
        return {
            name: pd.DataFrame(p.T, index=levels)
            for name, levels, p in zip(names, self.levels_, self.level_prob_)
        }

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        return tags
