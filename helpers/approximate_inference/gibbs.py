"""Gibbs samplers for linear regression, under a Gaussian or a Laplace prior."""

from collections.abc import Iterator

import numpy as np

from helpers._input import POSITIVE, Array, Column, Rows, Seed, checked, read_training
from helpers._input.table import feature_names
from helpers._numerics.row_summary import as_numbers, centre, summarise
from helpers.approximate_inference._progress import Progress
from helpers.approximate_inference._target import Names, read_names
from helpers.approximate_inference.results import LassoSamples, Samples
from helpers.approximate_inference.sampling import Run


def gibbs_regression(
    X: Rows,
    y: Column,
    prior_precision: float,
    noise_variance: float,
    *,
    seed: Seed,
    sample_weight: Column | None = None,
    names: Names = None,
    draws: int | None = None,
    chains: int = 4,
    warmup: int = 1000,
    progress: Progress = False,
) -> Samples:
    """Sample the coefficients of a regression with a Gaussian prior and no intercept.

    With ``A = X'X / noise_variance + prior_precision * I`` and
    ``h = X'y / noise_variance``, each coefficient given the others is::

        w_j ~ Normal((h_j - sum over k != j of A_jk * w_k) / A_jj, variance 1 / A_jj)

    Moves along the axes are slow when the columns are strongly correlated, as
    uncentred ones are, and the result then says that it has not converged. A row counts
    `sample_weight` times, and a data frame's columns give the `names`. The other
    keywords are those of `metropolis_hastings`.

    Examples
    --------
    >>> result = gibbs_regression([[1], [2], [2]], [10, 20, 20], 1.0, 1.0, seed=0)
    >>> round(float(result.draws.mean()), 1)
    9.0
    """

    def sweeps(w: Array) -> Iterator[Array]:  # w has a row for each chain
        while True:
            noise = run.rng.standard_normal(w.shape) / np.sqrt(A.diagonal())
            for j, row in enumerate(A):
                w[:, j] = 0  # leaves w_j out of the sum
                w[:, j] = (h[j] - w @ row) / row[j] + noise[:, j]
            yield w.copy()

    run = Run(seed, draws, chains, progress)
    checked(prior_precision, "prior_precision", POSITIVE)
    checked(noise_variance, "noise_variance", POSITIVE)
    x, t, _, names = read_regression(X, y, sample_weight, names, intercept=False)
    A = x.T @ x / noise_variance + prior_precision * np.eye(len(names))
    h = x.T @ t / noise_variance
    # The starts are about as large as if each column had to explain y alone.
    spread = np.sqrt((1 + t @ t / noise_variance) / A.diagonal())
    kept = run.sample(sweeps(spread * run.rng.normal(size=(chains, len(h)))), warmup)
    conditionals = chains * (warmup + kept.shape[1]) * len(h)
    return run.judge(kept, names, conditionals)._announced()


def bayesian_lasso(
    X: Rows,
    y: Column,
    penalty: float,
    *,
    seed: Seed,
    sample_weight: Column | None = None,
    names: Names = None,
    draws: int | None = None,
    chains: int = 4,
    warmup: int = 1000,
    progress: Progress = False,
) -> LassoSamples:
    """Sample a regression with a Laplace prior, as Park and Casella (2008) do.

    The priors are proportional to ``exp(-penalty * abs(w_j) / sigma)`` and to
    ``1 / sigma^2``. A Laplace distribution is a mixture of Gaussians of variance
    ``sigma^2 / u_j``, and with ``A = X'X + diag(u)`` the conditionals are::

        w       ~ Normal(A^-1 X'y, sigma^2 A^-1)
        sigma^2 ~ (|y - Xw|^2 + sum of u_j w_j^2) / ChiSquared(rows - 1 + columns)
        u_j     ~ InverseGaussian(mean penalty * sigma / abs(w_j), shape penalty^2)

    `y` and the columns of `X` are centred, which integrates out an intercept with a
    flat prior. As in the ordinary lasso, `penalty` is in the units of the columns. The
    keywords are those of `gibbs_regression`, and the verdict covers the noise variance.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(200, 2))
    >>> y = X @ [3, -1] + rng.normal(size=200)
    >>> bayesian_lasso(X, y, 1.0, seed=0).draws.mean(axis=0).round()
    array([ 3., -1.])
    """

    def sweeps(rng: np.random.Generator) -> Iterator[Array]:
        gram, h, d = x.T @ x, x.T @ t, x.shape[1]
        variance = t @ t / rows * rng.lognormal(size=(chains, 1))
        u = penalty**2 * rng.lognormal(size=(chains, d))
        while True:
            A = gram + u[:, :, None] * np.eye(d)
            # The noise has covariance A, so solving leaves it with covariance A^-1.
            noise = np.vecdot(np.linalg.cholesky(A), rng.normal(size=(chains, 1, d)))
            w = np.linalg.solve(A, (h + np.sqrt(variance) * noise)[..., None])[..., 0]
            squares = ((t - w @ x.T) ** 2).sum(axis=1) + (u * w**2).sum(axis=1)
            variance = (squares / rng.chisquare(rows - 1 + d, chains))[:, None]
            u = rng.wald(penalty * np.sqrt(variance) / np.abs(w), penalty**2)
            yield np.hstack([w, variance])

    run = Run(seed, draws, chains, progress)
    penalty = float(checked(penalty, "penalty", POSITIVE))
    x, t, rows, names = read_regression(X, y, sample_weight, names, intercept=True)
    kept = run.sample(sweeps(run.rng), warmup)
    conditionals = chains * (warmup + kept.shape[1]) * 3
    joint = run.judge(kept, (*names, "noise variance"), conditionals)
    return LassoSamples._from_joint(joint)._announced()


def read_regression(
    X: Rows, y: Column, sample_weight: Column | None, names: Names, intercept: bool
) -> tuple[Array, Array, float, tuple[str, ...]]:
    """A few rows with the data's sums of squares, the data's size, and the names."""
    table, targets, weights = read_training(X, y, sample_weight)
    summary = summarise(*as_numbers(table, targets, weights), intercept)
    data = centre(summary)
    if intercept and (data.length[-1] == 0 or summary.rows <= 1):
        raise ValueError(
            "y is constant, or counts as one row at most, so the noise variance "
            "has no posterior."
        )
    names = list(feature_names(names, table.names)) if table.named else names
    return data.X, data.y, summary.rows, read_names(names, len(table.names))
