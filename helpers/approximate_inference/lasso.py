"""The Bayesian lasso, by the Gibbs sampler of Park and Casella (2008)."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers._input import Array
from helpers.approximate_inference._input import check_positive, check_run, read_centred
from helpers.approximate_inference._progress import Report, reporting
from helpers.approximate_inference.results import LassoSamples, warn_of
from helpers.approximate_inference.sampling import discard, judge, sample


def sweeps(
    X: Array, y: Array, penalty: float, chains: int, rng: np.random.Generator
) -> Iterator[Array]:
    """For ever, a row for each chain: the coefficients, then the noise variance."""
    rows, columns = X.shape
    gram, shift = X.T @ X, X.T @ y
    variance = y.var() * rng.lognormal(size=(chains, 1))
    shrinkage = penalty**2 * rng.lognormal(size=(chains, columns))
    while True:
        A = gram + shrinkage[:, :, None] * np.eye(columns)
        # The noise has covariance A, so solving leaves it with covariance A^-1.
        noise = np.vecdot(np.linalg.cholesky(A), rng.normal(size=(chains, 1, columns)))
        w = np.linalg.solve(A, (shift + np.sqrt(variance) * noise)[..., None])[..., 0]
        squares = ((y - w @ X.T) ** 2).sum(axis=1) + (shrinkage * w**2).sum(axis=1)
        variance = (squares / rng.chisquare(rows - 1 + columns, chains))[:, None]
        shrinkage = rng.wald(penalty * np.sqrt(variance) / np.abs(w), penalty**2)
        yield np.hstack([w, variance])


def bayesian_lasso(
    X: Any,
    y: Any,
    penalty: float,
    *,
    seed: int,
    draws: int | None = None,
    chains: int = 4,
    warmup: int = 1000,
    progress: bool | Report = False,
) -> LassoSamples:
    """Sample the coefficients of a regression with a Laplace prior.

    The priors are proportional to ``exp(-penalty * abs(w_j) / sigma)`` and to
    ``1 / sigma^2``. A Laplace distribution is a mixture of Gaussians of variance
    ``sigma^2 / s_j``, and with ``A = X'X + diag(s)`` the conditionals are::

        w       ~ Normal(A^-1 X'y, sigma^2 A^-1)
        sigma^2 ~ (|y - Xw|^2 + sum of s_j w_j^2) / ChiSquared(rows - 1 + columns)
        s_j     ~ InverseGaussian(mean penalty * sigma / abs(w_j), shape penalty^2)

    `y` and the columns of `X` are centred, which integrates out an intercept with a
    flat prior. They are not rescaled. The keywords are those of `metropolis_hastings`.

    Returns
    -------
    LassoSamples
        ``draws``, ``chains``, ``r_hat`` and ``ess`` describe the coefficients, and
        ``noise_variance`` has a value for each draw. ``converged`` covers both,
        counting the noise variance as the last parameter.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(200, 2))
    >>> y = X @ [3, -1] + rng.normal(size=200)
    >>> bayesian_lasso(X, y, 1.0, seed=0).draws.mean(axis=0).round()
    array([ 3., -1.])
    """
    X, y = read_centred(X, y)
    check_positive(penalty=penalty)
    check_run(draws, chains, warmup)
    states = sweeps(X, y, float(penalty), chains, np.random.default_rng(seed))
    with reporting(progress) as report:
        discard(states, warmup, report)
        kept = sample(states, draws, report)
    conditionals = chains * (warmup + kept.shape[1]) * 3
    joint = judge(kept, conditionals, automatic=draws is None)
    warn_of(joint.problem)
    return LassoSamples(
        draws=joint.draws[:, :-1],
        evaluations=joint.evaluations,
        problem=joint.problem,
        chains=joint.chains[..., :-1],
        acceptance_rate=joint.acceptance_rate,
        r_hat=joint.r_hat[:-1],
        ess=joint.ess[:-1],
        noise_variance=joint.draws[:, -1],
    )
