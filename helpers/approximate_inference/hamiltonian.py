"""Hamiltonian Monte Carlo."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from helpers._input import SHARE, Array, Seed, checked, optional, whole
from helpers._numerics.leapfrog_tuning import Tuning
from helpers.approximate_inference._gradients import Gradients
from helpers.approximate_inference._progress import Progress
from helpers.approximate_inference._target import LogDensity, Names, Positive, Target
from helpers.approximate_inference.results import HamiltonianSamples
from helpers.approximate_inference.sampling import Run

DIVERGENCE = 1000  # a rise in energy that shows the leapfrog steps to have blown up
FEW_CHAINS, MANY_CHAINS = 4, 64


def hamiltonian_monte_carlo(
    log_density: LogDensity,
    start: ArrayLike,
    *,
    seed: Seed,
    positive: Positive = (),
    names: Names = None,
    draws: int | None = None,
    chains: int | None = None,
    warmup: int = 300,
    target_acceptance: float = 0.95,
    progress: Progress = False,
) -> HamiltonianSamples:
    """Sample from a density known up to a constant, by following its gradient.

    With f the log density and g its gradient, give the point w a standard normal
    momentum r, and take several leapfrog steps of size e::

        r = r + e / 2 * L' g(w)
        w = w + e * L r
        r = r + e / 2 * L' g(w)

    The steps nearly conserve the energy ``H = r'r / 2 - f(w)``, and the end of the path
    is accepted with probability ``min(1, exp(H at the start - H at the end))``. Warm-up
    learns e, the typical number of steps, and the scales L, for which ``L L'`` is about
    the posterior's covariance (and is the inverse of the mass matrix).

    A path whose energy rises by over 1,000, or that ends where f is not finite, is a
    divergence. The run has converged if there is none after warm-up, and it passes
    the checks of `metropolis_hastings`.

    Parameters
    ----------
    log_density : function
        Takes a vector of parameters and returns a number. Write it with
        ``autograd.numpy``. If it also takes a table with a row for each chain, and
        returns a number for each, the chains share one gradient call, which is faster:
        write ``w[..., 0]`` and ``sum(..., axis=-1)``. A column for each chain will also
        do. A table's answers are checked against a vector's after every path, and
        tables are given up if they ever differ.
    start, seed, positive, names, progress
        As for `metropolis_hastings`.
    draws : int, optional
        How many to return, from all the chains together. By default they make 4,000,
        and at least 500 each. They go on until they are as precise as those of
        `metropolis_hastings`, or a path has diverged, or they are ten times as long.
    chains : int, optional
        By default 64 if the density takes a table, but no more than leaves each chain
        1,000 of any `draws` that were asked for; and otherwise 4. Extra chains cost
        little unless the density has thousands of rows of data: then ask for 4.
    warmup : int
        The paths to discard from each chain.
    target_acceptance : float
        The share of paths that warm-up aims to have accepted (0.95, as in rstanarm).
        A higher one gives smaller, slower steps, and may cure a few divergences.

    Examples
    --------
    >>> def log_density(w):
    ...     return -((w[..., 0] - 30) ** 2) / 8
    >>> result = hamiltonian_monte_carlo(log_density, [0], seed=0)
    >>> result.converged, result.divergences, result.batched
    (True, 0, True)
    >>> round(result.draws.mean()), round(result.draws.std())
    (30, 2)
    """

    def leapfrog(w: Array, r: Array, g: Array) -> tuple[Array, Array, Array, Array]:
        e, steps, L = tuning.next_path(run.rng)
        for _ in range(steps):
            r = r + e / 2 * g @ L
            w = w + e * r @ L.T
            height, g = f(w)
            r = r + e / 2 * g @ L
        return w, r, height, g

    def glide(w: Array) -> Iterator[Array]:
        height, g = f(w)  # w has a row for each chain
        while True:
            r = run.rng.standard_normal(w.shape)
            new_w, new_r, new_height, new_g = leapfrog(w, r, g)
            rise = energy(new_height, new_r) - energy(height, r)
            accept = np.log(run.rng.random(len(w))) < -rise
            w = np.where(accept[:, None], new_w, w)
            g = np.where(accept[:, None], new_g, g)
            height = np.where(accept, new_height, height)
            if f.batched and f.mixed_up(w, height):
                height, g = f(w)
            diverged.append(rise > DIVERGENCE)
            tuning.learn(w, g, np.minimum(1, np.exp(-rise)))
            yield w

    most = most_chains(start, draws) if chains is None else chains
    run = Run(seed, draws, most, progress)
    checked(warmup, "warmup", whole(0))
    checked(target_acceptance, "target_acceptance", SHARE)
    diverged: list[np.ndarray] = []
    with np.errstate(all="ignore"):
        target = Target(log_density, start, positive, names, run.chains)
        starts, widths = run.starts(target)
        f = Gradients(target, starts)
        if chains is None and target.start.ndim == 1 and not f.batched:
            run.chains, starts = FEW_CHAINS, starts[:FEW_CHAINS]
        run.first = max(500, 4000 // run.chains)
        run.most = 10 * run.first
        tuning = Tuning(widths, run.chains, warmup, target_acceptance)
        z = run.sample(glide(starts), warmup, lambda: np.any(diverged[warmup:]))
        judged = run.judge_density(z, target, target.value_and_gradient)
    result = HamiltonianSamples(
        **vars(judged),
        divergent=np.transpose(diverged[warmup:]),
        step=tuning.step,
        leapfrog_steps=run.chains * tuning.steps_taken,
        batched=f.batched,
    )
    return replace(result, problem=fault_of(result))._announced()


def most_chains(start: ArrayLike, draws: int | None) -> int:
    """One for each row of `start`, or as many as can be long enough for R-hat."""
    if np.ndim(start) == 2:
        return np.shape(start)[0]
    checked(draws, "draws", optional(whole(1)))
    return min(max(draws // 1000, FEW_CHAINS), MANY_CHAINS) if draws else MANY_CHAINS


def energy(height: Array, r: Array) -> Array:
    """``H = r'r / 2 - f(w)`` for each chain, or infinity if it cannot be computed."""
    return np.fmin((r**2).sum(axis=1) / 2 - height, np.inf)


def fault_of(result: HamiltonianSamples) -> str | None:
    """Any divergences, and then any problem that the other checks found."""
    if not result.divergences:
        return result.problem
    cause = (
        f"{result.divergences:,} of {result.divergent.size:,} paths diverged, so the "
        "chains may have missed a narrow part of the posterior; raise "
        "target_acceptance, write a hierarchical model in its non-centred form, or "
        "transform any bounded parameter"
    )
    return f"{cause}. Also, {result.problem}" if result.problem else cause
