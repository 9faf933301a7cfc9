"""Does a model fit its data, does it predict new rows, and is its code right?"""

import warnings
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers._input import (
    NON_NEGATIVE,
    POSITIVE,
    SEED,
    Array,
    Column,
    Rows,
    Seed,
    as_finite,
    as_floats,
    checked,
    read_numbers,
    read_targets,
    read_training,
    whole,
)
from helpers._input.groups import two_vectors
from helpers._input.labels import matched
from helpers._numerics.leverage import unexplained
from helpers._numerics.pareto_tail import LEAST_DRAWS, MOST_K, pareto_smoothed
from helpers.approximate_inference.results import Checked

__all__ = [
    "LeaveOneOut",
    "calibration_ranks",
    "compare",
    "importance_leave_one_out",
    "linear_leave_one_out",
    "predictive_p_value",
]


def predictive_p_value(
    statistic: Callable[[Array], float], y: ArrayLike, replicates: ArrayLike
) -> float:
    """The share of replicated data sets whose statistic T exceeds that of the data::

        p = P(T(replicate) > T(y)) + P(T(replicate) = T(y)) / 2

    `replicates` has a row for each data set. A value near 0 or near 1 says that the
    model seldom makes data like `y`. Statistics that differ only by rounding are equal.

    Examples
    --------
    >>> predictive_p_value(max, [1, 5], [[1, 2], [5, 3], [4, 4], [0, 9]])
    0.375
    """
    replicates = as_floats(matched(y, replicates, "replicates"), "replicates")
    y = as_floats(y, "y")
    if y.ndim == 0 or replicates.shape[1:] != y.shape:
        raise ValueError(
            f"Each row of replicates must have the shape of y, which is {y.shape}, "
            f"but replicates has the shape {replicates.shape}."
        )
    T = as_floats(
        [statistic(data.copy()) for data in (y, *replicates)], "The statistic"
    )
    if T.ndim != 1:
        raise ValueError("The statistic must be one number for each data set.")
    slack = rounding_errors(statistic, [y, *replicates]) + 1e-13 * abs(T)
    tied = (T[1:] == T[0]) | (abs(T[1:] - T[0]) < slack[1:] + slack[0])
    return float(np.where(tied, 1 / 2, T[1:] > T[0]).mean())


def rounding_errors(statistic: Callable[[Array], float], sets: list[Array]) -> Array:
    """How far each statistic may move when its data change in their last digit.

    Two changed copies are compared, since a count of exact values jumps in both alike.
    """
    moved = np.zeros((2, len(sets)))
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        for row, nudge in zip(moved, [1 - 5e-16, 1 - 9e-16]):
            row[:] = [statistic(data * nudge) for data in sets]  # which may refuse them
    errors = np.nan_to_num(abs(moved[0] - moved[1]), posinf=0)
    return 8 * np.maximum(errors, np.quantile(errors, 0.9))  # some are 0 by chance


@dataclass(frozen=True, repr=False, eq=False)
class LeaveOneOut(Checked):
    """How well each row is predicted from all the others.

    Attributes
    ----------
    pointwise : array of shape (rows,)
        ``log p(y_i | the other rows)``, in nats.
    pareto_k : array of shape (rows,), or None
        The weight of the tail of each row's importance ratios; None if exact.
    k_limit : float
        The largest k that can be trusted, given the number of draws.
    """

    pointwise: Array
    pareto_k: Array | None = None
    k_limit: float = MOST_K

    @property
    def elpd(self) -> float:
        """The leave-one-out score, summed over the rows. Higher is better."""
        return float(self.pointwise.sum())

    @property
    def standard_error(self) -> float:
        """That of `elpd`, if the rows are independent. See also `compare`."""
        return float(np.sqrt(len(self.pointwise) * self.pointwise.var(ddof=1)))

    @property
    def doubtful(self) -> list[int]:
        """The positions of the rows whose Pareto k is above `k_limit`."""
        if self.pareto_k is None:
            return []
        return np.flatnonzero(self.pareto_k > self.k_limit).tolist()

    @property
    def problem(self) -> str | None:  # type: ignore[override]  # all results are frozen
        """Why the estimate cannot be trusted, or None."""
        if not (rows := self.doubtful):
            return None
        more = "take more draws that differ, or " if self.k_limit < MOST_K else ""
        return (
            f"Pareto k is above {self.k_limit:.2g} for {len(rows)} of "
            f"{len(self.pointwise)} rows, the first at position {rows[0]}; "
            f"{more}refit without each doubtful row"
        )

    def __repr__(self) -> str:
        score = f"elpd {self.elpd:.1f}, standard error {self.standard_error:.1f}"
        verdict = "" if self.converged else f", NOT converged: {self.problem}"
        return f"LeaveOneOut: {score}{verdict}"


