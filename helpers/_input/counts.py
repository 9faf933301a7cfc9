"""Tables of counts, with the values along their last axis."""

from typing import Any

import numpy as np
import pandas as pd

from helpers._input.distributions import aligned, as_distribution, as_non_negative


def as_counts(counts: Any) -> np.ndarray:
    """`counts` as an array with the values along its last axis."""
    values = as_non_negative(counts, "counts")
    if values.ndim == 0:
        raise ValueError("counts needs one count for each value, not a single number.")
    return values


def as_prior(prior: Any, counts: Any) -> np.ndarray:
    """`prior` as a distribution over the values of `counts`, in their order."""
    first = counts[0] if isinstance(counts, list | tuple) and counts else counts
    by_value = first.T if isinstance(first, pd.DataFrame) else first
    prior = as_distribution(aligned(by_value, prior, "prior"), "prior")
    if len(prior) != (D := as_counts(counts).shape[-1]):
        raise ValueError(f"prior has {len(prior)} values but counts has {D}.")
    return prior


def checked_total(padded: np.ndarray, name: str) -> np.ndarray:
    """The sum of each row of `padded`, which must be safe to divide by."""
    total = np.einsum("...j->...", padded)[..., None]  # quick in any memory order
    if not total.all():
        raise ValueError(f"The counts are all zero, which gives 0/0. Use {name} > 0.")
    if np.isinf(total).any():
        raise ValueError(f"The counts or {name} are too large: their sum overflows.")
    return total
