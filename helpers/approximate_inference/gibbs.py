"""Gibbs sampling for linear regression, one coefficient at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers._input import Array
from helpers.approximate_inference._input import (
    check_positive,
    check_run,
    read_regression,
)
from helpers.approximate_inference._progress import Report, reporting
from helpers.approximate_inference.results import Samples, warn_of
from helpers.approximate_inference.sampling import discard, judge, sample


def sweeps(
    precision: Array, shift: Array, w: Array, rng: np.random.Generator
) -> Iterator[Array]:
    """Redraw each coefficient given the others, for ever. `w` has a row per chain."""
    while True:
        noise = rng.standard_normal(w.shape) / np.sqrt(precision.diagonal())
        for j, row in enumerate(precision):
            w[:, j] = 0  # leaves w_j out of the sum
            w[:, j] = (shift[j] - w @ row) / row[j] + noise[:, j]
        yield w.copy()


def gibbs_regression(
    X: Any,
    y: Any,
    prior_precision: float,
    noise_variance: float,
    *,
    seed: int,
    draws: int | None = None,
    chains: int = 4,
    warmup: int = 1000,
    progress: bool | Report = False,
) -> Samples:
    """Sample the coefficients of a regression with a Gaussian prior and no intercept.

    With ``A = X'X / noise_variance + prior_precision * I`` and
    ``b = X'y / noise_variance``, each coefficient given the others is::

        w_j ~ Normal((b_j - sum over k != j of A_jk * w_k) / A_jj, variance 1 / A_jj)

    Moves along the axes are slow when the columns are strongly correlated, as
    uncentred ones are. The keywords and the result are those of `metropolis_hastings`.

    Examples
    --------
    >>> result = gibbs_regression([[1], [2], [2]], [10, 20, 20], 1.0, 1.0, seed=0)
    >>> round(float(result.draws.mean()), 1)
    9.0
    """
    X, y = read_regression(X, y)
    check_positive(prior_precision=prior_precision, noise_variance=noise_variance)
    check_run(draws, chains, warmup)
    rng, columns = np.random.default_rng(seed), X.shape[1]
    precision = X.T @ X / noise_variance + prior_precision * np.eye(columns)
    # The starts are about as large as if each column had to explain y alone.
    spread = np.sqrt((1 + y @ y / noise_variance) / precision.diagonal())
    starts = spread * rng.standard_normal((chains, columns))
    states = sweeps(precision, X.T @ y / noise_variance, starts, rng)
    with reporting(progress) as report:
        discard(states, warmup, report)
        kept = sample(states, draws, report)
    conditionals = chains * (warmup + kept.shape[1]) * columns
    result = judge(kept, conditionals, automatic=draws is None)
    warn_of(result.problem)
    return result
