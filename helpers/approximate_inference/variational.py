"""Automatic differentiation variational inference."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from helpers._input import FLAG, SEED, Array, Seed, checked, whole
from helpers._numerics.balanced_noise import balanced_noise
from helpers._numerics.elbo_steps import GaussianStep
from helpers._numerics.uphill import step_length, widths_at
from helpers.approximate_inference._progress import Progress, counted
from helpers.approximate_inference._target import LogDensity, Names, Positive, Target
from helpers.approximate_inference.importance import judge_gaussian
from helpers.approximate_inference.results import VariationalFit

BATCHES = (16, 512)  # a few values of e to get near the top, and many to finish
TOLERANCE = 0.01  # in standard deviations


def advi(
    log_density: LogDensity,
    start: ArrayLike,
    *,
    seed: Seed,
    positive: Positive = (),
    names: Names = None,
    full_rank: bool = True,
    draws: int = 10_000,
    max_steps: int = 200,
    progress: Progress = False,
) -> VariationalFit:
    """Fit the Gaussian ``w = m + L e``, with e standard normal, of highest ELBO.

    With f the log density, and g its gradient at w::

        ELBO          = E[f(w)] + sum of log L_jj + constant
        d ELBO / d m  = E[g]
        d ELBO / d L  = E[g e'] + diag(1 / L_jj)

    The averages are over one fixed, evenly spread batch of e, so the climb has no noise
    (deterministic ADVI). Its steps are preconditioned by the posterior's
    curvature, and it ends when they fall below 1% of a standard deviation.

    To count as converged, the Gaussian must also resemble the posterior. That is judged
    by importance sampling, with the same m and L, but with each of the d entries of e
    from Student's t with 3 + sqrt(d) degrees of freedom. The `pareto_k` of the ratios
    must be at most 0.7. They must then show each parameter, on its original scale, to
    have its mean right to a quarter of a standard deviation, and its standard deviation
    to 10%. Last, climbs from a dozen far starts must find no second mode, though a
    narrow one can escape them. The seed decides only the draws that are returned, and
    neither the fit nor the verdict.

    Parameters
    ----------
    log_density : function
        Takes a vector of parameters and returns a number. Write it with
        ``autograd.numpy``.
    start : array of shape (parameters,)
        On the original scale. A positive parameter given as 0 starts at 1.
    seed, positive, names, progress
        As for `metropolis_hastings`.
    full_rank : bool
        False asks for mean-field, in which L is diagonal. That is held to the same
        standard, so it has not converged if correlations leave it too narrow.
    draws : int
        How many to return.
    max_steps : int

    Examples
    --------
    >>> fit = advi(lambda x: -((x[0] - 30) ** 2) / 8, [0], seed=0)
    >>> fit.converged, fit.mean.round(3), fit.covariance.round(3)
    (True, array([30.]), array([[4.]]))
    """

    def elbo(m: Array, L: Array) -> float:  # e has a row for each draw
        return np.mean([f.probe(w) for w in m + e @ L.T]) + np.log(L.diagonal()).sum()

    def gradients(m: Array, L: Array) -> tuple[Array, Array]:
        g = np.array([f.value_and_gradient(w)[1] for w in m + e @ L.T])
        return g.mean(axis=0), g.T @ e / len(e) + np.diag(1 / L.diagonal())

    def elbo_after(t: float) -> float:
        return elbo(*step.after(t))

    rng = np.random.default_rng(checked(seed, "seed", SEED))
    checked(draws, "draws", whole(1))
    checked(max_steps, "max_steps", whole(1))
    checked(full_rank, "full_rank", FLAG)
    with np.errstate(all="ignore"):
        f = Target(log_density, start, positive, names)
        m, L = f.start, np.diag(widths_at(f.probe, f.start, 0.1))
        batches, elbos = [balanced_noise(n, len(m)) for n in BATCHES], []
        for _ in counted(range(max_steps), "climbing", progress):
            e = batches[0]
            step = GaussianStep(m, L, *gradients(m, L), full_rank)
            t = step_length(elbo_after, 0, 1) if step.size > TOLERANCE else 1
            m, L = step.after(t)
            elbos.append(elbo(m, L) + len(m) / 2 * np.log(2 * np.pi * np.e))
            if t * step.size <= TOLERANCE and not (batches := batches[1:]):
                break
        remedy = (
            "use a sampler" if full_rank else "try full rank, which has correlations"
        )
        fit = judge_gaussian(f, m, L, draws, rng, remedy)
    if batches:
        fit = replace(fit, problem=f"the Gaussian was still moving at step {max_steps}")
    return VariationalFit(**vars(fit), elbo=np.array(elbos))._announced()
