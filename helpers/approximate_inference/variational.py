"""Automatic differentiation variational inference, from the start to the verdict."""

from typing import Any

import numpy as np

from helpers._input import Array
from helpers.approximate_inference._density import LogDensity
from helpers.approximate_inference._input import check_count, read_target
from helpers.approximate_inference._progress import Report, reporting
from helpers.approximate_inference.elbo import Guess, climb
from helpers.approximate_inference.noise import balanced_noise
from helpers.approximate_inference.results import VariationalFit, warn_of
from helpers.approximate_inference.transform import Unconstrained

FIRST_BATCH, TRUSTED_BATCH, LARGEST_BATCH = 16, 256, 4096  # draws for one step
TOLERANCE = 0.04  # in standard deviations


def advi(
    log_density: LogDensity,
    start: Any,
    *,
    seed: int,
    full_rank: bool = False,
    positive: Any = (),
    draws: int = 10_000,
    max_steps: int = 200,
    progress: bool | Report = False,
) -> VariationalFit:
    """Fit the Gaussian q that maximises ``ELBO = E_q[log p(z)] + entropy(q)``.

    Each step follows reparameterisation gradients, rescaled by the curvature. The run
    has converged when two successive large batches of fresh draws both ask to change
    every mean and standard deviation by under 4% of a standard deviation.

    Parameters
    ----------
    log_density : function
        Takes a vector of parameters and returns a number. Write it with
        ``autograd.numpy``.
    start : array of shape (parameters,)
        On the original scale. A positive parameter given as 0 starts at 1.
    seed : int
    full_rank : bool
        Whether q has a full covariance, or a diagonal one (mean-field).
    positive : sequence of int
        The indices of parameters whose logarithm q describes. The Jacobian is added.
    draws : int
        How many draws from q to return.
    max_steps : int
    progress : bool or function
        True shows a count of steps. A function is called with the stage and the count.

    Returns
    -------
    VariationalFit
        With ``draws`` on the original scale, the ``mean`` and ``covariance`` of q, the
        trace ``elbo``, ``evaluations`` and ``converged``.

    Examples
    --------
    >>> fit = advi(lambda x: -((x[0] - 30) ** 2) / 8, [0], seed=0)
    >>> fit.converged, fit.mean.round(3), fit.covariance.round(3)
    (True, array([30.]), array([[4.]]))
    """
    check_count(draws, "draws", 1)
    check_count(max_steps, "max_steps", 1)
    rng = np.random.default_rng(seed)
    with np.errstate(all="ignore"), reporting(progress) as report:
        target, z = read_target(log_density, start, positive)
        q = Guess(z, 0.1 * np.eye(len(z)))
        q, trace, problem = maximise(target, q, full_rank, max_steps, rng, report)
        points = target.parameters(q.points(rng.standard_normal((draws, len(z)))))
    warn_of(problem)
    return VariationalFit(
        draws=points,
        evaluations=target.density.evaluations,
        problem=problem,
        mean=q.mean,
        covariance=q.root @ q.root.T,
        elbo=trace,
    )


def maximise(
    target: Unconstrained,
    q: Guess,
    full_rank: bool,
    max_steps: int,
    rng: np.random.Generator,
    report: Report,
) -> tuple[Guess, Array, str | None]:
    """Climb with ever larger batches. Return q, the ELBO trace and any problem."""
    batch, pace, previous, passes, failures = FIRST_BATCH, 1.0, np.inf, 0, 0
    trace: list[float] = []
    while len(trace) < max_steps:
        noise = balanced_noise(batch, len(q.mean), rng)
        q, height, distance = climb(target, q, noise, full_rank, pace)
        trace.append(height)
        report("climbing", len(trace))
        passes = passes + 1 if distance < TOLERANCE and batch >= TRUSTED_BATCH else 0
        failures += batch == LARGEST_BATCH and passes == 0
        if passes == 2:
            return q, np.array(trace), None
        if failures == 5:
            return q, np.array(trace), "the gradient of the ELBO is too noisy to settle"
        if distance < TOLERANCE:
            batch = max(batch, TRUSTED_BATCH)
        elif distance > 0.7 * previous and (distance < 0.5 or height < trace[-2]):
            # Noise has stalled the climb: draw more, and average by stepping short.
            batch, pace = min(2 * batch, LARGEST_BATCH), 0.7
        previous = distance
    return q, np.array(trace), f"the Gaussian was still moving after {max_steps} steps"