def linear_leave_one_out(
    X: Rows, y: Column, prior_precision: float, noise_variance: float
) -> LeaveOneOut:
    """Exact leave-one-out for a Bayesian linear regression, from a single fit.

    With the posterior N(m, Sigma) from all the rows, row i has the leverage
    ``h = x' Sigma x / sigma^2``. Predicted from the others, its error is Gaussian::

        error    = (y - x'm) / (1 - h)
        variance = sigma^2 / (1 - h)

    Every weight has the prior ``N(0, 1 / prior_precision)``, which is flat if that is
    0. No intercept is added, so give X a column of ones.

    Examples
    --------
    >>> result = linear_leave_one_out([[1], [1]], [0, 2], 0, 1)
    >>> np.exp(result.pointwise).round(4)  # each is 2 from the other, with variance 2
    array([0.1038, 0.1038])
    """
    lam = checked(prior_precision, "prior_precision", NON_NEGATIVE)
    noise = checked(noise_variance, "noise_variance", POSITIVE)
    table, outcomes, _ = read_training(X, y, None)
    X, y = read_numbers(table), read_targets(outcomes)
    if len(y) < 2:
        raise ValueError("Leaving one row out needs two rows or more.")
    residual, spare = unexplained(X, y, lam * noise)  # y - x'm, and 1 - h
    if spare.min() < 1e-22:  # the square of a rounding error
        raise ValueError(
            f"The other rows say nothing about the row at position {spare.argmin()}, "
            "whose leverage is 1. Use a larger prior_precision, or fewer columns."
        )
    error, variance = residual / spare, noise / spare
    return LeaveOneOut(-(np.log(2 * np.pi * variance) + error**2 / variance) / 2)


def importance_leave_one_out(log_likelihood: ArrayLike) -> LeaveOneOut:
    """Leave-one-out from one posterior's draws, by Pareto smoothed importance sampling.

    ``log_likelihood[s, i]`` is ``log p(y_i | w_s)``, for draw s and row i. The rows
    must be independent given w. Weighting a draw by the ratio ``r = 1 / p(y_i | w)``
    takes row i out of the posterior, so::

        p(y_i | the other rows) = sum(r * p(y_i | w)) / sum(r)

    The largest ratios are first replaced by the quantiles of a Pareto distribution
    fitted to them. If its k is above 0.7 for any row, a ConvergenceWarning is issued.
    With few draws, S, the limit falls to ``1 - 1 / log10(S)``. A repeated draw
    counts once towards S, and the others should be nearly independent.

    Examples
    --------
    After three ripe melons and a flat prior, two ripe ones predict the third with 3/4.

    >>> theta = np.random.default_rng(0).beta(4, 1, size=(20_000, 1))
    >>> result = importance_leave_one_out(np.log(theta) * np.ones(3))
    >>> np.exp(result.pointwise).round(2), result.converged
    (array([0.75, 0.75, 0.75]), True)
    """
    logs = as_finite(log_likelihood, "log_likelihood")
    if logs.ndim != 2 or len(logs) < LEAST_DRAWS or logs.shape[1] < 2:
        raise ValueError(
            f"log_likelihood needs the shape (draws, rows), with {LEAST_DRAWS} or more "
            f"draws and 2 or more rows of data, but its shape is {logs.shape}."
        )
    pointwise, k = np.empty((2, logs.shape[1]))
    for i, log_p in enumerate(np.ascontiguousarray(logs.T)):
        log_r, k[i] = pareto_smoothed(-log_p)
        least = log_p.min()  # in units of this likelihood, r p is near 1
        mean = np.exp(log_r + log_p - least).sum() / np.exp(log_r).sum()
        pointwise[i] = least + np.log(mean)
    if (S := len({draw.tobytes() for draw in logs})) < LEAST_DRAWS:
        k[:], S = np.inf, LEAST_DRAWS
    return LeaveOneOut(pointwise, k, min(MOST_K, 1 - 1 / np.log10(S)))._announced()


