"""Regression of one column on the others: the best line or spline, and a drawn one."""

from typing import Any, NamedTuple

import numpy as np

from helpers._input import Array, Column, Rows, read_numbers, read_table, read_targets
from helpers._input.estimator import read_training
from helpers._input.table import matched
from helpers._numerics.gap_patterns import inverse_root
from helpers._numerics.standard_columns import StandardColumns

KNOTS = 4  # a spline usually has from three to seven


class Fit(NamedTuple):
    """A least-squares fit, in which X includes a first column of ones.

    Examples
    --------
    >>> least_squares(np.array([[0.0], [1], [2]]), np.array([1.0, 4, 4])).df
    1
    """

    beta: Array  # the intercept, then the slopes
    root: Array  # root @ root.T = (X'X)^-1
    rss: Any  # the residual sum of squares
    df: float  # the number of rows less the rank of X


def regress(Z: Array, y: Array, weights: Array) -> Fit:
    """Solve the normal equations, ``beta = (Z'WZ)^-1 Z'W y``, for each column of y."""
    ZW, centre = Z.T * weights, np.eye(Z.shape[1])  # so that a constant has slope 0
    centre[0, 1:] = -(weights @ Z[:, 1:]) / weights.sum()
    root, rank = inverse_root(centre.T @ (ZW @ Z) @ centre)
    root = centre @ root
    beta = root @ (root.T @ (ZW @ y))
    rss = (beta.T @ Z.T - y.T) ** 2 @ weights
    return Fit(beta, root, rss, weights.sum() - rank)


def least_squares(X: Rows, y: Column) -> Fit:
    """Regress y on an intercept and X, by way of the standardised columns.

    A constant column gets slope 0, and collinear columns share theirs.

    Examples
    --------
    >>> fit = least_squares(np.array([[0.0], [1], [2]]), np.array([1.0, 4, 4]))
    >>> print(fit.beta.round(2), round(fit.rss, 2), fit.df)
    [1.5 1.5] 1.5 1
    """
    table, y, _ = read_training(X, y, None)
    numbers, targets, ones = read_numbers(table), read_targets(y), np.ones(len(table))
    units = StandardColumns(numbers, ones, [0] * numbers.shape[1])
    fit = regress(units.standardised(numbers), targets, ones)
    back = np.diag(1 / np.where(units.spread > 0, units.spread, np.inf))
    back[0] -= units.mean @ back  # from standard units to an intercept and slopes
    return Fit(back @ fit.beta, back @ fit.root, fit.rss, int(fit.df))


def draw_regression(X: Rows, y: Column, X_new: Rows, rng: np.random.Generator) -> Array:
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
    if not len(X_new):  # type: ignore[arg-type]
        return np.empty(0)
    old = read_table(X)
    new = read_numbers(matched(read_table(X_new), old.names, old.named, "the line"))
    return beta[0] + new @ beta[1:] + sigma * rng.standard_normal(len(new))


def draw_line(fit: Fit, rng: np.random.Generator) -> tuple[Array, float]:
    """Draw the noise's standard deviation, and then the coefficients."""
    if fit.df < 1:
        raise ValueError(
            "A line passes exactly through the sample(s) observed, so the noise "
            "cannot be estimated. Use more rows or fewer columns."
        )
    sigma = (fit.rss / rng.chisquare(fit.df)) ** 0.5
    return fit.beta + sigma * fit.root @ rng.standard_normal(fit.root.shape[1]), sigma


def hinges(Z: Array, line: Fit, weights: Array, unseen: Array) -> Array:
    """``B = max(score - knot, 0)``, as knots x rows, with the knots at quantiles.

    The linear propensity score ``Z (Z'WZ)^-1 Z' unseen`` says how like the gaps a row
    is; `unseen` holds their weights. B is scaled so that ``weight * B^2`` averages 1.
    """
    score = (Z @ (unseen @ Z @ line.root @ line.root.T)).round(9)  # so that ties tie
    distinct = np.unique(score.compress((rows := weights + unseen) > 0))
    knots = distinct[len(distinct) * np.arange(1, KNOTS + 1) // (KNOTS + 1)]
    B = (score - knots[:, None]).clip(0)
    mean_square = np.einsum("ki,ki->i", B, B) @ rows / KNOTS / (rows > 0).sum()
    return B / np.sqrt(mean_square or 1)


def draw_curve(
    Z: Array, B: Array, y: Array, line: Fit, weights: Array, rng: np.random.Generator
) -> tuple[Array, Array]:
    """``Z beta + B'gamma`` in each row: the best such spline, and a drawn one.

    The prior is ``gamma ~ N(0, sigma^2 I)``. The draw adds the spline that fits a drawn
    line's residuals with random signs (a wild bootstrap), so noise may differ by row.
    """
    BW = B * weights
    shared = BW @ Z @ line.root  # the part of B that Z explains
    root, _ = inverse_root(BW @ B.T - shared @ shared.T + np.eye(len(B)))

    def spline(weighted: Array, prior: Array | float) -> Array:
        along = weighted @ Z @ line.root
        gamma = root @ root @ (B @ weighted - shared @ along + prior)
        return Z @ (line.root @ (along - gamma @ shared)) + gamma @ B

    best, (beta, sigma) = spline(weights * y, 0), draw_line(line, rng)
    wild = np.sqrt(weights) * (y - Z @ beta) * rng.choice([-1.0, 1], len(y))
    return best, best + spline(wild, sigma * rng.standard_normal(len(B)))
