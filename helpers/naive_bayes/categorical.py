"""Naive Bayes for features that take one of a few levels."""

from typing import Any

import numpy as np
import pandas as pd

from helpers._input import Array, Levels, Table, positions, read_levels
from helpers._numerics.grouping import Grouping
from helpers.naive_bayes.base import Smoothed, Tables, log, smoothed


def count_levels(column: Levels, levels: list[Any], by_class: Grouping) -> np.ndarray:
    """Count the rows of each class at each level, leaving out gaps (code -1)."""
    K, width = by_class.size, len(levels) + 1
    cells = by_class.of_row * width + column.among(levels) + 1
    return np.bincount(cells, by_class.weights, K * width).reshape(K, width)[:, 1:]


class CategoricalNB(Smoothed):
    """Naive Bayes with one table of probabilities for each feature.

    ::

        P(x_j = v | c) = (N_cjv + alpha) / (N_cj + alpha D_j)

    Of the ``N_cj`` rows of class c in which feature j was observed, ``N_cjv`` have
    level v. ``D_j`` counts the levels that were seen, or that a pandas categorical
    declared. Any other level is skipped, like a gap. Numbers where the fit saw
    text, or the reverse, are refused.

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

    levels_: list[list[Any]]
    level_count_: list[np.ndarray]
    _accepts = ("allow_nan", "categorical")

    def _learn(self, X: list[Levels], by_class: Grouping) -> None:
        """Count each level in each class, and smooth the counts into probabilities."""
        all_levels, all_counts = [], []
        for column, known, earlier in zip(X, self.levels_, self.level_count_):
            levels = column.joined_to(known)
            counts = count_levels(column, levels, by_class)
            counts = counts.astype(np.result_type(counts, earlier))
            counts[by_class.earlier[:, None], positions(known, levels)] += earlier
            all_levels.append(levels)
            all_counts.append(counts)
        self.levels_, self.level_count_ = all_levels, all_counts
        self.level_prob_ = [smoothed(counts, self.alpha) for counts in all_counts]
        skipped = np.zeros((1, by_class.size))  # a last row, for the code -1 to find
        self._log_p = [np.concatenate([log(p.T), skipped]) for p in self.level_prob_]

    def _log_likelihood(self, X: list[Levels]) -> Array:
        total = np.zeros((len(X[0].codes), self._log_p[0].shape[1]))
        for column, levels, log_p in zip(X, self.levels_, self._log_p):
            total += log_p.take(column.among(levels), axis=0)
        return total

    def _log_terms(self, row: list[Levels]) -> Array:
        features = zip(row, self.levels_, self._log_p)
        return np.vstack([log_p[x.among(levels)] for x, levels, log_p in features]).T

    def _start(self, n_features: int) -> None:
        self.levels_ = [[] for _ in range(n_features)]
        self.level_count_ = [np.zeros((0, 0), int)] * n_features

    def _read(self, table: Table) -> list[Levels]:
        columns = enumerate(table.columns())
        return [read_levels(column, table.describe(j)) for j, column in columns]

    def _tables(self, names: pd.Index) -> Tables:
        return {
            name: pd.DataFrame(p.T, index=levels)
            for name, levels, p in zip(names, self.levels_, self.level_prob_)
        }