def compare(first: ArrayLike, second: ArrayLike) -> tuple[float, float]:
    """The first model's lead over the second, and its standard error.

    Each argument has a model's score for each of the same N rows, such as the
    `pointwise` of a `LeaveOneOut`. With ``d = first - second``, the lead is ``sum(d)``,
    and its standard error is ``sqrt(N var(d))`` if the rows are independent. If both
    have labels, the rows are matched by them.

    Examples
    --------
    >>> compare([-1, -5], [-2, -8])
    (4.0, 2.0)
    """
    a, b = two_vectors(2, "rows", first=first, second=second)
    d = a - b
    return float(d.sum()), float(np.sqrt(len(d) * d.var(ddof=1)))


def calibration_ranks(
    simulate: Callable[[np.random.Generator], tuple[Any, Any]],
    sample: Callable[[Any, np.random.Generator], ArrayLike],
    *,
    seed: Seed,
    trials: int = 1000,
    quantity: Callable[[Any, Any], ArrayLike] = lambda w, data: w,
) -> np.ndarray:
    """Simulation-based calibration: the rank of the truth among its posterior's draws.

    ``simulate(rng)`` draws parameters w from the prior and data from them, and returns
    both. ``sample(data, rng)`` returns L independent draws from the posterior, one to a
    row. The rank is the number of draws whose ``quantity(w, data)`` is below the
    truth's, with ties broken at random. If the code is right, it is uniform on 0 to L.
    The result has a row for each trial, of the quantity's shape.

    Examples
    --------
    >>> def simulate(rng):
    ...     theta = rng.random()
    ...     return theta, rng.binomial(5, theta)
    >>> def sample(ripe, rng):
    ...     return rng.beta(1 + ripe, 6 - ripe, size=3)
    >>> ranks = calibration_ranks(simulate, sample, seed=0)
    >>> bool(abs(np.bincount(ranks) - 250).max() < 40)
    True
    """
    rng = np.random.default_rng(checked(seed, "seed", SEED))
    ranks, shapes = [], set()
    for _ in range(checked(trials, "trials", whole(1))):
        w, data = simulate(rng)
        draws = matched(w, sample(deepcopy(data), rng), "The sample")
        draws = as_floats(draws, "The sample")
        shapes.add(draws.shape)
        if len(shapes) > 1 or draws.ndim == 0 or draws.shape[1:] != np.shape(w):
            raise ValueError(
                "sample must return the same number of draws each time, one to a row, "
                f"each of the shape {np.shape(w)}, but its shape was {draws.shape}."
            )
        T = as_floats(
            [quantity(*deepcopy((v, data))) for v in (w, *draws)], "The quantity"
        )
        below, tied = (T[1:] < T[0]).sum(axis=0), (T[1:] == T[0]).sum(axis=0)
        ranks.append(below + rng.integers(tied + 1))
    return np.array(ranks)
