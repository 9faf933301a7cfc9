"""What comes with each row of a table: its target or its class, and its weight."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import column_or_1d

from helpers._input.distributions import as_finite, as_non_negative
from helpers._input.levels import factorise
from helpers._input.numbers import read_column
from helpers._input.table import as_array
from helpers._input.types import Array


def require_paired(values: Any, name: str, rows: int, index: Any = None) -> None:
    """Values are paired with rows by position. This is the rule everywhere.

    Where two pandas indexes differ, position and label disagree, and that is refused.
    """
    if len(values) != rows:
        raise ValueError(f"There are {rows} rows, but {name} has {len(values)} values.")
    own = getattr(values, "index", None)
    indexed = isinstance(own, pd.Index) and isinstance(index, pd.Index)
    if indexed and not index.equals(own):
        reordered = set(index) == set(values.index)
        how = "the same index as the rows, but in another order"
        raise ValueError(
            f"{name} has {how if reordered else 'other labels than the rows'}. Pass "
            f"{name}.loc[X.index] to pair them by label, or {name}.to_numpy() to pair "
            "them by position."
        )


def beside(values: Any, name: str, rows: int, index: Any = None) -> np.ndarray:
    """One value for each row, as an array."""
    if values is None:
        raise ValueError(
            f"fit requires {name} to be passed, but the target {name} is None."
        )
    array = as_array(values)
    array = array if array.ndim == 1 else column_or_1d(array, warn=True)
    require_paired(values if hasattr(values, "iloc") else array, name, rows, index)
    return array


def read_weights(weights: Any, rows: int, index: Any = None) -> Array:
    """How many times each row counts."""
    weights = beside(weights, "sample_weight", rows, index)
    weights = as_non_negative(weights, "sample_weight")
    if not weights.any():
        raise ValueError("Every sample_weight is zero, so no row counts.")
    return weights


def read_targets(y: np.ndarray, name: str = "y") -> Array:
    """The outcomes of a regression, as finite floats."""
    return as_finite(read_column(y, name), name)


def read_classes(y: np.ndarray, name: str = "y") -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and the position among them of each label."""
    codes, labels = factorise(y)
    if codes.min() < 0:
        raise ValueError(f"{name} has a missing label (NaN) in row {codes.argmin()}.")
    labels = labels.astype(y.dtype) if y.dtype.kind in "iu" else labels
    classes, order = np.unique(as_classes(labels, name), return_inverse=True)
    return classes, order[codes]


def as_classes(labels: np.ndarray, name: str) -> np.ndarray:
    """Check that distinct labels are all strings or all whole numbers."""
    if labels.dtype.kind in "OUT":
        is_text = [isinstance(label, str) for label in labels]
        if all(is_text):
            return labels.astype(object)
        if any(is_text):
            raise ValueError(f"The labels in {name} mix strings with other types.")
        labels = np.array(labels.tolist())
    if labels.dtype.kind not in "biuf" or labels.ndim != 1:
        raise ValueError(f"Unknown label type in {name}: use strings or integers.")
    if np.isinf(labels).any():
        raise ValueError(f"Input {name} contains infinity, which is not a class.")
    if labels.dtype.kind == "f" and (labels % 1).any():
        raise ValueError(f"Unknown label type: {name} is continuous, not classes.")
    return labels
