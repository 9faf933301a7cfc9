"""Two safeguards that keep Newton's method going uphill."""

from collections.abc import Callable

import numpy as np

from helpers._input import Array


def positive_inverse(curvature: Array) -> Array:
    """The inverse of a curvature matrix, with every direction counted as curving down.

    For a positive definite matrix this is the ordinary inverse.
    """
    axes, sizes, _ = np.linalg.svd(curvature)
    return axes / np.maximum(sizes, 1e-14 * sizes[0] or 1.0) @ axes.T


def step_length(height_at: Callable[[float], float], height: float) -> float:
    """The first of 1, 1/2, 1/4, ... that climbs above `height`, or else 0."""
    for length in 0.5 ** np.arange(60):
        if height < height_at(length) < np.inf:
            return length
    return 0.0
