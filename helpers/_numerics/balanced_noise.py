"""Standard normal draws, balanced so that averages over them vary little."""

import numpy as np
from scipy.special import gammaincinv

from helpers._input import Array


def balanced_noise(n: int, parameters: int, rng: np.random.Generator) -> Array:
    """At least `n` rows, with a mean of exactly 0 and a covariance of exactly I.

    A standard normal vector is a random direction times a length with the chi
    distribution. The directions here are both ends of randomly rotated axes, and each
    set of axes takes its length from a different slice of that distribution. Averages
    of quadratics are then exact, and the bias of other averages vanishes as n grows.
    """
    sets = -(-n // (2 * parameters))
    axes, _ = np.linalg.qr(rng.standard_normal((sets, parameters, parameters)))
    squares = gammaincinv(parameters / 2, (np.arange(sets) + rng.random(sets)) / sets)
    lengths = np.sqrt(parameters * squares / squares.mean())
    half = (lengths[:, None, None] * axes.mT).reshape(-1, parameters)
    return np.concatenate([half, -half])
