"""Input checks for the measures, the coder and the tree."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from helpers._input import Array, aligned, as_distribution, as_non_negative


def nats_per_unit(base: float) -> float:
    """``log(base)``, by which a natural logarithm is divided to change its base."""
    if not 1 < base < np.inf:
        raise ValueError(f"base must be a finite number above 1, not {base!r}")
    return float(np.log(base))


def as_probabilities(p: Any) -> Array:
    """Numbers from 0 to 1, which need not sum to anything."""
    array = as_non_negative(p, "p")
    if (array > 1).any():
        raise ValueError(f"p has a value above 1, {array.max():g}")
    return array


def two_distributions(p: Any, q: Any) -> tuple[Array, Array]:
    """Two distributions over the same values, in the same order."""
    first, second = as_distribution(p, "p"), as_distribution(aligned(p, q, "q"), "q")
    if len(first) != len(second):
        raise ValueError(f"p has {len(first)} values but q has {len(second)}")
    return first, second


def as_column(values: Any, name: str) -> Any:
    """One value for each row. A mapping is read as a Series, and a table is refused."""
    if getattr(values, "ndim", 1) != 1:
        raise ValueError(f"{name} must be one column, not of shape {values.shape}")
    return pd.Series(values) if isinstance(values, Mapping) else values


def as_table(X: Any, needed: Iterable[Any] = ()) -> pd.DataFrame:
    """A table whose columns have distinct names, which include those `needed`."""
    table = pd.DataFrame(X)
    if table.columns.empty:
        raise ValueError("X has no columns")
    if table.columns.has_duplicates:
        repeated = table.columns[table.columns.duplicated()].tolist()
        raise ValueError(f"X repeats the columns {repeated}")
    if absent := [name for name in needed if name not in table]:
        raise ValueError(f"X lacks the columns {absent}, which the tree asks about")
    return table


def as_labels(labels: Any, rows: Any) -> pd.Series:
    """One label for each of `rows`, matched by index if both have one."""
    labels = as_column(labels, "labels")
    if len(labels) != len(rows):
        raise ValueError(f"there are {len(rows)} rows but {len(labels)} labels")
    indexed = isinstance(rows, pd.Series | pd.DataFrame)
    if (
        indexed
        and isinstance(labels, pd.Series)
        and not labels.index.equals(rows.index)
    ):
        labels = aligned(rows, labels, "labels")
    labels = pd.Series(list(labels))
    if labels.empty:
        raise ValueError("there are no rows")
    if labels.isna().any():
        raise ValueError(f"the label of row {labels.isna().argmax()} is missing")
    return labels


def table_and_labels(X: Any, y: Any) -> tuple[pd.DataFrame, pd.Series]:
    """A table and its labels, with the rows of both numbered from 0."""
    table = as_table(X)
    labels = as_labels(y, table if isinstance(X, Mapping) else X)
    return table.reset_index(drop=True), labels


def joint_shares(feature: Any, labels: Any) -> Array:
    """The share of rows with each value (down) and label (across). A gap is a value."""
    feature = as_column(feature, "feature")
    columns, names = pd.factorize(as_labels(labels, feature))
    rows = pd.factorize(pd.Series(list(feature), dtype=object))[0]
    counts = np.zeros((rows.max() + 2, len(names)))
    np.add.at(counts, (rows, columns), 1)  # a gap has the code -1: the last row
    return counts[counts.any(axis=1)] / len(rows)


def symbol_weights(counts: Any) -> dict[Any, float]:
    """A mapping or Series of counts as a dict. A sequence is keyed by position."""
    weights = as_non_negative(counts, "counts")
    if weights.ndim != 1 or not weights.any():
        raise ValueError("counts needs one number for each symbol, not all of them 0")
    labelled = isinstance(counts, Mapping | pd.Series)
    symbols = list(counts.keys() if labelled else range(len(weights)))
    if len(set(symbols)) < len(symbols):
        raise ValueError("counts lists a symbol more than once")
    return dict(zip(symbols, weights))


def require_prefix_code(code: Mapping[Any, str]) -> None:
    """Refuse a code that could be read in two ways."""
    words = sorted(code.values())
    if not all(word and set(word) <= {"0", "1"} for word in words):
        raise ValueError("each codeword must be a non-empty string of 0s and 1s")
    for word, following in zip(words, words[1:]):
        if following.startswith(word):
            raise ValueError(f"not a prefix code: {following} begins with {word}")
