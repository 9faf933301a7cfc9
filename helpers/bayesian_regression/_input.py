"""Input handling for a linear model that also learns in batches."""

from copy import copy
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.exceptions import NotFittedError

from helpers._input import Array
from helpers.bayesian_regression.summary import Summary, absorb, empty_summary
from helpers.linear_models._input import LinearModel, read_rows, read_training

ONE_ROW = "1 sample cannot fix both the intercept and the noise: give noise_variance."


class BatchModel(LinearModel):
    """Checks and summarises the rows for a subclass, which supplies `_solve`."""

    prior_precision: float | None
    noise_variance: float | None
    _summary: Summary

    def partial_fit(self, X: Any, y: Any) -> Self:
        """Add a batch of rows. The result is that of one `fit` to all rows so far."""
        draft = copy(self)
        if hasattr(self, "_summary"):
            if self.fit_intercept != self._summary.intercept:
                raise ValueError("fit_intercept cannot change between batches.")
            read_rows(self, X, reset=False)
            draft._update(self._summary, *read_training(copy(self), X, y))
        else:
            draft._update(None, *read_training(draft, X, y))
        self.__dict__ = draft.__dict__
        return self

    def _learn(self, X: Array, y: Array) -> None:
        self._update(None, X, y)
        if self._too_few_rows():
            raise ValueError(ONE_ROW)

    def _update(self, summary: Summary | None, X: Array, y: Array) -> None:
        if not isinstance(self.fit_intercept, bool | np.bool_):
            raise ValueError("fit_intercept must be True or False.")
        precision = read_positive(self.prior_precision, "prior_precision")
        noise = read_positive(self.noise_variance, "noise_variance")
        try:
            with np.errstate(all="raise", under="ignore"):
                summary = summary or empty_summary(X, y, bool(self.fit_intercept))
                self._summary = absorb(summary, X, y)
                if not self._too_few_rows():
                    self._solve(self._summary, precision, noise)
        except FloatingPointError:
            raise ValueError(
                "A variance is too large or too small for a float: rescale X or y."
            ) from None

    def _solve(
        self, summary: Summary, precision: float | None, noise: float | None
    ) -> None:
        """Set the fitted attributes."""
        raise NotImplementedError

    def _too_few_rows(self) -> bool:
        rows, intercept = self._summary.rows, self._summary.intercept
        return self.noise_variance is None and intercept and rows == 1

    def __sklearn_is_fitted__(self) -> bool:
        if hasattr(self, "_summary") and not hasattr(self, "coef_"):
            raise NotFittedError(ONE_ROW)
        return hasattr(self, "coef_")


def read_positive(value: Any, name: str) -> float | None:
    """Return None, or a finite number above 0."""
    if value is None:
        return None
    if not (isinstance(value, Real) and 0 < float(value) < np.inf):
        raise ValueError(f"{name} must be None or finite and positive, not {value!r}.")
    return float(value)


def check_count(n: Any) -> None:
    """Refuse a number of draws that is not a whole number, 0 or more."""
    if not (isinstance(n, Integral) and int(n) >= 0):
        raise ValueError(f"n must be a whole number, 0 or more, not {n!r}.")
