"""Learn the size, the number and the scales of leapfrog steps during warm-up."""

import math

import numpy as np

from helpers._input import Array

# Short windows find the posterior, long ones measure it, and the last sets the step.
WINDOWS = np.array([1] * 8 + [2, 2, 4, 6, 10, 8])
MOST_STEPS, MOST_EARLY_STEPS = 100, 10  # in a typical path


class Tuning:
    """Steps of ``sizes * root @ momentum``, which are fixed after `warmup` paths.

    Each chain's steps grow while it accepts more than the `target` share of its paths,
    and shrink while it accepts less. After each window, `root` takes the shape of the
    posterior. A Gaussian is then a round bowl, and a quarter of a swing across it,
    which takes a time of pi / 2, ends at an independent draw.
    """

    def __init__(self, widths: Array, chains: int, warmup: int, target: float) -> None:
        self.root, self.target = np.diag(widths), target
        self.sizes, self.step = np.full((chains, 1), 0.5), 0.5
        self.time, self.steps_taken = np.pi / 2, 0
        ends = np.unique(warmup * WINDOWS.cumsum() // WINDOWS.sum())
        self.windows = [n for n in np.diff(ends, prepend=0) if n]
        self.seen: list[tuple[Array, Array, Array]] = []

    def next_path(self, rng: np.random.Generator) -> tuple[Array, int, Array]:
        """Each chain's step size, the number of steps, and the scales.

        The first two vary, since paths of one length might always end where they began.
        """
        most = MOST_EARLY_STEPS if len(self.windows) > 4 else MOST_STEPS
        typical = min(self.time / self.step, most)
        steps = math.ceil(typical * rng.uniform(0.5, 1.5))
        self.steps_taken += steps
        return self.sizes * rng.uniform(0.9, 1.1, self.sizes.shape), steps, self.root

    def learn(self, points: Array, gradients: Array, chances: Array) -> None:
        """Learn from one path of every chain, unless the warm-up is over."""
        if not self.windows:
            return
        self.seen.append((points, gradients, self.sizes))
        gain = 2 / len(self.seen) ** 0.5 / (1 + (len(self.windows) == 1))
        self.sizes = self.sizes * np.exp(gain * (chances[:, None] - self.target))
        self.step = float(np.sort(self.sizes, axis=None)[len(self.sizes) // 2])
        if len(self.seen) == self.windows[0]:
            path, slopes, sizes = map(np.array, zip(*self.seen))
            self.seen, self.windows = [], self.windows[1:]
            if self.windows:
                self.reshape(centred(path - path[0]), centred(slopes))  # 0 if stuck
            else:
                self.step = float(np.median(np.exp(np.log(sizes).mean(axis=0))))
                self.sizes = np.full_like(self.sizes, self.step)

    def reshape(self, points: Array, gradients: Array) -> None:
        """Choose the scales on which the points and their gradients vary alike.

        For a Gaussian of covariance S, the gradient is ``-inverse(S) (w - mean)``. So
        if the points have covariance C and the gradients G, then ``S G S = C``, however
        little of the Gaussian the chains have seen.
        """
        u, g = np.linalg.solve(self.root, points.T).T, gradients @ self.root
        scales = np.sqrt(u.std(axis=0) / g.std(axis=0))
        if not (np.isfinite(scales) & (scales > 0)).all():
            return
        self.root = (self.root * scales) @ balancing_root(u / scales, g * scales)
        # Heavy tails are wider than their gradients suggest, and need longer paths.
        widest = (points.std(axis=0) / np.linalg.norm(self.root, axis=1)).max()
        self.time = np.pi / 2 * (max(widest, 1) if len(self.windows) < 3 else 1)


def balancing_root(u: Array, g: Array) -> Array:
    """The square root of the S for which ``S G S = C``, with G = g'g and C = u'u."""
    n, d = u.shape
    spread = u.std(axis=0)
    # The ridge leaves alone any direction that the window did not explore.
    ridge = np.diag(spread**2 * d / 10 + 1e-10 * n * spread.max() ** 2)
    A, B = (np.linalg.cholesky(x.T @ x + ridge) for x in (g, u))
    axes, sizes, _ = np.linalg.svd(A.T @ B)  # of A'SA, whose square is A'CA
    axes, sizes, _ = np.linalg.svd(np.linalg.solve(A.T, axes) * np.sqrt(sizes))
    return axes * sizes @ axes.T


def centred(path: Array) -> Array:
    """Paths x chains x parameters as a table, less the mean of each chain."""
    return (path - path.mean(axis=0)).reshape(-1, path.shape[2])
