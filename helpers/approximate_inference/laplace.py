"""The Laplace approximation: a Gaussian with the posterior's mode and curvature."""

from typing import Any

import numpy as np
from autograd import hessian

from helpers._input import Array
from helpers.approximate_inference._density import LogDensity
from helpers.approximate_inference._input import check_count, read_target
from helpers.approximate_inference.ascent import positive_inverse, step_length
from helpers.approximate_inference.results import LaplaceFit, warn_of
from helpers.approximate_inference.transform import Unconstrained

MOST_STEPS = 200
NO_MODE = (
    "Newton's method found no point of zero gradient, so the mode is at a kink or an "
    "edge, or there is none"
)


def laplace_approximation(
    log_density: LogDensity,
    start: Any,
    *,
    seed: int,
    positive: Any = (),
    draws: int = 10_000,
) -> LaplaceFit:
    """Approximate a density by the Gaussian that matches it at its mode.

    With m the mode, H minus the Hessian of the log density there, and d parameters::

        posterior    ~ Normal(m, H^-1)
        log evidence ~ log_density(m) + d / 2 * log(2 pi) - log(det(H)) / 2

    The evidence needs `log_density` to be log likelihood plus log prior, with all
    their constants. The arguments are those of `advi`.

    Returns
    -------
    LaplaceFit
        With ``mean``, ``covariance``, ``log_evidence``, ``draws``, ``evaluations`` and
        ``converged``. The first two describe the logarithm of a positive parameter.

    Examples
    --------
    >>> fit = laplace_approximation(lambda x: -((x[0] - 30) ** 2) / 8, [0], seed=0)
    >>> fit.mean.round(6), fit.covariance.round(6)
    (array([30.]), array([[4.]]))
    """
    check_count(draws, "draws", 1)
    with np.errstate(all="ignore"):
        target, z = read_target(log_density, start, positive)
        mode, found = find_mode(target, z)
        root = covariance_root(curvature_at(target, mode))
        log_volume = len(mode) / 2 * np.log(2 * np.pi) + np.log(root.diagonal()).sum()
        log_evidence = np.asarray(target(mode) + log_volume).item()
    noise = np.random.default_rng(seed).standard_normal((draws, len(mode)))
    problem = None if found else NO_MODE
    warn_of(problem)
    return LaplaceFit(
        draws=target.parameters(mode + noise @ root.T),
        evaluations=target.density.evaluations,
        problem=problem,
        mean=mode,
        covariance=root @ root.T,
        log_evidence=log_evidence,
    )


def find_mode(target: Unconstrained, z: Array) -> tuple[Array, bool]:
    """Climb by Newton's method. Return the last point, and whether it is level."""
    for _ in range(MOST_STEPS):
        step, distance = newton_step(target, z)
        if not step.any():
            break
        z = z + step
    return z, distance < 1e-3


def newton_step(target: Unconstrained, z: Array) -> tuple[Array, float]:
    """A step uphill, and the distance left to the mode in standard deviations."""
    height, gradient = target.value_and_gradient(z)
    curvature = curvature_at(target, z)
    units = units_of(curvature)
    step = positive_inverse(curvature / units) / units @ gradient
    distance = float(np.sqrt(abs(gradient @ step)))
    if distance < 1e-7:
        return 0 * step, distance
    return step_length(lambda t: target(z + t * step), height) * step, distance


def curvature_at(target: Unconstrained, z: Array) -> Array:
    """Minus the Hessian of the log density."""
    # The zero term stops autograd from warning when the log density is linear.
    curvature = -hessian(lambda x: target(x) + 0 * (x @ x))(z).reshape(len(z), len(z))
    if not np.isfinite(curvature).all():
        target.density.refuse(target.parameters(z))
    return curvature


def units_of(curvature: Array) -> Array:
    """What to divide the curvature by to free it of the parameters' units."""
    scales = np.sqrt(np.abs(curvature.diagonal()))
    scales[scales == 0] = 1
    return np.outer(scales, scales)


def covariance_root(curvature: Array) -> Array:
    """A triangular R with ``R R' = curvature^-1``."""
    if np.linalg.eigvalsh(curvature / units_of(curvature)).min() < 1e-13:
        raise ValueError(
            "log_density does not curve down in every direction where the search "
            "ended, so no Gaussian matches it. Try another start, or advi."
        )
    return np.linalg.inv(np.linalg.cholesky(curvature)).T
