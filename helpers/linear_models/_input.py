"""Input handling for any model that is linear in its columns."""

from copy import copy
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, is_classifier
from sklearn.utils import get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from helpers._input import Array, aligned, as_floats


class LinearModel(BaseEstimator):
    """Checks the input of a subclass, which supplies `_learn` and calls `_rows`."""

    fit_intercept: bool

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from the rows X and targets y. An error leaves the model as it was."""
        if not isinstance(self.fit_intercept, bool | np.bool_):
            raise ValueError("fit_intercept must be True or False.")
        draft = copy(self)
        draft._learn(*read_training(draft, X, y))
        self.__dict__ = draft.__dict__
        return self

    def _learn(self, X: Any, y: np.ndarray) -> None:
        """Set the fitted attributes from checked input."""
        raise NotImplementedError

    def _rows(self, X: Any) -> Any:
        """Check rows that are about to be scored."""
        check_is_fitted(self)
        return read_rows(self, X, reset=False)


def check_penalty(value: Any, name: str) -> None:
    """Refuse a penalty that is not a finite number, 0 or more."""
    if not (isinstance(value, Real) and 0 <= float(value) < np.inf):
        raise ValueError(f"{name} must be finite and not negative, but is {value!r}.")


def read_training(model: Any, X: Any, y: Any) -> tuple[Any, np.ndarray]:
    """Return X and y checked, and record the columns of X on the model."""
    X, y = read_rows(model, X, reset=True), column_or_1d(_with_nan(y), warn=True)
    check_consistent_length(X, y)
    y = y if is_classifier(model) else y.astype(float)
    if pd.isna(y).any() or (y.dtype.kind == "f" and np.isinf(y).any()):
        raise ValueError("y has a missing value (NaN) or infinity.")
    if is_classifier(model):
        check_classification_targets(y)
    return X, y


def read_rows(model: Any, X: Any, reset: bool) -> Any:
    """Return X as finite floats. Unless `reset`, it must have the fitted columns."""
    names = X.columns.tolist() if isinstance(X, pd.DataFrame) else None
    for name, dtype in X.dtypes.items() if names else []:
        if dtype.kind not in "biuf":
            try:
                _with_nan(X[name].to_numpy(dtype=object)).astype(float)
            except (TypeError, ValueError) as error:
                raise ValueError(f"Column {name!r} is not numeric: {error}") from None
    X = validate_data(
        model,
        _with_nan(X),
        reset=reset,
        dtype=np.float64,
        accept_sparse="csr" if get_tags(model).input_tags.sparse else False,
        ensure_all_finite=False,
    )
    if reset:
        model._columns = names
    elif names and model._columns and names != model._columns:  # names such as 0, 1
        raise ValueError("X must have the columns of the fit, in the same order.")
    if not np.isfinite(X.data if sparse.issparse(X) else X).all():
        entries = sparse.coo_array(X)
        k = np.isfinite(entries.data).argmin()
        cause = "a missing value (NaN)" if np.isnan(entries.data[k]) else "infinity"
        name = (names or range(X.shape[1]))[entries.col[k]]
        raise ValueError(f"X has {cause} in column {name!r}, row {entries.row[k]}.")
    return sparse.csr_array(X) if sparse.issparse(X) else X


def centred(values: Any, fit_intercept: bool = True) -> tuple[Any, Array]:
    """Return the columns less their means, and the means (0 with no intercept).

    A sparse column that has zeros is left as it is, so that it stays sparse.
    """
    if not fit_intercept:
        return values, np.zeros(values.shape[1:])
    if sparse.issparse(values):
        n = values.shape[0]
        mean = values.mean(axis=0) * ((values != 0).sum(axis=0) == n)
        return values - sparse.kron(np.ones((n, 1)), mean[None], format="csr"), mean
    shifted = values - values[0]  # exact for a constant column or a distant origin
    return shifted - shifted.mean(axis=0), values[0] + shifted.mean(axis=0)


def _with_nan(values: Any) -> Any:
    """Write None, ``pd.NA`` and masked entries as NaN."""
    if isinstance(values, pd.DataFrame):
        boxed = any(dtype.kind == "O" for dtype in values.dtypes)
        return values.astype(object).where(values.notna(), np.nan) if boxed else values
    if np.ma.is_masked(values):
        return values.astype(object).filled(np.nan)
    if isinstance(values, list | pd.Series | np.ndarray) and np.any(pd.isna(values)):
        return np.where(pd.isna(values), np.nan, np.asarray(values, dtype=object))
    return values


def read_forecasts(y_true: Any, probability: Any) -> tuple[Array, Array]:
    """Return outcomes of 0 or 1, and one probability for each."""
    if isinstance(y_true, pd.Series) and isinstance(probability, pd.Series):
        same = y_true.index.equals(probability.index)
        probability = (
            probability if same else aligned(y_true, probability, "probability")
        )
    y, p = as_floats(y_true, "y_true"), as_floats(probability, "probability")
    if y.ndim != 1 or y.shape != p.shape:
        raise ValueError(
            f"Expected two equal vectors, not shapes {y.shape}, {p.shape}."
        )
    if not np.isin(y, [0, 1]).all():
        raise ValueError("y_true must hold only 0 and 1, or booleans.")
    if p.min() < 0 or p.max() > 1:
        raise ValueError("probability must lie between 0 and 1.")
    return y, p


def read_edges(bins: Any, p: Array) -> Array:
    """Return rising bin edges that cover the probabilities p."""
    if isinstance(bins, Integral) and int(bins) > 0:
        return np.arange(int(bins) + 1) / int(bins)
    edges = as_floats(bins, "bins")
    if edges.ndim != 1 or len(edges) < 2 or (np.diff(edges) < 0).any():
        raise ValueError("bins must be a positive whole number, or rising edges.")
    if p.min() < edges[0] or p.max() > edges[-1]:
        raise ValueError("The edges in bins must cover every probability.")
    return edges
