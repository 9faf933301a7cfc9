"""Run Markov chains for long enough, and judge the result.

A sampler is an endless iterator of states, each an array of chains x parameters.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from helpers._input import Array
from helpers.approximate_inference._progress import Report, counted
from helpers.approximate_inference.diagnostics import (
    effective_sample_size,
    monte_carlo_error,
    split_r_hat,
)
from helpers.approximate_inference.results import Samples

FIRST_DRAWS, MOST_DRAWS = 2_000, 100_000  # for each chain
MOST_R_HAT, LEAST_ESS = 1.01, 400
MOST_ERROR = 0.022  # so that 0.1 standard deviations is over four standard errors


def discard(states: Iterator[Array], n: int, report: Report) -> None:
    """Run `n` steps of warm-up."""
    for _ in islice(counted(states, "warm-up", report), n):
        pass


def take(states: Iterator[Array], n: int) -> Array:
    """The next `n` states, as an array of chains x draws x parameters."""
    return np.stack(list(islice(states, n)), axis=1)


def sample(states: Iterator[Array], draws: int | None, report: Report) -> Array:
    """Chains of `draws` states or, for None, of as many as a precise answer needs."""
    states = counted(states, "sampling", report)
    chains = take(states, draws or FIRST_DRAWS)
    while draws is None and (n := chains.shape[1]) < MOST_DRAWS and not precise(chains):
        more = take(states, min(n // 2, MOST_DRAWS - n))
        chains = np.concatenate([chains, more], axis=1)
    return chains


def precise(chains: Array) -> bool:
    """Whether the chains agree, and fix every mean and standard deviation."""
    if split_r_hat(chains).max() > MOST_R_HAT:
        return False
    z = (chains - chains.mean(axis=(0, 1))) / chains.std(axis=(0, 1))
    mean_error, sd_error = monte_carlo_error(z), monte_carlo_error(z**2) / 2
    return max(mean_error.max(), sd_error.max()) <= MOST_ERROR


def judge(chains: Array, evaluations: int, automatic: bool) -> Samples:
    """The chains with their diagnostics. An `automatic` length must be `precise`."""
    r_hat, ess = split_r_hat(chains), effective_sample_size(chains)
    moved = float(np.diff(chains, axis=1).any(axis=2).mean())
    problem = None
    if r_hat.max() > MOST_R_HAT:
        problem = (
            f"the chains disagree about parameter {r_hat.argmax()} (split R-hat is "
            f"above {MOST_R_HAT}), so they mix too slowly or sit in different modes"
        )
    elif ess.min() < LEAST_ESS:
        problem = (
            f"the effective sample size of parameter {ess.argmin()} is below "
            f"{LEAST_ESS}, so more draws are needed"
        )
    elif automatic and chains.shape[1] >= MOST_DRAWS and not precise(chains):
        problem = (
            f"the Monte Carlo error is still large after {MOST_DRAWS:,} draws a chain, "
            "so the chains mix slowly or the tails are heavy"
        )
    if problem and moved < 0.05:
        problem += "; few proposals were accepted, which suggests too large a step"
    draws = chains.reshape(-1, chains.shape[2])
    return Samples(draws, evaluations, problem, chains, moved, r_hat, ess)
