"""Random-walk Metropolis-Hastings."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from helpers._input import Array, Seed, as_floats, checked, whole
from helpers._input.labels import matched
from helpers._numerics.proposal_tuning import Proposal
from helpers.approximate_inference._progress import Progress
from helpers.approximate_inference._target import LogDensity, Names, Positive, Target
from helpers.approximate_inference.results import Samples
from helpers.approximate_inference.sampling import Run


def metropolis_hastings(
    log_density: LogDensity,
    start: ArrayLike,
    *,
    seed: Seed,
    positive: Positive = (),
    names: Names = None,
    draws: int | None = None,
    chains: int = 4,
    warmup: int | None = None,
    step: ArrayLike | None = None,
    progress: Progress = False,
) -> Samples:
    """Sample from a density known up to a constant, by a Gaussian random walk.

    A move from w to w' is accepted with probability ``min(1, p(w') / p(w))``. The run
    has converged if every `r_hat` is at most 1.01, every `bulk_ess` and `tail_ess` is
    at least 400, and the search that `advi` describes finds no mode that they missed.

    Parameters
    ----------
    log_density : function
        Takes a vector of parameters and returns a number, or -inf outside the support.
    start : array of shape (parameters,) or (chains, parameters)
        The chains start around a vector, or exactly at the rows of a table. A positive
        parameter given as 0 starts at 1.
    seed : int or Generator
    positive : sequence of indices or names
        The parameters to handle by their logarithms. The Jacobian is added for you.
    names : sequence of str, optional
        A `start` or a `step` that has labels is matched to them.
    draws : int, optional
        How many to return, from all the chains together. By default they run until
        each mean and standard deviation has a Monte Carlo error of about 2% of the
        standard deviation, or every effective sample size is 4,000, or for 100,000
        steps each.
    chains : int
    warmup : int, optional
        The steps to discard from each chain: by default 1,200 for each parameter.
    step : float or array of shape (parameters,), optional
        The standard deviation of a fixed proposal. By default the proposal's whole
        covariance is learnt during warm-up, and then held fixed.
    progress : bool or function
        True shows a count of steps. A function is called with the stage and the count.

    Examples
    --------
    >>> result = metropolis_hastings(lambda x: -((x[0] - 30) ** 2) / 8, [0], seed=0)
    >>> result.converged, round(result.draws.mean()), round(result.draws.std())
    (True, 30, 2)
    """

    def walk(f: Target, w: Array, proposal: Proposal) -> Iterator[Array]:
        height = np.array([f(point) for point in w])  # w has a row for each chain
        while True:
            proposed = w + proposal.jumps(run.rng.standard_normal(w.shape))
            new_height = np.array([f(point) for point in proposed])
            accept = np.log(run.rng.random(chains)) < new_height - height
            w = np.where(accept[:, None], proposed, w)
            height = np.where(accept, new_height, height)
            proposal.tune(w, accept)
            yield w

    run = Run(seed, draws, chains, progress)
    with np.errstate(all="ignore"):
        f = Target(log_density, start, positive, names, chains)
        starts, widths = run.starts(f)
        warmup = 1200 * len(widths) if warmup is None else warmup
        checked(warmup, "warmup", whole(0))
        step = matched(f.labels, step, "step")
        proposal = Proposal(widths, warmup) if step is None else fixed(step, widths)
        result = run.judge_density(run.sample(walk(f, starts, proposal), warmup), f)
    return result._announced()


def fixed(step: ArrayLike, widths: Array) -> Proposal:
    """A proposal with these standard deviations, which learns nothing."""
    sds, count = np.atleast_1d(as_floats(step, "step")), len(widths)
    if sds.shape not in ((1,), (count,)) or not 0 < sds.min() <= sds.max() < np.inf:
        raise ValueError(f"step must be 1 or {count} positive numbers, not {step!r}")
    return Proposal(sds * np.ones(count), warmup=0)
