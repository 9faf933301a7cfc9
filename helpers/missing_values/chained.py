"""Chained equations: draw each column's gaps in turn, given the other columns."""

import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers._input import SEED, Array, Rows, Seed, one_of, whole
from helpers._input.imputer import Imputer, as_rows
from helpers._numerics.standard_columns import StandardColumns
from helpers.missing_values.box_cox import Unskewer
from helpers.missing_values.draws import Equation
from helpers.missing_values.joint import draw_gaps, joint_moments


class MICE(Imputer):
    """Multiple imputation by chained equations.

    Each step regresses one column on the others, draws a line as ``draw_regression``
    does, and redraws the column's gaps, as ``Equation`` in ``draws.py`` shows. Analyse
    each completion from ``draw``, and combine the results with ``pool``.

    The intervals are valid if the gaps are MAR and the imputation model is right. So X
    must hold every variable of the analysis, the outcome included, and also its squares
    and products, each as a column. Where gaps lie beyond the observed rows, nothing can
    check that model: "auto" widens its intervals, but what it matches is biased towards
    those rows. A group in which no one answered is filled like the others, with false
    confidence. Give a category as one column. A column with no observed value in
    training gets 0 or "Unknown".

    Parameters
    ----------
    imputations : int
        The number of independent chains, each of which gives one completion.
    sweeps : int
        The number of passes over the columns, which start from a joint Gaussian draw.
    seed : int or Generator
        The same seed and data give the same completions. On another machine they
        agree up to rounding, unless some columns of numbers are collinear, or nearly.
    method : {"auto", "matching", "gaussian"}
        How numbers are drawn. "gaussian" adds noise to the prediction. "matching"
        copies a row with a similar prediction, and so cannot reach beyond the rows
        observed. "auto" adds such a row's residual (local residual draws) on a Box-Cox
        scale, bends the line towards the training gaps (a penalised spline of
        propensity), and matches point masses. It keeps a column's steps and sign, and
        shares within 0 and 1, and passes the observed range only if some gap is far
        out. Categories and columns of two values are always matched, so give a rating
        scale as a category. With under ten observed rows (by weight) for each
        coefficient, no power or bend is tried, and values beside a point mass are only
        matched.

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

    def _learn(self, numbers: Array, weights: Array) -> None:
        """Keep a copy of the training rows, for the chains."""
        self._units = StandardColumns(numbers, weights, self._level_counts(weights))
        for part, levels in zip(self._units.parts, self._units.levels):
            if levels:  # the other levels imply the commonest
                self._units.spread[part][self._units.mean[part].argmax()] = 0
        self._rows, self._weights = numbers.copy(), as_rows(weights)
        Z = self._units.standardised(numbers)
        self._unskew = [Unskewer(z, weights) for z in Z.T]
        self.moments_ = joint_moments(Z, self._weights)
        self._key = int(np.random.default_rng(self.seed).integers(2**63))

    def draw(self, X: Rows) -> list[Any]:
        """Return a list of completed copies of X, one from each chain."""
        return list(self._completions(X))

    def transform(self, X: Rows) -> Any:
        """Return one completed copy of X: the first that ``draw`` gives."""
        return next(self._completions(X))

    def _chain(
        self, X: Array, equations: dict[int, Equation], rng: np.random.Generator
    ) -> Array:
        """One completion of X, by a sweep through the equations, again and again."""
        X, units = X.copy(), self._units
        Z = np.asfortranarray(draw_gaps(units.standardised(X), self.moments_, rng))
        unskewed = np.array([unskew(z) for unskew, z in zip(self._unskew, Z.T)]).T
        ends = np.c_[Z.min(axis=0), Z.max(axis=0)]  # or powers could feed each other
        scales = {}
        for j, rows, given in self._visits(np.isnan(X), list(equations)):
            own, equation, key = units.parts[j], equations[j], given.tobytes()
            if key not in scales:  # a chain keeps one scale for each regression
                scales[key] = equation.draw_scale(Z[:, given], unskewed[:, given], rng)
            form = Z if scales[key] is None else unskewed
            X[rows, j] = equation.draw(form[:, given], scales[key], rows, rng)
            Z[rows, own] = units.standardised(X.take(rows, axis=0))[:, own]
            for k in np.r_[own]:
                unskewed[rows, k] = self._unskew[k](Z[rows, k].clip(*ends[k]))
        return units.restored(X, Z)

    def _visits(self, gaps: np.ndarray, order: list[int]) -> list[tuple[Any, ...]]:
        """The column to draw at each step, in which rows, and given which predictors.

        Near copies that are blank together would hold each other in place. So rows that
        lack all the last columns are first drawn by the product rule, each column given
        the earlier ones. If that leaves no other gap, no sweep is needed.
        """

        def visit(columns: list[int]) -> tuple[Any, ...]:
            given = np.ones(len(self.moments_), dtype=bool)
            given[np.r_[*(self._units.parts[j] for j in columns)]] = False
            return columns[0], np.flatnonzero(gaps[:, columns].all(axis=1)), given

        first = [visit(order[k:]) for k in range(len(order))]
        sweep = [visit([j]) for j in order]
        if all(len(one[1]) == len(other[1]) for one, other in zip(first, sweep)):
            return first
        return [one for one in first if len(one[1])] + self.sweeps * sweep

    def _completions(self, X: Rows) -> Iterator[Any]:
        """New rows join the chains below the training rows, with a weight of 0."""
        table, new = self._encoded(X)
        rows, weights, units = new, self._weights, self._units
        if np.isnan(new).any() and not np.array_equal(new, self._rows, equal_nan=True):
            rows, weights = np.vstack([self._rows, new]), np.pad(weights, (0, len(new)))
        counts, equations = np.isnan(rows).sum(axis=0), {}
        for j in counts.argsort(kind="stable").tolist():  # the fewest gaps first
            if counts[j] and units.spread[units.parts[j]].any():
                method = "levels" if units.levels[j] else self.method
                equations[j] = Equation(rows[:, j], weights, method, table.describe(j))
        # The noise depends on the rows, or all that came singly would get the same.
        digits = np.nan_to_num(units.standardised(new)).round(6).astype("<f4") + 0
        rng = np.random.default_rng([self._key, zlib.crc32(digits.tobytes())])
        for _ in range(self.imputations):
            completed = self._chain(rows, equations, rng)
            yield self._decoded(X, table, completed[-len(new) :])
