"""Have the chains mixed, and how many independent draws are they worth?"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import fft
from scipy.special import ndtri

from helpers._input import Array
from helpers.approximate_inference._target import read_finite


def split_r_hat(chains: ArrayLike) -> Any:
    """The spread of all the draws over the spread within half a chain.

    Cut each chain into halves of n draws. With W the mean of their variances and B
    the variance of their means::

        R-hat = sqrt(V / W),   V = (n - 1) / n * W + B

    It is near 1 if the halves agree, and infinite if they never move.

    Parameters
    ----------
    chains : array of shape (chains, draws) or (chains, draws, parameters)

    Returns
    -------
    float, or an array with one value for each parameter

    Examples
    --------
    >>> round(split_r_hat([[0, 1, 0, 1], [5, 6, 5, 6]]), 2)
    4.14
    """
    return for_each_parameter(lambda x: r_hat_of(split(x)), chains)


def effective_sample_size(chains: ArrayLike) -> Any:
    """How many independent draws would estimate the mean as well as these do.

    With N draws in all, and ``rho_t`` the autocorrelation at lag t::

        ESS = N / (1 + 2 * (rho_1 + rho_2 + ...))

    Far lags are mostly noise, so the sum takes the lags in pairs, lets no pair exceed
    the one before, and stops at the first negative pair. Chains that never move are
    worth one draw. The shapes are those of `split_r_hat`.

    Examples
    --------
    >>> independent = np.random.default_rng(0).normal(size=(4, 1000))
    >>> each_ten_times = independent.repeat(10, axis=1)
    >>> round(effective_sample_size(each_ten_times), -3)
    4000.0
    """
    return for_each_parameter(lambda x: ess_of(split(x)), chains)


def monte_carlo_error(chains: ArrayLike) -> Any:
    """The standard error of the mean of the draws, ``sd / sqrt(ESS)``.

    The shapes are those of `split_r_hat`.

    Examples
    --------
    >>> independent = np.random.default_rng(0).normal(size=(4, 2500))
    >>> round(monte_carlo_error(independent), 3)
    0.01
    """
    return for_each_parameter(
        lambda x: x.std(ddof=1) / np.sqrt(ess_of(split(x))), chains
    )


def r_hat(chains: ArrayLike) -> Any:
    """Rank-normalised, folded R-hat, by which the samplers are judged.

    It is the larger of two values of `split_r_hat`: for the normal scores of the draws,
    which tame heavy tails, and for those of their distances from the median, which
    expose chains that share a centre but differ in width.

    Examples
    --------
    >>> chains = np.random.default_rng(0).normal(size=(2, 1000)) * [[1], [0.1]]
    >>> round(split_r_hat(chains), 1), round(r_hat(chains), 1)
    (1.0, 1.5)
    """

    def larger(x: Array) -> float:
        halves = split(x)
        order, middle = halves.argsort(axis=None), halves.size // 2
        folded = abs(halves - halves.take(order[middle - 1 : middle + 1]).mean())
        merged = order[folded.take(order).argsort(kind="stable")]  # two sorted runs
        scores = normal_scores(halves, order), normal_scores(folded, merged)
        return max(map(r_hat_of, scores))

    return for_each_parameter(larger, chains)


def bulk_ess(chains: ArrayLike) -> Any:
    """The `effective_sample_size` of the draws' normal scores, for the centre.

    Examples
    --------
    >>> round(bulk_ess(np.random.default_rng(0).standard_cauchy((4, 1000))), -3)
    4000.0
    """
    return for_each_parameter(lambda x: ess_of(normal_scores(split(x))), chains)


def tail_ess(chains: ArrayLike) -> Any:
    """The smaller `effective_sample_size` of lying below the 5% or the 95% quantile.

    Examples
    --------
    >>> round(tail_ess(np.random.default_rng(0).standard_cauchy((4, 1000))), -3)
    4000.0
    """

    def smaller(x: Array) -> float:
        ordered = np.sort(x, axis=None)
        below = [split(x <= ordered[int(p * (x.size - 1))]) for p in (0.05, 0.95)]
        return min((ess_of(1.0 * b) for b in below if not b.all()), default=1.0)

    return for_each_parameter(smaller, chains)


def r_hat_of(halves: Array) -> float:
    """R-hat for one parameter."""
    _, within, overall = spreads(halves)
    return np.sqrt(overall / within) if within else np.inf


def ess_of(halves: Array) -> float:
    """The effective sample size for one parameter."""
    (centred, within, overall), n = spreads(halves), halves.shape[1]
    if not within and np.ptp(halves) == 0:
        return 1.0
    # The Fourier transform gives the sums of x_i * x_(i+t) for every lag at once.
    length = fft.next_fast_len(2 * n, real=True)
    waves = fft.rfft(centred, length)
    products = fft.irfft((waves * waves.conj()).real.sum(axis=0), length)[:n]
    rho = 1 - (within - products / halves.size) / overall  # high if the halves disagree
    rho[0] = 1
    pairs = rho[:-1:2] + rho[1::2]
    pairs[max(n - 3, 0) // 2] = 0
    end = (pairs <= 0).argmax()
    time = 2 * np.minimum.accumulate(pairs[:end]).sum() - 1 + max(rho[2 * end], 0)
    # Chains that alternate could otherwise claim an unlimited sample size.
    return halves.size / max(time, 1 / np.log10(halves.size))


def spreads(halves: Array) -> tuple[Array, float, float]:
    """The halves less their own means; W, the variance within them; and V, overall."""
    m, n = halves.shape
    centred = halves - halves[:, :1]  # exactly 0 for a chain that never moves
    drift = centred.sum(axis=1) / n
    centred -= drift[:, None]
    means = halves[:, 0] + drift
    means -= means.sum() / m
    within = np.vdot(centred, centred) / (m * (n - 1))
    return centred, within, (n - 1) / n * within + means @ means / (m - 1)


def normal_scores(x: Array, order: np.ndarray | None = None) -> Array:
    """The standard normal quantile at each value's rank. Ties share their mean rank."""
    order = x.argsort(axis=None) if order is None else order
    ordered, scores = x.take(order), np.empty(x.size)
    edges = np.concatenate([[True], ordered[1:] != ordered[:-1], [True]]).nonzero()[0]
    first, counts = edges[:-1], edges[1:] - edges[:-1]
    ranks = first + (counts + 1) / 2
    scores[order] = ndtri((ranks - 3 / 8) / (x.size + 1 / 4)).repeat(counts)
    return scores.reshape(x.shape)


def split(chains: np.ndarray) -> np.ndarray:
    """The first and the last half of each chain, as chains of their own."""
    half = chains.shape[1] // 2
    return np.concatenate([chains[:, :half], chains[:, -half:]])


def for_each_parameter(statistic: Callable[[Array], float], chains: ArrayLike) -> Any:
    """A statistic of chains x draws, taken along a third axis if there is one."""
    x = read_finite(chains, "chains")
    if x.ndim not in (2, 3) or x.shape[1] < 4:
        raise ValueError(
            "chains must have the shape (chains, draws) or (chains, draws, "
            f"parameters), with at least 4 draws, not {x.shape}"
        )
    if x.ndim == 2:
        return float(statistic(x))
    return np.array([statistic(one) for one in np.moveaxis(x, 2, 0)])
