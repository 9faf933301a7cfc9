"""Linear regression: the score ``z = w'x + b`` is the prediction."""

from typing import Any

from sklearn.base import RegressorMixin

from helpers._input import Array
from helpers.linear_models._input import LinearModel, centred, check_penalty
from helpers.linear_models.least_squares import whiten


class LinearRegression(RegressorMixin, LinearModel):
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

    def __init__(self, l2: float = 0.0, fit_intercept: bool = True) -> None:
        self.l2 = l2
        self.fit_intercept = fit_intercept

    def _learn(self, X: Array, y: Array) -> None:
        check_penalty(self.l2, "l2")
        X, x_mean = centred(X, self.fit_intercept)
        y, y_mean = centred(y, self.fit_intercept)
        Z, _, B = whiten(X, self.l2, x_mean)
        self.coef_, self.rank_ = B @ (Z.T @ y), Z.shape[1]
        self.intercept_ = float(y_mean - x_mean @ self.coef_)

    def predict(self, X: Any) -> Array:
        """Return ``w'x + b`` for each row."""
        return self._rows(X) @ self.coef_ + self.intercept_
