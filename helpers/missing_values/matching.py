"""Predictive mean matching: fill a gap with a value that a similar row really has."""

import numpy as np
from scipy.special import ndtr

from helpers._input import Array

DONORS = 5


def resample(
    rows: np.ndarray, weights: Array | None, rng: np.random.Generator
) -> np.ndarray:
    """A bootstrap sample of the donors, which are themselves only a sample."""
    if weights is None:
        return rows[rng.integers(len(rows), size=len(rows))]
    total = weights[rows].sum()
    size = int(np.clip(total, len(rows), 100 * len(rows)))
    return rows.repeat(rng.multinomial(size, weights[rows] / total))


def match(wanted: Array, offered: Array, rng: np.random.Generator) -> np.ndarray:
    """For each prediction wanted, pick one of the five offered around the nearest.

    `offered` is sorted. If more than five tie for nearest, all have the same chance.
    """
    order = wanted.argsort()  # a search is quicker in order
    wanted, picks = wanted[order], np.empty_like(order)
    above = offered.searchsorted(wanted).clip(max=len(offered) - 1)
    below = (above - 1).clip(min=0)
    is_below = wanted - offered[below] < offered[above] - wanted
    nearest = offered[np.where(is_below, below, above)]
    first, last = offered.searchsorted(nearest), offered.searchsorted(nearest, "right")
    width = np.maximum(last - first, min(DONORS, len(offered)))
    start = ((first + last - width) / 2).clip(0, len(offered) - width)
    picks[order] = start + width * rng.random(len(wanted))
    return picks


def is_restricted(rows: Array, j: int) -> bool:
    """Whether column j is whole, keeps to one side of a nearby zero, or repeats.

    A repeat counts only between rows that differ: a copied row shows nothing.
    """
    values = rows[:, j].copy()
    one_sided = values.min() >= 0 or values.max() <= 0
    if (one_sided and abs(values.mean()) < 5 * values.std()) or not (values % 1).any():
        return True
    order = values.argsort()
    ties = np.flatnonzero(np.diff(values[order]) == 0)
    return not np.array_equal(rows[order[ties]], rows[order[ties + 1]], equal_nan=True)


def would_stray(values: Array, predictions: Array) -> bool:
    """Whether Gaussian noise would take too many rows beyond the observed range.

    If the Gaussian is right, about one is expected to pass each end.
    """
    sigma = max((values - predictions).std(), 1e-9)
    beyond = [values.min() - predictions, predictions - values.max()]
    return bool(ndtr(np.array(beyond) / sigma).sum() > 6)
