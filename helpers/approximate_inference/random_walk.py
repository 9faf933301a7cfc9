"""The Metropolis rule with a Gaussian proposal, for several chains side by side."""

from collections.abc import Iterator

import numpy as np

from helpers._input import Array
from helpers.approximate_inference._density import LogDensity


class Walkers:
    """The current point of each chain, and the log density there."""

    def __init__(
        self, log_density: LogDensity, points: Array, rng: np.random.Generator
    ) -> None:
        self.log_density, self.points, self.rng = log_density, points, rng
        self.heights = np.array([log_density(point) for point in points])

    def step(self, root: Array, size: Array | float = 1.0) -> Array:
        """Propose ``x + size * root @ noise`` in each chain, and say which accepted.

        The proposal is symmetric, so it is accepted with probability
        ``min(1, p(proposal) / p(x))``.
        """
        noise = self.rng.standard_normal(self.points.shape)
        proposals = self.points + size * noise @ root.T
        heights = np.array([self.log_density(point) for point in proposals])
        accept = np.log(self.rng.random(len(heights))) < heights - self.heights
        self.points = np.where(accept[:, None], proposals, self.points)
        self.heights = np.where(accept, heights, self.heights)
        return accept

    def walk(self, root: Array) -> Iterator[Array]:
        """Step for ever with one fixed proposal."""
        while True:
            self.step(root)
            yield self.points


def disperse(
    log_density: LogDensity, start: Array, chains: int, rng: np.random.Generator
) -> Array:
    """Starts on opposite sides of `start`, pulled in until they are in the support."""
    offsets = rng.uniform(-2, 2, size=(chains, len(start)))
    offsets[1::2] = -offsets[:-1:2]
    for offset in offsets:
        while offset.any() and log_density(start + offset) == -np.inf:
            offset /= 2
    return start + offsets
