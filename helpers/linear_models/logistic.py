"""Logistic regression: the score ``z = w'x + b`` is the log odds."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from helpers._input import (
    FLAG,
    NON_NEGATIVE,
    Array,
    Column,
    Rows,
    Supervised,
    learns,
    read_classes,
    read_numbers,
)
from helpers._numerics.row_summary import with_intercept
from helpers._numerics.separation import separable
from helpers.linear_models.newton import (
    Examples,
    downhill,
    first_guess,
    log_probabilities,
    newton_step,
)

MAX_STEPS = 200
TOLERANCE = 1e-11  # the share of the loss that is not worth another step


class LogisticRegression(Supervised, ClassifierMixin, BaseEstimator):
    """Minimise ``-sum log P(y | x) + (l2/2) |w|^2`` by Newton's method.

    Two classes have ``P(classes_[1] | x) = 1 / (1 + exp(-w'x - b))``, and `coef_` has
    one row. More classes have one row each, and P is the softmax of their scores.
    X may be sparse. Failure to converge is an error; `n_iter_` counts the steps.
    A column that others give to six digits, as with high powers, may count as a copy.

    Examples
    --------
    >>> model = LogisticRegression(l2=0).fit([[0], [0], [1], [1], [1]], [0, 1, 0, 1, 1])
    >>> model.predict_proba([[1]]).round(3)
    array([[0.333, 0.667]])
    """

    _settings = {"l2": NON_NEGATIVE, "fit_intercept": FLAG}
    _accepts = ("sparse",)

    def __init__(self, l2: float = 1.0, fit_intercept: bool = True) -> None:
        self.l2 = l2
        self.fit_intercept = fit_intercept

    @learns
    def fit(self, X: Rows, y: Column, sample_weight: Column | None = None) -> Self:
        """Repeat ``w <- w - A^-1 gradient`` until a step gains nothing.

        The gradient is ``X'(p - y) + l2 w``, and the Hessian A is
        ``X' p (1 - p) X + l2 I``. A row with a `sample_weight` of 3 counts as three.
        """
        data, origin = self._examples(X, y, sample_weight)
        point = first_guess(data)
        for count in range(1, MAX_STEPS + 1):
            step, gain = newton_step(data, point)
            if gain <= TOLERANCE * point.loss:
                self.coef_, b = np.hsplit(point.w - step, [self.n_features_in_])
                self.intercept_ = b.sum(axis=1) - self.coef_ @ origin
                self.n_iter_ = count
                return self
            point = downhill(data, point, step)  # to w - step, unless that overshoots
        raise RuntimeError("Newton's method did not converge. Raise l2.")

    def _examples(
        self, X: Rows, y: Column, sample_weight: Column | None
    ) -> tuple[Examples, Array]:
        """The rows, measured from an origin, provided that their loss has a minimum."""
        table, labels, weights = self._training(X, y, sample_weight)
        rows = read_numbers(table, keep_sparse=True).astype(float, copy=False)
        self.classes_, classes = read_classes(labels)
        if len(self.classes_) == 1:
            raise ValueError("y has only one class, but at least two are needed.")
        if self.l2 == 0 and separable(rows, classes, self.fit_intercept):
            raise ValueError(
                "The classes are separable, so there is no optimum: the loss keeps "
                "falling as the weights grow. Set l2>0."
            )
        rows, origin = with_intercept(rows, self.fit_intercept)
        l2 = np.where(np.arange(rows.shape[1]) < len(origin), float(self.l2), 0)
        counts = np.ones(len(classes)) if weights is None else weights
        return Examples(rows, classes, counts, l2), origin

    def decision_function(self, X: Rows) -> Array:
        """Return ``w'x + b``: the log odds of two classes, or else rows x classes."""
        rows = read_numbers(self._table(X), keep_sparse=True)
        z = self.coef_ @ rows.T + self.intercept_[:, None]
        return z[0] if len(self.classes_) == 2 else z.T

    def predict_log_proba(self, X: Rows) -> Array:
        """Return ``log P(c | x)``, as rows x classes."""
        z = self.decision_function(X)
        return log_probabilities(np.atleast_2d(z.T)).T

    def predict_proba(self, X: Rows) -> Array:
        """Return ``P(c | x)``, as rows x classes."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Rows) -> np.ndarray:
        """Return the most probable class of each row."""
        z = self.decision_function(X)
        return self.classes_[(z > 0).astype(int) if z.ndim == 1 else z.argmax(axis=1)]
