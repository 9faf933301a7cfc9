"""Chained equations: draw each column's gaps in turn, given the other columns."""

import zlib
from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np

from helpers._input import SEED, Array, Column, Rows, Seed, learns, one_of, whole
from helpers._input.imputer import Imputer
from helpers._numerics.gap_patterns import Conditionals, solve_moments
from helpers._numerics.standard_columns import StandardColumns, without_rounding
from helpers.missing_values import matching
from helpers.missing_values.equations import (
    Equation,
    Known,
    choose_levels,
    draw_equation,
    draw_level_equations,
    draw_power_equation,
)
from helpers.missing_values.joint import joint_moments
from helpers.missing_values.visits import Visit, find_variables, plan_visits


class MICE(Imputer):
    """Multiple imputation by chained equations.

    Each step regresses one column on the others, and draws ``sigma^2`` and the
    coefficients as ``draw_regression`` does. A gap then gets its prediction plus
    Gaussian noise, or the value of a row with a similar prediction (predictive mean
    matching). Each chain starts from a joint draw of all the gaps in each row.

    Analyse each completion from ``draw`` and combine the results with ``pool``. For
    valid intervals, X must hold every variable of that analysis, the outcome included.
    A column with no observed value in training gets 0 or "Unknown".

    Parameters
    ----------
    imputations : int
        The number of independent chains, each of which gives one completion.
    sweeps : int
        The number of passes over the columns, if rows differ in which they lack.
    seed : int or Generator
        The same seed and data always give the same completions.
    method : {"auto", "matching", "gaussian"}
        Matching gives only observed values, so its intervals are too short if gaps
        lie beyond the donors' range. "auto" therefore matches only a column with few
        levels, a point mass, or a bound or skew that Gaussian noise would overstep.
        Any other gets noise, on a log or root scale if that fits better, and keeps its
        sign and its rounding. Categories and 0/1 columns are always matched.

    Examples
    --------
    >>> X = [[0, -3.9], [1, -2.2], [2, 0.3], [3, 1.9], [4, None]]
    >>> completions = MICE(imputations=200).fit(X).draw(X)
    >>> len(completions), round(np.median([Z[4, 1] for Z in completions]))
    (200, 4)
    >>> X = [[0, "cat"], [1, "cat"], [2, "dog"], [3, "dog"], [4, None]]
    >>> sorted({Z[4, 1] for Z in MICE().fit(X).draw(X)})
    ['cat', 'dog']
    """

    _settings = {
        "imputations": whole(1),
        "sweeps": whole(1),
        "seed": SEED,
        "method": one_of("auto", "matching", "gaussian"),
    }

    def __init__(
        self,
        imputations: int = 20,
        sweeps: int = 10,
        seed: Seed = 0,
        method: str = "auto",
    ) -> None:
        self.imputations = imputations
        self.sweeps = sweeps
        self.seed = seed
        self.method = method

    @learns
    def fit(
        self, X: Rows, y: object = None, sample_weight: Column | None = None
    ) -> Self:
        """Run the chains on the training rows. `y` is ignored."""
        self._study(*self._learn_codings(X, sample_weight))
        rng = np.random.default_rng(self.seed)
        self._key, self._sweeps = int(rng.integers(2**63)), self.sweeps
        visits, start = self._plan(self._Z, learning=True)
        self._chains = []
        for _ in range(self.imputations):
            Z = start(rng)
            for visit in visits:
                equations = self._equations(Z, visit, rng)  # sigma, and then beta
                self._redraw(Z, self._gaps, visit, equations)  # by noise or matching
            self._chains.append(Z[self._gaps])
        return self

    def draw(self, X: Rows) -> list[Any]:
        """Return a list of completed copies of X, one from each chain."""
        return list(self._completions(X))

    def transform(self, X: Rows) -> Any:
        """Return one completed copy of X: the first that ``draw`` gives."""
        return next(self._completions(X))

    def _completions(self, X: Rows) -> Iterator[Any]:
        table, numbers = self._encoded(X)
        for Z in self._drawn(self._units.standardised(numbers)):
            filled = self._units.restored(numbers, Z)
            for j, part in enumerate(self._units.parts):
                k, rows = part[0], np.isnan(numbers[:, j])
                if len(part) > 1 or k not in self._levels or not rows.any():
                    continue
                drawn, levels = filled[rows, j], self._levels[k]
                if self._methods[k] == "matching":
                    filled[rows, j] = without_rounding(drawn, levels)
                elif self._tidy:
                    bounded = k not in self._unbounded
                    filled[rows, j] = matching.made_possible(drawn, levels, bounded)
            yield self._decoded(X, table, filled)

    def _drawn(self, new: Array) -> Iterator[Array]:
        """Each chain's completion. Other rows than the fit's teach it nothing."""
        gaps = np.isnan(new)
        trained = np.array_equal(new, self._Z, equal_nan=True)
        visits, start = self._plan(new[:0] if trained else new, learning=False)
        # The noise depends on the rows, or all that came singly would get the same.
        digits = np.where(gaps, 0, new).astype("<f4")
        rng = np.random.default_rng([self._key, zlib.crc32(digits.tobytes())])
        for chain in self._chains:
            training = self._Z.copy()
            training[self._gaps] = chain
            Z, equations = training if trained else start(rng), {}
            for visit in visits:
                if visit[1:] not in equations:
                    equations[visit[1:]] = self._equations(training, visit, rng)
                self._redraw(Z, gaps, visit, equations[visit[1:]])
            yield Z

    def _equations(
        self, Z: Array, visit: Visit, rng: np.random.Generator
    ) -> list[Equation]:
        """Draw an equation for each column of a variable, from the training table Z."""
        j, x = visit.columns[0], np.array(visit.predictors)
        known = Known(Z, np.flatnonzero(~self._gaps[:, j]), self._weights)
        try:
            if len(visit.columns) > 1:
                return draw_level_equations(known, visit.columns, x, rng)
            if isinstance(method := self._methods.get(j), float):
                zero = -self._units.mean[j] / self._units.spread[j]
                return [draw_power_equation(known, j, x, zero, method, rng)]
            return [draw_equation(known, j, x, method == "matching", rng)]
        except ValueError as error:
            raise ValueError(f"In {self._described[j]}: {error}") from None

    def _redraw(
        self, Z: Array, gaps: np.ndarray, visit: Visit, equations: list[Equation]
    ) -> None:
        """Overwrite one variable's gaps with draws from its equations."""
        rows, columns = visit.rows, list(visit.columns)
        new, blank = Z.take(rows, axis=0), gaps.take(rows, axis=0)
        drawn = [equation(new, blank) for equation in equations]
        if len(columns) == 1:
            Z[rows, columns[0]] = drawn[0]
            return
        blank, exhaustive = blank[:, columns], visit.columns in self._exhaustive
        observed = ~blank & (new[:, columns] > 0)
        chosen = choose_levels(np.transpose(drawn) > 0, blank, observed, exhaustive)
        mean, spread = self._units.mean[columns], self._units.spread[columns]
        Z[rows[:, None], columns] = (chosen - mean) / spread

    def _plan(self, Z: Array, learning: bool) -> tuple[list[Visit], Callable]:
        """The visits to make, and a function that gives a chain its start."""
        visits, guess = plan_visits(
            np.isnan(Z), self._variables, self._sweeps, learning
        )
        if not guess:
            return visits, lambda rng: np.where(np.isnan(Z), 0, Z)
        conditionals = Conditionals(Z)
        return visits, lambda rng: conditionals.given(self.moments_, rng=rng)[0]

    def _study(self, numbers: Array, weights: Array | None) -> None:
        """Fit the joint Gaussian, and decide how each column is to be drawn."""
        counts = self._level_counts()
        self._units = units = StandardColumns(numbers, weights, counts)
        self._described = {j: name for name, p in zip(counts, units.parts) for j in p}
        wide, Z = units.widened(numbers), units.standardised(numbers)
        self._Z, self._gaps = Z, np.isnan(Z)
        self._weights = None if weights is None else weights.copy()
        self.moments_ = joint_moments(Z, weights)
        parts = [part[units.spread[part] > 0] for part in units.parts]
        variables = find_variables(wide, [part for part in parts if len(part)])
        self._variables = variables or [(0,)]
        self._exhaustive = {v for v in variables if 0 not in wide[:, v].sum(axis=1)}
        filled = Conditionals(Z).given(self.moments_)[0]
        self._tidy = self.method == "auto"
        coded = zip(units.parts, self._codings)
        self._unbounded = {p[0] for p, coding in coded if coding.origin is not None}
        self._levels = {
            j: np.unique(wide[~self._gaps[:, j], j]) for v in variables for j in v
        }
        self._methods = {j: self._method(j, filled) for j in self._levels}

    def _method(self, j: int, filled: Array) -> str | float:
        """How column j is drawn: "matching", "gaussian", or Gaussian at this power."""
        seen, x = ~self._gaps[:, j], np.delete(np.arange(filled.shape[1]), j)
        levels, values = self._levels[j], filled[seen, j]
        if np.array_equal(levels, [0, 1]):
            return "matching"
        if self.method != "auto":
            return self.method
        if matching.is_lumpy(values):
            return "matching"
        mean, spread = self._units.mean[j], self._units.spread[j]
        predictions = (filled[:, x] @ solve_moments(self.moments_, x, j)[0])[seen]
        if levels[0] > 1e-9 * spread and values**2 @ values > 0:
            sizes, predicted = values + mean / spread, predictions + mean / spread
            power = matching.best_power(sizes, predicted, filled[np.ix_(seen, x)])
            if power is not None:
                return power
        bounds = [-np.inf, np.inf] if j in self._unbounded else matching.limits(levels)
        low, high = (np.array(bounds) - mean) / spread
        strays = matching.would_stray(values, predictions, low, high)
        return "matching" if strays else "gaussian"
