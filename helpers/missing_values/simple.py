"""Imputers that fill all the gaps of a column with one value.

Numbers, dates and durations are quantities. Text, truth values and pandas categoricals
are levels. A column of numbers becomes floats when its gaps are filled.
"""

from typing import Any, Self

import numpy as np
import pandas as pd

from helpers._input import FINITE, Array, Column, Rows, Rule, learns, one_of
from helpers._input.codings import DAY, Coding
from helpers._input.imputer import Imputer
from helpers._numerics.standard_columns import observed_mean

STRATEGY = one_of("mean", "median", "mode")
LEVEL = Rule(
    "one value that is not a gap",
    lambda x: pd.api.types.is_scalar(x) and not pd.isna(x),
)


def median(values: Array, weights: Array | None) -> float:
    """The value with half of the weight on each side of it."""
    if weights is None:
        values = np.sort(values)
        return (values[(len(values) - 1) // 2] + values[len(values) // 2]) / 2
    order = values.argsort()
    below = weights[order].cumsum()
    middle = below.searchsorted(below[-1] / 2 * np.array([1 - 1e-12, 1 + 1e-12]))
    return values[order[middle]].mean()


def mode(values: Array, weights: Array | None) -> float:
    """The commonest value, or the least if several tie."""
    if weights is None:
        distinct, counts = np.unique(values, return_counts=True)
    else:
        distinct, which = np.unique(values, return_inverse=True)
        counts = np.bincount(which, weights)
    return distinct[counts.argmax()]


def typical(X: Array, weights: Array | None, strategy: str) -> Array:
    """The mean, median or mode of each column's observed values, or else 0."""
    if strategy == "mean":
        return observed_mean(X, weights)
    statistic, values = median if strategy == "median" else mode, np.zeros(X.shape[1])
    for j, column in enumerate(X.T):
        if (seen := column == column).any():
            values[j] = statistic(
                column[seen], None if weights is None else weights[seen]
            )
    return values


class OneValueImputer(Imputer):
    """Keeps ``statistics_``, the value with which to fill each column."""

    _truth = "level"

    def _keep(self, fillers: Array, level: object = None) -> None:
        """Keep the coded fillers. A `level` replaces those of the categories."""
        values: list[Any] = fillers.tolist()
        for j, coding in enumerate(self._codings):
            if coding.kind == "level":
                values[j] = coding.levels[int(fillers[j])] if level is None else level
                self._codings[j], fillers[j] = coding._replace(levels=(values[j],)), 0
            elif coding.origin is not None:
                values[j] = coding.decode(fillers[[j]])[0]
        numeric = not any(c.levels or c.origin is not None for c in self._codings)
        self.statistics_ = np.array(values, dtype=float if numeric else object)
        self._fillers = fillers

    def _indicators(self, names: Any) -> dict[str, int]:
        """The name of each indicator, and the position of its column."""
        return {}

    def transform(self, X: Rows) -> Any:
        """Return a copy of X with its gaps filled."""
        table, numbers = self._encoded(X, levels=False)
        gaps = np.isnan(numbers)
        flags = {
            name: np.asarray(pd.isna(table.column(j)), dtype=int)
            if self._codings[j].kind == "empty"
            else gaps[:, j].astype(int)
            for name, j in self._indicators(table.names).items()
        }
        return self._decoded(X, table, np.where(gaps, self._fillers, numbers), flags)


class SimpleImputer(OneValueImputer):
    """Fill each gap with a typical value of its column in the training rows.

    A column with no observed value in training is kept, and filled with 0 if it is
    numeric or "Unknown" if it is not.

    Parameters
    ----------
    strategy : {"mean", "median", "mode"}
        The value for numbers and times. Other columns always get their mode.

    Examples
    --------
    >>> SimpleImputer().fit([[1, "a"], [3, "a"]]).transform([[None, None]]).tolist()
    [[2.0, 'a']]
    """

    _settings = {"strategy": STRATEGY}

    def __init__(self, strategy: str = "mean") -> None:
        self.strategy = strategy

    @learns
    def fit(
        self, X: Rows, y: object = None, sample_weight: Column | None = None
    ) -> Self:
        """Learn the value for each column. `y` is ignored."""
        numbers, weights = self._learn_codings(X, sample_weight)
        levels = [j for j, coding in enumerate(self._codings) if coding.levels]
        fillers = typical(numbers, weights, self.strategy)
        fillers[levels] = typical(numbers[:, levels], weights, "mode")
        self._keep(fillers)
        return self


class ConstantImputer(OneValueImputer):
    """Fill each gap with a sentinel.

    Parameters
    ----------
    number : float
        The sentinel for numbers. That for times is this many days from the earliest
        in training.
    level : str
        The sentinel for the other columns.

    Examples
    --------
    >>> ConstantImputer().fit_transform([[1, None], [None, "a"]]).tolist()
    [[1.0, 'Unknown'], [-999.0, 'a']]
    """

    _settings = {"number": FINITE, "level": LEVEL}

    def __init__(self, number: float = -999, level: object = "Unknown") -> None:
        self.number = number
        self.level = level

    @learns
    def fit(
        self, X: Rows, y: object = None, sample_weight: Column | None = None
    ) -> Self:
        """Learn which sentinel each column takes. `y` is ignored."""
        self._learn_codings(X, sample_weight)
        fillers = np.full(self.n_features_in_, float(self.number))
        for j, coding in enumerate(self._codings):
            if coding.kind == "time":
                fillers[j] *= DAY
        self._keep(fillers, self.level)
        for j, coding in enumerate(self._codings):
            if isinstance(coding.origin, int):  # a sentinel is not counted from there
                self._codings[j] = Coding("level", levels=(self.number,))
                self._fillers[j], self.statistics_[j] = 0, self.number
        return self


class IndicatorImputer(OneValueImputer):
    """Fill the gaps and keep a record of where they were.

    Each column of numbers or times that had gaps in training gets a 0/1 column
    ``<name>_missing``, placed after the original columns.

    Parameters
    ----------
    strategy : {"mean", "median", "mode"}
        The value for numbers and times, or 0 if training observed none.
    level : str
        The level for gaps in the other columns.

    Examples
    --------
    >>> X = pd.DataFrame({"income": [20, None, 40], "pet": ["cat", "dog", None]})
    >>> IndicatorImputer().fit_transform(X)
       income      pet  income_missing
    0    20.0      cat               0
    1    30.0      dog               1
    2    40.0  Unknown               0
    """

    _settings = {"strategy": STRATEGY, "level": LEVEL}

    def __init__(self, strategy: str = "median", level: object = "Unknown") -> None:
        self.strategy = strategy
        self.level = level

    @learns
    def fit(
        self, X: Rows, y: object = None, sample_weight: Column | None = None
    ) -> Self:
        """Learn the value for each column, and which have gaps. `y` is ignored."""
        numbers, weights = self._learn_codings(X, sample_weight)
        gappy = np.flatnonzero(np.isnan(numbers).any(axis=0)).tolist()
        self._flagged = [j for j in gappy if self._codings[j].kind != "level"]
        self._indicators(self._names)  # refuses a clash before the fit ends
        self._keep(typical(numbers, weights, self.strategy), self.level)
        return self

    def _indicators(self, names: Any) -> dict[str, int]:
        names = names.tolist()
        added = {f"{names[j]}_missing": j for j in self._flagged}
        if taken := sorted(set(added).intersection(names)):
            raise ValueError(f"Rename the columns {taken}: indicators need the names.")
        return added

    def get_feature_names_out(self, input_features: Column | None = None) -> np.ndarray:
        """Return the names of the original columns, then those of the indicators."""
        names = super().get_feature_names_out(input_features)
        return np.array([*names, *self._indicators(names)], dtype=object)
