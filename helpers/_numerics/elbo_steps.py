"""Turn the ELBO's gradients into steps: preconditioning, batch sizes and stopping."""

from collections.abc import Iterator

import numpy as np

from helpers._input import Array
from helpers._numerics.balanced_noise import balanced_noise
from helpers._numerics.uphill import Height, positive_inverse, step_length

FIRST_BATCH, TRUSTED_BATCH, LARGEST_BATCH = 16, 256, 4096  # draws for one step
TOLERANCE = 0.04  # in standard deviations


class Ascent:
    """The step control for a Gaussian ``m + L @ noise``, with L lower triangular.

    `implied_sd` is the posterior's standard deviation, to judge by its curvature.
    """

    def __init__(self, f: Height, parameters: int, full_rank: bool) -> None:
        self.f, self.full_rank = f, full_rank
        self.implied_sd = np.ones(parameters)
        self.pace, self.distance, self.settled = 1.0, np.inf, False
        self.failures = 0  # large batches that still asked for a change
        self.elbo: list[float] = []

    @property
    def too_noisy(self) -> bool:
        """Whether large batches have failed so often that more steps would not help."""
        return self.failures >= 5

    def batches(self, max_steps: int, rng: np.random.Generator) -> Iterator[Array]:
        """Ever larger batches of noise, until two in a row ask for little change."""
        size, passes = FIRST_BATCH, 0
        while len(self.elbo) < max_steps and not (self.too_noisy or self.settled):
            previous = self.distance
            yield balanced_noise(size, len(self.implied_sd), rng)
            near = self.distance < TOLERANCE
            passes = passes + 1 if near and size >= TRUSTED_BATCH else 0
            hopeless = size >= LARGEST_BATCH / 8 and self.distance > 0.5
            self.failures += hopeless or (size == LARGEST_BATCH and not near)
            self.settled = passes == 2
            if near:
                size = max(size, TRUSTED_BATCH)
            elif self.distance > 0.7 * previous and (
                self.distance < 0.5 or self.elbo[-1] < self.elbo[-2]
            ):  # Noise has stalled the climb: draw more, and average by stepping short.
                size, self.pace = min(2 * size, LARGEST_BATCH), 0.7

    def preconditioned(
        self, m: Array, L: Array, by_m: Array, by_L: Array, noise: Array, elbo: float
    ) -> tuple[Array, Array]:
        """The steps in m and L for these gradients, cut until they raise the ELBO.

        In the Gaussian's own units, ``C = -L' E[g noise']`` is the average curvature
        of -f. Dividing the gradient in m by C frees it of the posterior's scale and
        tilt. The gradient in L is I - C, and the stretch ``C^(-1/2)`` would bring it
        to 0. Mean-field stretches only along the axes.
        """
        self.elbo.append(elbo)
        slope, C = L.T @ by_m, L.T @ (np.diag(1 / L.diagonal()) - by_L)
        inverse = positive_inverse(C)
        shift = L @ inverse @ slope
        if self.full_rank:
            bends, axes = np.linalg.eigh((C + C.T) / 2)
        else:
            bends, axes = C.diagonal(), np.eye(len(m))
        # Change a width tenfold at most, and widen nothing while on a steep slope.
        steep = np.linalg.norm(slope) > 10
        log_stretch = -np.log(bends.clip(1 if steep else 0.01, 100)) / 2

        def stretched(t: float) -> Array:
            return L @ (axes * np.exp(t * log_stretch) @ axes.T)

        def elbo_at(t: float) -> float:
            heights = [self.f(w) for w in m + t * shift + noise @ stretched(t).T]
            return np.mean(heights) + np.log(L.diagonal()).sum() + t * log_stretch.sum()

        self.implied_sd = np.sqrt(np.diag(L @ inverse @ L.T))
        growth = np.linalg.norm(stretched(1), axis=1) / np.linalg.norm(L, axis=1)
        self.distance = max(
            np.abs(shift / self.implied_sd).max(),
            np.abs(np.log(growth)).max(),
            np.sqrt(np.mean(log_stretch**2)),
        )
        t = 1.0
        if self.distance >= 1e-4:  # a smaller gain would be lost in rounding
            least = min(0.01 / abs(np.append(inverse @ slope, log_stretch)).max(), 0.1)
            t = self.pace * step_length(lambda t: elbo_at(self.pace * t), elbo, least)
        triangle = np.linalg.qr(stretched(t).T).R.T  # the same covariance
        return t * shift, triangle * np.sign(triangle.diagonal()) - L
