"""Naive Bayes for a table that holds both measurements and levels."""

from copy import copy
from dataclasses import replace
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from helpers._input import (
    NON_NEGATIVE,
    Array,
    Column,
    Levels,
    Numbers,
    Rows,
    Table,
    learns,
    read_levels,
)
from helpers._input.mixed import read_mixed, settled_kinds
from helpers._input.numbers import Kind
from helpers.naive_bayes.base import NaiveBayes, Tables
from helpers.naive_bayes.categorical import CategoricalNB
from helpers.naive_bayes.gaussian import GaussianNB

Columns = tuple[Array, list[Levels]]


class MixedNB(NaiveBayes):
    """Naive Bayes with Gaussian and categorical features side by side.

    ::

        log P(c, x) = log P(c) + Gaussian terms + categorical terms

    The prior counts once. Strings, booleans and pandas categoricals are categorical.
    So is a column of just two numbers, such as 0 and 1; should a new row hold a third,
    it is scored as a measurement. Other numbers are Gaussian, as are dates and
    durations, which are measured in seconds.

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

    _gaussian: GaussianNB
    _categorical: CategoricalNB
    _settings: ClassVar = {"alpha": NON_NEGATIVE}

    def __init__(
        self,
        alpha: float = 1.0,
        *,
        categorical: Column | None = None,
        class_prior: Numbers | None = None,
    ) -> None:
        self.alpha = alpha
        self.categorical = categorical
        self.class_prior = class_prior

    @learns
    def fit(self, X: Rows, y: Column, sample_weight: Column | None = None) -> Self:
        """Fit a bell curve to each measurement, and a table to each category."""
        batch = self._batch(X, y, sample_weight)
        numbers, levels = batch.X
        bells, tables = copy(self._gaussian), copy(self._categorical)
        tables.alpha = self.alpha
        self._gaussian = bells.fit(replace(batch, X=numbers), y)
        self._categorical = tables.fit(replace(batch, X=levels), y)
        self.kinds_ = [self._kind(j) for j in range(self.n_features_in_)]
        return self

    def _log_likelihood(self, X: Columns) -> Array:
        numbers, levels = X
        gaussian = self._gaussian._log_likelihood(numbers)
        return gaussian + self._categorical._log_likelihood(levels)

    def _log_terms(self, row: Columns) -> Array:
        numbers, levels = row
        terms = self._categorical._log_terms(levels)
        terms[:, self._measured] += self._gaussian._log_terms(numbers)
        return terms

    def _scores(self, X: Columns, log_prior: Array) -> Array:
        # The scores after the levels serve as the prior for the measurements.
        numbers, levels = X
        after_levels = self._categorical._scores(levels, log_prior)
        return self._gaussian._scores(numbers, after_levels)

    def _kind(self, j: int) -> str:
        if self._holds[j] == "empty":
            return "unknown"
        by_table = self._holds[j] == "level" or len(self._few.get(j, ())) == 2
        return "categorical" if by_table else "gaussian"

    def _start(self, n_features: int) -> None:
        self._holds: list[Kind] = ["empty"] * n_features
        # The values so far of each column that may yet prove to have only two.
        self._few: dict[int, set[float]] = {j: set() for j in range(n_features)}
        self._categorical = CategoricalNB()
        self._categorical._start(n_features)

    def _read_new(self, table: Table) -> Columns:
        """A column of two numbers goes to both parts, as a third may follow."""
        self._holds = settled_kinds(table, self._holds, self.categorical)
        if not len(self.classes_):
            self._measured = [j for j, it in enumerate(self._holds) if it != "level"]
            self._gaussian = GaussianNB()
            self._gaussian._start(len(self._measured))
        numbers, levels = read_mixed(table, self._holds, self._measured)
        earlier, self._few = self._few, {}
        head = np.sort(numbers[:20], axis=0)  # which rules out most columns quickly
        steps = head[1:] > head[:-1]
        for j, x, varied in zip(self._measured, numbers.T, steps.sum(axis=0) > 1):
            if j in earlier and self._holds[j] != "level" and not varied:
                column = read_levels(x, table.describe(j))
                if len(values := earlier[j].union(column.levels)) <= 2:
                    self._few[j], levels[j] = values, column
        return numbers, levels

    def _read(self, table: Table) -> Columns:
        """A number goes to its column's table if it is there, or else to the bell."""
        numbers, levels = read_mixed(table, self._holds, self._measured)
        for j, x in zip(self._measured, numbers.T):
            if len(self._few.get(j, ())) == 2:
                low, high = pair = self._categorical.levels_[j]
                levels[j] = Levels((x == low) + 2 * (x == high) - 1, pair)
                x[levels[j].codes >= 0] = np.nan
        return numbers, levels

    def _tables(self, names: pd.Index) -> Tables:
        curves = self._gaussian._tables(names[self._measured])
        levels = self._categorical._tables(names)
        return {
            name: curves[name] if kind == "gaussian" else levels[name]
            for name, kind in zip(names, self.kinds_)
        }
