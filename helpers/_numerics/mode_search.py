"""Look for a density's modes by climbing from far starts. It needs no gradient."""

from collections.abc import Callable

import numpy as np

from helpers._input import Array
from helpers._numerics.uphill import Height, widths_at

Gradient = Callable[[Array], Array]

REACHES = (4, 16, 64, 1000)  # how far the starts lie, in standard deviations
RADII = np.geomspace(2, 1000, 40)  # where each ray is probed, in the same units
LEAST_MASS = 0.01  # of the largest mode's, for another to matter
LEAST_DIP = 0.5  # in log density, for a valley to part two modes


def rival_modes(
    f: Height,
    points: Array,
    root: Array,
    rng: np.random.Generator,
    gradient: Gradient | None = None,
) -> list[tuple[Array, bool]]:
    """Each mode that matters, and whether `points` reach it. Empty if f has only one.

    ``root @ root.T`` is about the covariance of the mode in which the points lie.
    """
    centre, inverse = points.mean(axis=0), np.linalg.inv(root)
    known = (points - centre) @ inverse.T

    def height(u: Array) -> float:
        return f(centre + root @ u)

    def slope(u: Array) -> Array:
        if gradient is not None:
            return gradient(centre + root @ u) @ root
        h = 1e-6 * (1 + np.linalg.norm(u))
        rises = np.array([height(v) for v in u + h * np.eye(len(u))]) - height(u)
        return np.where(np.isfinite(rises), rises / h, 0)

    # Some starts go by the posterior's width, and some by the parameters' own size.
    noise = rng.standard_normal((len(REACHES) + 2, len(centre)))
    noise /= np.sqrt(np.mean(noise**2, axis=1, keepdims=True))
    own = np.array([[2], [10]]) * noise[-2:] * (1 + abs(centre)) @ inverse.T
    far = np.vstack([noise[:-2] * np.c_[list(REACHES)], own])
    home = climb(height, slope, known[0], None)
    axes = inverse.T[noise[0].argsort()[:4]]  # of four parameters at most, at random
    starts = [*far, *-far, -2 * inverse @ centre, *rises_along(height, axes)[:4]]
    peaks = distinct(height, home, [climb(height, slope, u, home) for u in starts])
    if len(peaks) == 1:
        return []
    masses = np.array([log_mass(height, u) for u in peaks])
    return [
        (centre + root @ u, not parted(height, u, nearest(known, u)))
        for u, mass in zip(peaks, masses)
        if mass >= masses.max() + np.log(LEAST_MASS)
    ]


def rises_along(f: Height, directions: Array) -> list[Array]:
    """The points, highest first, at which f crests again on rays out from 0."""
    crests = []
    for direction in [*directions, *-directions]:
        ray = np.outer(RADII, direction / np.linalg.norm(direction))
        rising = np.diff([f(u) for u in ray], append=-np.inf) > 0
        crests += list(ray[1:][rising[:-1] & ~rising[1:]])
    return sorted(crests, key=f, reverse=True)


def nearest(points: Array, u: Array) -> Array:
    return points[np.linalg.norm(points - u, axis=1).argmin()]


def climb(f: Height, gradient: Gradient, u: Array, home: Array | None) -> Array:
    """Where the BFGS method ends, which is `home` once it comes close."""
    while (height := f(u)) == -np.inf and home is not None:
        u = home + (u - home) / 4
        if np.linalg.norm(u - home) < 1e-3:
            return home
    inverse = axes = np.eye(len(u))
    moved = previous = np.zeros(len(u))
    for _ in range(80):
        away = np.inf if home is None else np.linalg.norm(u - home)
        if home is not None and away < 0.25:
            return home
        slope = gradient(u)
        if 0 < (bend := moved @ (previous - slope)) < np.inf:
            turn = axes - np.outer(moved, previous - slope) / bend
            inverse = turn @ inverse @ turn.T + np.outer(moved, moved) / bend
        step = inverse @ slope
        # A leap all the way home could pass over the mode that is sought.
        step *= min(1, 0.8 * away / np.linalg.norm(step))
        moved, new_height = uphill(f, u, step, height)
        if new_height < height + 1e-6:
            if inverse is axes:
                return u
            inverse, moved = axes, 0 * moved  # check the end with a fresh memory
        u, previous, height = u + moved, slope, new_height
    return u if home is None or height > f(home) else home


def uphill(f: Height, u: Array, step: Array, height: float) -> tuple[Array, float]:
    """The step, cut until it climbs, and the height that it reaches."""
    for t in 0.25 ** np.arange(12):
        if (new_height := f(u + t * step)) > height:
            return t * step, new_height
    return np.zeros(len(u)), height


def parted(f: Height, u: Array, v: Array) -> bool:
    """Whether a valley crosses the straight line between two points."""
    floor = min(f(u), f(v)) - LEAST_DIP
    return any(f(w) < floor for w in np.linspace(u, v, 18)[1:-1])


def distinct(f: Height, home: Array, ends: list[Array]) -> list[Array]:
    """The highest of the `ends` on each high hill, and on `home`'s, however low."""
    peaks: list[Array] = []
    for u in sorted(np.unique([home, *ends], axis=0), key=f, reverse=True):
        if not peaks or (u == home).all() or f(u) > f(peaks[0]) - 20 - 3 * len(u):
            peaks += [u] * all(parted(f, u, peak) for peak in peaks)
    return peaks


def log_mass(f: Height, peak: Array) -> float:
    """Laplace's estimate of a mode's mass, or at an edge its height times widths."""
    widths = widths_at(f, peak, 100.0)
    steps, height = np.diag(widths / 2), f(peak)
    drops = np.array(
        [[2 * height - f(peak + a + b) - f(peak - a - b) for b in steps] for a in steps]
    )
    curvature = 2 * drops - (drops.diagonal() + drops.diagonal()[:, None]) / 2
    bends = np.linalg.eigvalsh(curvature) if np.isfinite(drops).all() else np.ones(1)
    log_determinant = np.log(bends).sum() if bends.min() > 1e-9 else 0
    return height + np.log(widths).sum() - log_determinant / 2
