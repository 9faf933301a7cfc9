"""The Laplace approximation: a Gaussian with the posterior's mode and curvature."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from helpers._input import SEED, Seed, checked, whole
from helpers._numerics.uphill import inverse_root, step_length
from helpers.approximate_inference._target import LogDensity, Names, Positive, Target
from helpers.approximate_inference.importance import judge_gaussian
from helpers.approximate_inference.results import LaplaceFit

MOST_STEPS, LEVEL = 200, 1e-3  # a point is level within this many sds of the mode
NO_PEAK = (
    "Newton's method found no smooth peak, so the mode is at a kink or an edge, or the "
    "posterior is improper, or the start lies in a valley between modes"
)


def laplace_approximation(
    log_density: LogDensity,
    start: ArrayLike,
    *,
    seed: Seed,
    positive: Positive = (),
    names: Names = None,
    draws: int = 10_000,
) -> LaplaceFit:
    """Approximate a density by the Gaussian that matches it at its mode.

    With m the mode, A minus the Hessian of the log density there, and d parameters::

        posterior    ~ Normal(m, A^-1)
        log evidence ~ log_density(m) + d / 2 * log(2 pi) - log(det(A)) / 2

    The evidence needs `log_density` to be log likelihood plus log prior, with all
    their constants. The arguments, and the checks of the fit, are those of `advi`.

    Examples
    --------
    >>> fit = laplace_approximation(lambda x: -((x[0] - 30) ** 2) / 8, [0], seed=0)
    >>> fit.mean.round(6), fit.covariance.round(6)
    (array([30.]), array([[4.]]))
    """
    rng = np.random.default_rng(checked(seed, "seed", SEED))
    checked(draws, "draws", whole(1))
    with np.errstate(all="ignore"):
        f = Target(log_density, start, positive, names)
        m, (height, gradient, A) = f.start, f.expansion(f.start)
        for _ in range(MOST_STEPS):  # Newton's method, with root @ root.T for A^-1
            root, least = inverse_root(A)
            distance = np.linalg.norm(gradient @ root)  # to the mode, in sds
            if distance < 1e-7:
                break
            step = root @ (gradient @ root)
            step *= step_length(f.probe, m, step)
            if not step.any():
                break
            try:
                (height, gradient, A), m = f.expansion(m + step), m + step
            except ValueError:  # the climb has run away, beyond what a float can hold
                break
        log_volume = len(m) / 2 * np.log(2 * np.pi) + np.linalg.slogdet(root)[1]
        fit = judge_gaussian(f, m, root, draws, rng)
    if not (distance < LEVEL and least > 1e-13):
        fit = replace(fit, problem=NO_PEAK)
    return LaplaceFit(**vars(fit), log_evidence=float(height + log_volume))._announced()
