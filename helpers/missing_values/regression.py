"""Linear regression of one column on the others: the best line, and a drawn one.

Except in ``draw_regression``, X and y may have a leading axis with one entry for each
chain, so that all the chains of MICE take their step at once.
"""

from typing import NamedTuple

import numpy as np

from helpers._input import Array
from helpers.missing_values.summaries import varies


class Fit(NamedTuple):
    """A least-squares fit, in which X includes a first column of ones."""

    beta: Array  # the intercept, then the slopes
    root: Array  # root @ root.T = (X'X)^-1
    rss: Array  # the residual sum of squares
    df: Array  # the number of rows less the rank of X


class Line(NamedTuple):
    """The model ``y = beta[0] + x @ beta[1:] + sigma * noise``."""

    beta: Array
    sigma: Array


def times(matrix: Array, vector: Array) -> Array:
    """``matrix @ vector``, for each chain."""
    return (matrix @ vector[..., None])[..., 0]


def least_squares(X: Array, y: Array) -> Fit:
    """Regress y on an intercept and X, by the SVD of the standardised columns.

    A constant column gets slope 0, and collinear columns share theirs.

    Examples
    --------
    >>> fit = least_squares(np.array([[0.0], [1], [2]]), np.array([1.0, 4, 4]))
    >>> print(fit.beta.round(2), fit.rss.round(2), fit.df)
    [1.5 1.5] 1.5 1
    """
    n, p = X.shape[-2:]
    mean, spread = X.mean(axis=-2, keepdims=True), X.std(axis=-2, keepdims=True)
    unit = np.where(varies(mean, spread), spread, np.inf)
    U, s, Vt = np.linalg.svd((X - mean) / unit, full_matrices=False)
    kept = s > 1e-10 * n**0.5
    # Maps coefficients on the orthonormal columns U to an intercept and slopes.
    back = Vt.mT / np.where(kept, s, np.inf)[..., None, :] / unit.mT
    back = np.concatenate([-mean @ back, back], axis=-2)

    y_mean = y.mean(axis=-1, keepdims=True)
    along = kept * times(U.mT, y - y_mean)
    residuals = y - y_mean - times(U, along)
    ones = np.eye(p + 1)[0]  # picks out the intercept
    beta = times(back, along) + y_mean * ones
    root = back @ Vt @ np.eye(p + 1)[1:] + np.diag(ones) / n**0.5
    return Fit(beta, root, (residuals**2).sum(axis=-1), n - 1 - kept.sum(axis=-1))


def draw_regression(
    X: Array, y: Array, X_new: Array, rng: np.random.Generator
) -> Array:
    """Draw y at X_new from the posterior predictive of a linear regression.

    X has no column of ones. Under the prior ``p(beta, sigma^2) = 1 / sigma^2``::

        sigma^2 = RSS / chi^2(n - rank)
        beta    ~ N(beta_hat, sigma^2 (X'X)^-1)
        y_new   ~ N(X_new beta, sigma^2)

    Examples
    --------
    >>> X, y = np.array([[0.0], [1], [2]]), np.array([1.0, 3, 5])
    >>> draw_regression(X, y, np.array([[4.0]]), np.random.default_rng(0)).round(2)
    array([9.])
    """
    beta_hat, root, rss, df = least_squares(X, y)  # root @ root.T = (X'X)^-1
    require_spare_rows(df, len(y))
    sigma = np.sqrt(rss / rng.chisquare(df))
    beta = beta_hat + sigma * root @ rng.standard_normal(len(beta_hat))
    return beta[0] + X_new @ beta[1:] + sigma * rng.standard_normal(len(X_new))


def draw_line(X: Array, y: Array, rng: np.random.Generator) -> Line:
    """The first two draws of ``draw_regression``, kept for rows that come later."""
    beta_hat, root, rss, df = least_squares(X, y)
    require_spare_rows(df, y.shape[-1])
    sigma = np.sqrt(rss / rng.chisquare(df))[..., None]
    shift = times(root, rng.standard_normal(beta_hat.shape))
    return Line(beta_hat + sigma * shift, sigma)


def best_line(X: Array, y: Array) -> Line:
    """The least-squares line, with no noise about it."""
    return Line(least_squares(X, y).beta, np.zeros(1))


def require_spare_rows(df: Array, n: int) -> None:
    """Refuse a regression that has no residual from which to learn the noise."""
    if np.any(df < 1):
        raise ValueError(
            f"A line passes exactly through the {n} sample(s) observed, so the noise "
            "cannot be estimated. Use more rows or fewer columns."
        )
