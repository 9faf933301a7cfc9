"""Lists of numbers and of probabilities, with or without labels."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from helpers._input.types import Array

SUM_TOLERANCE = 1e-6  # wide enough for float32 round-off, far below a typing slip


def labels_of(values: Any) -> pd.Index | None:
    """The labels of a mapping or Series, the row labels of a DataFrame, or None."""
    if isinstance(values, Mapping):
        return pd.Index(list(values))
    return values.index if isinstance(values, pd.Series | pd.DataFrame) else None


def aligned(reference: Any, other: Any, name: str) -> Any:
    """`other` in the order of `reference`'s labels, if both have labels."""
    wanted, found = labels_of(reference), labels_of(other)
    if wanted is None or found is None:
        return other
    if wanted.has_duplicates or found.has_duplicates:
        raise ValueError(f"{name} cannot be matched by label: a label is repeated")
    if set(wanted) != set(found):
        raise ValueError(
            f"{name} has the labels {found.tolist()}, but needs {wanted.tolist()}"
        )
    if isinstance(other, Mapping):
        return pd.Series([other[label] for label in wanted], index=wanted)
    return other.reindex(wanted)


def as_floats(values: Any, name: str) -> Array:
    """`values` as a non-empty array of floats with no gaps."""
    if isinstance(values, Mapping):
        values = list(values.values())
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only: {error}") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if np.isnan(array).any():
        raise ValueError(f"{name} has a missing value (NaN)")
    return array


def as_non_negative(values: Any, name: str) -> Array:
    """`values` as an array of finite floats, none below zero."""
    array = as_floats(values, name)
    if array.max() == np.inf:
        raise ValueError(f"{name} contains infinity")
    if array.min() < 0:
        raise ValueError(f"{name} has a negative value, {array.min():g}")
    return array


def as_distribution(values: Any, name: str) -> Array:
    """`values` as a vector of probabilities that sum to 1. Nothing is rescaled."""
    array = as_non_negative(values, name)
    if array.ndim != 1:
        raise ValueError(f"{name} must be one-dimensional, not of shape {array.shape}")
    if abs(array.sum() - 1) > SUM_TOLERANCE:
        raise ValueError(
            f"{name} is not a distribution: it sums to {array.sum():.8g}, not 1"
        )
    return array


def two_distributions(p: Any, q: Any) -> tuple[Array, Array]:
    """Two distributions over the same values, in the same order."""
    first = as_distribution(p, "p")
    second = first if q is p else as_distribution(aligned(p, q, "q"), "q")
    if len(first) != len(second):
        raise ValueError(f"p has {len(first)} values but q has {len(second)}")
    return first, second


def prior_and_likelihood(prior: Any, likelihood: Any) -> tuple[Array, Array]:
    """A prior, and a likelihood with one entry or one row for each of its causes."""
    weights = as_distribution(prior, "prior")
    rates = as_non_negative(aligned(prior, likelihood, "likelihood"), "likelihood")
    if rates.ndim not in (1, 2) or len(rates) != len(weights):
        raise ValueError(
            f"prior has {len(weights)} entries, so likelihood needs {len(weights)} "
            f"entries or rows, but its shape is {rates.shape}"
        )
    return weights, rates


def labelled_like(values: Array, *sources: Any) -> Array | pd.Series:
    """`values` under the labels of the first source that has any."""
    for source in sources:
        if (labels := labels_of(source)) is not None:
            return pd.Series(values, index=labels)
    return values
