"""Columns read one at a time, each as what it holds."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from helpers._input.distributions import paired
from helpers._input.estimator import read_training
from helpers._input.levels import Levels, factorise, numbers_first, read_levels
from helpers._input.numbers import kind_of, read_quantity
from helpers._input.rows import require_paired
from helpers._input.types import Array


def numbers_or_levels(column: Any, name: str) -> Array | Levels:
    """A column of numbers as floats, and any other as levels, in their order."""
    if column.dtype.kind == "f" or kind_of(column) in ("number", "time"):
        if np.isinf(values := read_quantity(column, name)).any():
            raise ValueError(f"X has infinity in {name}. Mark a gap with NaN.")
        return values
    found = read_levels(column, name)
    levels = found.levels if found.declared else sorted(found.levels, key=numbers_first)
    return Levels(found.among(levels), levels, name)


def read_columns(
    X: Any, y: Any, weights: Any
) -> tuple[dict[Hashable, Array | Levels], np.ndarray, np.ndarray]:
    """Each column by its name, and each row's label and weight."""
    table, y, weights = read_training(X, y, weights)
    named = zip(table.names.tolist(), table.columns())
    columns = {name: numbers_or_levels(it, f"column {name!r}") for name, it in named}
    return columns, y, np.ones(len(y), int) if weights is None else weights


def as_column(values: Any, name: str) -> Any:
    """One value for each row, where a value may be a tuple. A table is refused."""
    if getattr(values, "ndim", 1) != 1:
        raise ValueError(f"{name} must be one column, not of shape {values.shape}")
    if isinstance(values, np.ndarray | pd.Series):
        return values
    if isinstance(values, Mapping):
        return pd.Series(values)
    return np.fromiter(values, dtype=object)


def joint_counts(feature: Any, labels: Any) -> np.ndarray:
    """The rows with each label (down) and each value (across). A gap is a value."""
    labels = paired(feature, labels, "labels")
    feature, labels = as_column(feature, "feature"), as_column(labels, "labels")
    require_paired(labels, "labels", len(feature), getattr(feature, "index", None))
    if len(feature) == 0:
        raise ValueError("there are no rows")
    (rows, values), (columns, names) = factorise(feature), factorise(labels)
    if columns.min() < 0:
        raise ValueError(f"the label of row {columns.argmin()} is missing")
    cells = (rows + 1) * len(names) + columns  # a gap has the code -1
    counts = np.bincount(cells, minlength=(len(values) + 1) * len(names))
    return counts.reshape(-1, len(names)).T
