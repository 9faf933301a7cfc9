"""The ELBO of a Gaussian ``z = mean + root @ noise``, and one step that raises it."""

from typing import NamedTuple

import numpy as np

from helpers._input import Array
from helpers.approximate_inference.ascent import positive_inverse, step_length
from helpers.approximate_inference.transform import Unconstrained


class Guess(NamedTuple):
    """The Gaussian with this mean and the covariance ``root @ root.T``."""

    mean: Array
    root: Array

    def points(self, noise: Array) -> Array:
        """The reparameterisation: a draw for each row of standard normal noise."""
        return self.mean + noise @ self.root.T

    def sd(self) -> Array:
        """The standard deviation of each parameter."""
        return np.linalg.norm(self.root, axis=1)

    def entropy(self) -> float:
        """``d / 2 * log(2 pi e) + log |det(root)|``."""
        constant = len(self.mean) / 2 * np.log(2 * np.pi * np.e)
        return constant + np.linalg.slogdet(self.root)[1]


def elbo(target: Unconstrained, q: Guess, noise: Array) -> float:
    """``E[log p(z)] + entropy``, with the expectation taken over `noise`."""
    return np.mean([target(z) for z in q.points(noise)]) + q.entropy()


def climb(
    target: Unconstrained, q: Guess, noise: Array, full_rank: bool, pace: float
) -> tuple[Guess, float, float]:
    """A better Gaussian, the ELBO of `q`, and the distance of `q` from the optimum.

    Write a nearby Gaussian as ``mean + root @ (shift + stretch @ noise)``, and let
    ``g = root' grad log p(z)``. The reparameterisation gradients are::

        d ELBO / d shift   = E[g]
        d ELBO / d stretch = I - C,   where C = -E[g noise']

    C is also the average curvature of ``-log p``. So Newton's shift is ``C^-1 E[g]``,
    and the stretch ``C^(-1/2)`` would bring C to I. Mean-field stretches only along
    the axes, which brings the diagonal of C to 1. The step goes at most a fraction
    `pace` of the way.
    """
    values, gradients = zip(*map(target.value_and_gradient, q.points(noise)))
    height = np.mean(values) + q.entropy()
    g = np.array(gradients) @ q.root
    slope, curvature = g.mean(axis=0), -g.T @ noise / len(noise)

    inverse = positive_inverse(curvature)
    shift = inverse @ slope
    if full_rank:
        bends, axes = np.linalg.eigh((curvature + curvature.T) / 2)
    else:
        bends, axes = curvature.diagonal(), np.eye(len(slope))
    # Change a width tenfold at most, and widen nothing while on a steep slope.
    steep = np.linalg.norm(slope) > 10
    log_stretch = -np.log(bends.clip(1 if steep else 0.01, 100)) / 2

    def moved(length: float) -> Guess:
        stretch = axes * np.exp(length * log_stretch) @ axes.T
        return Guess(q.mean + length * q.root @ shift, q.root @ stretch)

    posterior_sd = np.sqrt(np.diag(q.root @ inverse @ q.root.T))
    distance = max(
        np.abs(q.root @ shift / posterior_sd).max(),
        np.abs(np.log(moved(1).sd() / q.sd())).max(),
        np.sqrt(np.mean(log_stretch**2)),
    )
    if distance < 1e-4:  # a gain this small would be lost in rounding
        return moved(1), height, distance
    length = step_length(lambda t: elbo(target, moved(pace * t), noise), height)
    return moved(pace * length), height, distance
