"""Linear regression of one column on the others: the best line, and a drawn one."""

from typing import NamedTuple

import numpy as np

from helpers._input import Array
from helpers._numerics.standard_columns import varies


class Fit(NamedTuple):
    """A least-squares fit, in which X includes a first column of ones.

    Examples
    --------
    >>> least_squares(np.array([[0.0], [1], [2]]), np.array([1.0, 4, 4])).df
    1
    """

    beta: Array  # the intercept, then the slopes
    root: Array  # root @ root.T = (X'X)^-1
    rss: float  # the residual sum of squares
    df: float  # the number of rows less the rank of X


def least_squares(X: Array, y: Array) -> Fit:
    """Regress y on an intercept and X, by the SVD of the standardised columns.

    A constant column gets slope 0, and collinear columns share theirs.

    Examples
    --------
    >>> fit = least_squares(np.array([[0.0], [1], [2]]), np.array([1.0, 4, 4]))
    >>> print(fit.beta.round(2), round(fit.rss, 2), fit.df)
    [1.5 1.5] 1.5 1
    """
    n, mean, spread = len(X), X.mean(axis=0), X.std(axis=0)
    unit = np.where(varies(mean, spread), spread, np.inf)
    U, s, Vt = np.linalg.svd((X - mean) / unit, full_matrices=False)
    kept = s > 1e-10 * n**0.5
    U, back = U[:, kept], Vt[kept].T / s[kept] / unit[:, None]
    back = np.vstack([-mean @ back, back])  # from U to an intercept and slopes

    along = (y - y.mean()) @ U
    residuals = y - y.mean() - U @ along
    intercept = np.eye(len(back))[0]
    root = np.column_stack([intercept / n**0.5, back @ Vt[kept]])
    beta = back @ along + y.mean() * intercept
    return Fit(beta, root, residuals @ residuals, n - 1 - len(along))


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
    beta, sigma = draw_line(least_squares(X, y), rng)
    return beta[0] + X_new @ beta[1:] + sigma * rng.standard_normal(len(X_new))


def draw_line(fit: Fit, rng: np.random.Generator) -> tuple[Array, float]:
    """Draw the noise's standard deviation, and then the coefficients."""
    if fit.df < 1:
        raise ValueError(
            "A line passes exactly through the sample(s) observed, so the noise "
            "cannot be estimated. Use more rows or fewer columns."
        )
    sigma = (fit.rss / rng.chisquare(fit.df)) ** 0.5
    return fit.beta + sigma * fit.root @ rng.standard_normal(fit.root.shape[1]), sigma
