"""The best tree, by Chow and Liu's method, and naive Bayes with a tree added."""

from collections.abc import Hashable, Sequence
from copy import deepcopy
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from helpers._input import Array, Levels, Rows
from helpers._numerics.blocks import blocks
from helpers._numerics.grouping import Grouping
from helpers.bayesian_networks._reading import count_together, read_categories, stacked
from helpers.information_theory.measures import total_bits
from helpers.naive_bayes import CategoricalNB
from helpers.naive_bayes.base import Tables, log, smoothed


def bits_saved(columns: Sequence[Levels], c: Levels, weights: Any = None) -> Array:
    """``N I(x_i; x_j | c)`` for each pair, over the N rows that have all three."""
    saved = np.zeros((len(columns), len(columns)))
    for i, j in combinations(range(len(columns)), 2):
        counts = count_together([columns[i], columns[j], c], weights)
        alone, informed = total_bits(counts.sum(axis=1)), total_bits(counts)
        saved[i, j] = saved[j, i] = alone.sum() - informed.sum()
    return saved


def heaviest_tree(weights: Array) -> dict[int, list[int]]:
    """From the first variable, keep adding the heaviest link to one that is outside."""
    parents: dict[int, list[int]] = {0: []}
    weights = weights.round(6)  # so that equal links tie, and the first of them wins
    best, via = weights[0].copy(), np.zeros(len(weights), int)
    while len(parents) < len(weights):
        best[list(parents)] = -np.inf
        j = int(best.argmax())
        parents[j] = [int(via[j])]
        via, best = np.where(weights[j] > best, j, via), np.maximum(weights[j], best)
    return parents


def chow_liu(X: Rows) -> dict[Hashable, list[Hashable]]:
    """Return each column's parents in the tree of greatest likelihood.

    That tree has the greatest total of mutual information along its links. Its arrows
    point away from the first column, and any other root would fit as well. With gaps,
    a link is weighed by the bits that it saves on the rows that have both columns.
    Leave out any column of ids: it predicts every other, and so takes every link.

    Examples
    --------
    >>> chow_liu({"a": [0, 0, 1, 1, 1], "b": [0, 1, 1, 1, 0], "c": [0, 0, 1, 1, 0]})
    {'a': [], 'c': ['a'], 'b': ['c']}
    """
    names, columns = zip(*read_categories(X).items())
    one_class = Levels(np.zeros_like(columns[0].codes), [0])
    tree = heaviest_tree(bits_saved(columns, one_class))
    return {names[j]: [names[i] for i in own] for j, own in tree.items()}


class TreeAugmentedNB(CategoricalNB):
    """Naive Bayes in which each feature may also depend on one other.

    ::

        P(c, x) = P(c) * product over j of P(x_j | parent of x_j, c)

    The tree has the greatest total of ``I(x_i; x_j | c)`` (Friedman, Geiger and
    Goldszmidt, 1997). Settings and input are as in `CategoricalNB`. In learning, a
    row counts towards each table whose columns it has. In predicting, a gap or an
    unseen level is summed out. The model keeps its rows, for `partial_fit`.

    Attributes
    ----------
    parents_ : dict
        Each feature's list of parents, besides the class.

    Examples
    --------
    >>> X = [[0, 0], [1, 1], [0, 1], [1, 0]]  # only together do they tell the class
    >>> model = TreeAugmentedNB().fit(5 * X, 5 * ["same", "same", "other", "other"])
    >>> model.predict(X).tolist()
    ['same', 'same', 'other', 'other']
    """

    def _start(self, n_features: int) -> None:
        super()._start(n_features)
        self._batches: list[tuple[list[Levels], Any, Any]] = []

    def _learn(self, X: list[Levels], by_class: Grouping) -> None:
        """Choose the tree, and smooth each table of classes x parent's x own levels."""
        super()._learn(X, by_class)
        batch = X, self.classes_[by_class.of_row], by_class.weights
        self._batches = [*self._batches, deepcopy(batch)]
        x, c, weights = stacked(self._batches, self.levels_, self.classes_)
        self._tree, names = heaviest_tree(bits_saved(x, c, weights)), self._names
        root, self._p = Levels(np.zeros_like(c.codes), [0]), {}  # a constant parent
        for j, own in self._tree.items():
            family = [c, x[own[0]] if own else root, x[j]]
            self._p[j] = smoothed(count_together(family, weights), self.alpha)
        self.parents_ = {names[j]: list(names[own]) for j, own in self._tree.items()}

    def _log_likelihood(self, X: list[Levels]) -> Array:
        codes = np.array([x.among(levels) for x, levels in zip(X, self.levels_)])
        width = len(self.classes_) * max(p.shape[-1] for p in self._p.values())
        parts = blocks(codes.shape[1], width)
        return np.hstack([self._eliminate(codes[:, rows]) for rows in parts]).T

    def _eliminate(self, codes: np.ndarray) -> Array:
        """Sum out each feature, from the leaves up, to leave ``log P(x | c)``.

        ``below[j]`` is the log chance of what was seen under feature j, as classes x
        levels of j x rows.
        """
        below: dict[int, Any] = {}
        for j, own in reversed(self._tree.items()):
            levels = np.arange(self._p[j].shape[-1])[:, None]
            possible = (codes[j] == levels) | (codes[j] < 0)
            logs = np.where(possible, below.pop(j, 0), -np.inf)
            largest = np.maximum(logs.max(axis=-2, keepdims=True), -1e300)
            message = log(self._p[j] @ np.exp(logs - largest)) + largest
            for parent in own:
                below[parent] = below.get(parent, 0) + message
        return message[:, 0]

    def _log_terms(self, row: list[Levels]) -> Array:
        """Each feature's term is what it adds, once those above it have been seen."""
        codes = np.array([x.among(levels) for x, levels in zip(row, self.levels_)])
        turn = np.argsort(list(self._tree))
        shown = np.where(turn[:, None] < np.arange(len(turn) + 1), codes, -1)
        with np.errstate(invalid="ignore"):  # nothing is added to the impossible
            terms = np.diff(self._eliminate(shown), axis=1)[:, turn]
        return np.where(np.isnan(terms), 0, terms)

    def _tables(self, names: pd.Index) -> Tables:
        tables = {}
        for j, own in sorted(self._tree.items()):
            levels = [self.levels_[k] or [np.nan] for k in (*own, j)]
            index = pd.MultiIndex.from_product(levels, names=names[[*own, j]])
            tables[names[j]] = pd.DataFrame(self._p[j].reshape(-1, len(index)).T, index)
        return tables
