"""Learn the size and the shape of a random walk's proposal during warm-up."""

import numpy as np

from helpers._input import Array
from helpers.approximate_inference._progress import Report
from helpers.approximate_inference.random_walk import Walkers

# Many short windows find the posterior, and a few long ones measure its shape.
WINDOWS = np.array([1] * 24 + [2, 4, 6])


def adapt(walkers: Walkers, warmup: int, report: Report) -> Array:
    """Walk for `warmup` steps, and return a square root of the proposal's covariance.

    After each window the proposal takes the shape of the paths just walked. It
    lengthens where the chains drifted freely, and so learns a narrow ridge in stages.
    """
    chains, parameters = walkers.points.shape
    root, sizes = np.eye(parameters), np.ones((chains, 1))
    done = 0
    for end in np.unique(warmup * WINDOWS.cumsum() // WINDOWS.sum()):
        if end > done:
            paths, sizes = tune_sizes(walkers, root, sizes, end - done)
            root = reshape(root, paths)
            report("warm-up", done := int(end))
    return np.median(sizes) * root


def tune_sizes(
    walkers: Walkers, root: Array, sizes: Array, steps: int
) -> tuple[Array, Array]:
    """Walk, lengthening a chain's step when it accepts and shortening it when not."""
    target = 0.234 + 0.2 / len(root)  # near the best acceptance rate for a Gaussian
    paths = []
    for t in range(steps):
        accepted = walkers.step(root, sizes)
        sizes = sizes * np.exp((accepted[:, None] - target) / (t + 1) ** 0.6)
        paths.append(walkers.points)
    return np.stack(paths, axis=1), sizes


def reshape(root: Array, paths: Array) -> Array:
    """Give `root` the shape of the covariance within the paths, at the same volume."""
    deviations = (paths - paths.mean(axis=1, keepdims=True)).reshape(-1, len(root))
    whitened = np.linalg.solve(root, deviations.T)
    spreads, axes = np.linalg.eigh(whitened @ whitened.T)
    if not 0 < spreads[-1] < np.inf:
        return root
    # A short path misses some directions by chance, and they must not collapse.
    spreads = spreads + 0.1 * np.median(spreads) + 1e-6 * spreads[-1]
    return root @ axes * np.sqrt(spreads / np.exp(np.log(spreads).mean()))
