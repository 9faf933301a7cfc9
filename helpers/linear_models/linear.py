"""Linear regression: the score ``z = w'x + b`` is the prediction."""

from typing import Self

from sklearn.base import BaseEstimator, RegressorMixin

from helpers._input import (
    FLAG,
    NON_NEGATIVE,
    Array,
    Column,
    Rows,
    Supervised,
    learns,
    read_numbers,
)
from helpers._numerics.least_squares import normal_equations
from helpers._numerics.row_summary import as_numbers, centre, summarise


class LinearRegression(Supervised, RegressorMixin, BaseEstimator):
    """Minimise ``(1/2) sum (y - w'x - b)^2 + (l2/2) |w|^2``.

    `coef_` is w and `intercept_` is b. `rank_` counts the columns that are
    independent beyond rounding error. If that is not all of them, many w fit equally
    well and the shortest is chosen, so copies of a column share its weight.

    Examples
    --------
    >>> model = LinearRegression().fit([[0, 0], [1, 1], [2, 2]], [1, 5, 9])
    >>> model.coef_.round(6), round(model.intercept_, 6), model.rank_
    (array([2., 2.]), 1.0, 1)
    """

    _settings = {"l2": NON_NEGATIVE, "fit_intercept": FLAG}

    def __init__(self, l2: float = 0.0, fit_intercept: bool = True) -> None:
        self.l2 = l2
        self.fit_intercept = fit_intercept

    @learns
    def fit(self, X: Rows, y: Column, sample_weight: Column | None = None) -> Self:
        """Solve the normal equations ``(Z'Z + l2 I) w = Z'y``, where Z is X centred.

        A row with a `sample_weight` of 3 counts as three rows.
        """
        rows = as_numbers(*self._training(X, y, sample_weight))
        data = centre(summarise(*rows, self.fit_intercept))
        Z, l2 = data.X, float(self.l2)
        solve, self.rank_ = normal_equations(data, l2)  # b -> (Z'Z + l2 I)^-1 b
        self.coef_ = w = solve(Z.T @ data.y)
        for _ in range(2):  # iterative refinement: solve for what rounding left over
            w += solve(Z.T @ (data.y - Z @ w) - l2 * w)
        self.intercept_ = float(data.mean[-1] - data.mean[:-1] @ w)
        return self

    def predict(self, X: Rows) -> Array:
        """Return ``w'x + b`` for each row."""
        return read_numbers(self._table(X)) @ self.coef_ + self.intercept_
