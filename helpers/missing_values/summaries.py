"""Summaries of the observed values in each column."""

import numpy as np

from helpers._input import Array


def observed_mean(X: Array) -> Array:
    """The mean of each column's observed values, or 0 if it has none."""
    return np.nansum(X, axis=0) / np.maximum((~np.isnan(X)).sum(axis=0), 1)


def observed_spread(X: Array) -> Array:
    """The standard deviation of each column's observed values, or 0 if it has none."""
    return np.sqrt(observed_mean((X - observed_mean(X)) ** 2))


def varies(mean: Array, spread: Array) -> np.ndarray:
    """Whether each column varies by more than rounding error."""
    return spread > 1e-12 * abs(mean)
