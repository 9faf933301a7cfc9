"""Learn the size and the shape of a random walk's proposal during warm-up."""

import numpy as np

from helpers._input import Array

# Many short windows find the posterior, and a few long ones measure its shape.
WINDOWS = np.array([1] * 24 + [2, 4, 6])


class Proposal:
    """Gaussian jumps of ``sizes * root @ noise``, which are fixed after `warmup` steps.

    Within a window, a chain's jumps lengthen when it accepts and shorten when not.
    After each window they take the shape of the paths just walked. They lengthen where
    the chains drifted freely, and so learn a narrow ridge in stages.
    """

    def __init__(self, widths: Array, warmup: int) -> None:
        self.root, self.sizes = np.diag(widths), np.ones((1, 1))
        ends = np.unique(warmup * WINDOWS.cumsum() // WINDOWS.sum())
        self.windows = [n for n in np.diff(ends, prepend=0) if n]
        self.path: list[Array] = []

    def jumps(self, noise: Array) -> Array:
        """A jump for each row of standard normal noise."""
        return self.sizes * noise @ self.root.T

    def tune(self, points: Array, accepted: np.ndarray) -> None:
        """Learn from one step of every chain, unless the warm-up is over."""
        if not self.windows:
            return
        self.path.append(points)
        best = 0.234 + 0.2 / len(self.root)  # near the best acceptance for a Gaussian
        change = (accepted[:, None] - best) / len(self.path) ** 0.6
        self.sizes = self.sizes * np.exp(change)
        if len(self.path) == self.windows[0]:
            self.root = reshaped(self.root, np.array(self.path))
            self.path, self.windows = [], self.windows[1:]
            if not self.windows:
                self.sizes = np.median(self.sizes, keepdims=True)


def reshaped(root: Array, path: Array) -> Array:
    """Give `root` the shape of the covariance within the chains, at the same volume."""
    deviations = (path - path.mean(axis=0)).reshape(-1, len(root))
    whitened = np.linalg.solve(root, deviations.T)
    spreads, axes = np.linalg.eigh(whitened @ whitened.T)
    if not 0 < spreads[-1] < np.inf:
        return root
    # A short path misses some directions by chance, and they must not collapse.
    spreads = spreads + 0.1 * np.median(spreads) + 1e-6 * spreads[-1]
    return root @ axes * np.sqrt(spreads / np.exp(np.log(spreads).mean()))
