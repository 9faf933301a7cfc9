"""Safeguards for climbing a log density, whatever the units of its parameters."""

from collections.abc import Callable

import numpy as np

from helpers._input import Array

Height = Callable[[Array], float]


def positive_inverse(curvature: Array) -> Array:
    """The inverse of a curvature matrix, with every direction counted as curving down.

    For a positive definite matrix this is the ordinary inverse.
    """
    axes, sizes, _ = np.linalg.svd(curvature)
    return axes / np.maximum(sizes, 1e-14 * sizes[0] or 1.0) @ axes.T


def step_length(
    height_at: Callable[[float], float], height: float, least: float = 0.0
) -> float:
    """The first of 1, 1/2, 1/4, ... down to `least` that beats `height`, or else 0."""
    lengths = (t for t in 0.5 ** np.arange(60) if t >= least)
    return next((t for t in lengths if height_at(t) > height), 0.0)


def units_of(curvature: Array) -> Array:
    """What to divide the curvature by to free it of the parameters' units."""
    scales = np.sqrt(np.abs(curvature.diagonal()))
    scales[scales == 0] = 1
    return np.outer(scales, scales)


def damped_newton_step(
    f: Height, z: Array, height: float, gradient: Array, curvature: Array
) -> tuple[Array, float]:
    """``curvature^-1 gradient``, cut until it climbs, and its full length in sds."""
    units = units_of(curvature)
    step = positive_inverse(curvature / units) / units @ gradient
    distance = float(np.sqrt(abs(gradient @ step)))
    if distance < 1e-7:
        return 0 * step, distance
    return step_length(lambda t: f(z + t * step), height) * step, distance


def inverse_root(curvature: Array) -> tuple[Array, float]:
    """R with ``R R' = |curvature|^-1``, and the least curvature, free of units."""
    units = units_of(curvature)
    bends, axes = np.linalg.eigh(curvature / units)
    return axes / np.sqrt(np.outer(units.diagonal(), abs(bends).clip(1e-14))), bends[0]


def widths_at(f: Height, z: Array, most: float) -> Array:
    """How far one can go along each axis, up to `most`, before f bends by 1."""
    height, widths = f(z), np.full(len(z), most)
    for j, axis in enumerate(np.eye(len(z))):
        for _ in range(200):
            low, high = sorted(f(z + s * widths[j] * axis) - height for s in (-1, 1))
            # At an edge of the support there is only one side to go by.
            if abs(high + low if low > -np.inf else high) <= 1 + 1e-12 * abs(height):
                break
            widths[j] /= 2
    return widths
