"""Have the chains mixed, and how many independent draws are they worth?"""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers._input import Array
from helpers.approximate_inference._input import read_chains


def split_r_hat(chains: Any) -> Any:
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
    return for_each_parameter(r_hat_of, chains)


def effective_sample_size(chains: Any) -> Any:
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
    return for_each_parameter(ess_of, chains)


def monte_carlo_error(chains: Any) -> Any:
    """The standard error of the mean of the draws, ``sd / sqrt(ESS)``.

    The shapes are those of `split_r_hat`.

    Examples
    --------
    >>> independent = np.random.default_rng(0).normal(size=(4, 2500))
    >>> round(monte_carlo_error(independent), 3)
    0.01
    """
    return for_each_parameter(lambda x: x.std(ddof=1) / np.sqrt(ess_of(x)), chains)


def r_hat_of(chains: Array) -> float:
    """Split R-hat for one parameter."""
    halves = split(chains)
    if not np.ptp(halves, axis=1).any():
        return np.inf
    within, overall = variances(halves)
    return np.sqrt(overall / within)


def ess_of(chains: Array) -> float:
    """The effective sample size for one parameter."""
    halves = split(chains)
    if np.ptp(halves) == 0:
        return 1.0
    rho = autocorrelation(halves)
    pairs = rho[:-1:2] + rho[1::2]
    time = 2 * np.minimum.accumulate(pairs).clip(min=0).sum() - 1
    # Chains that alternate could otherwise claim an unlimited sample size.
    return halves.size / max(time, 1 / np.log10(halves.size))


def autocorrelation(chains: Array) -> Array:
    """``rho_t`` for t = 0, 1, ..., which stays high if the chains disagree."""
    n = chains.shape[1]
    centred = chains - chains.mean(axis=1, keepdims=True)
    # The Fourier transform gives the sums of x_i * x_(i+t) for every lag at once.
    products = np.fft.irfft(np.abs(np.fft.rfft(centred, 2 * n)) ** 2)[:, 1:n]
    within, overall = variances(chains)
    return np.append(1, 1 - (within - products.mean(axis=0) / n) / overall)


def variances(chains: Array) -> tuple[float, float]:
    """W, the variance within a chain, and V, the variance over all of them."""
    n = chains.shape[1]
    within = chains.var(axis=1, ddof=1).mean()
    return within, (n - 1) / n * within + chains.mean(axis=1).var(ddof=1)


def split(chains: Array) -> Array:
    """The first and the last half of each chain, as chains of their own."""
    half = chains.shape[1] // 2
    return np.concatenate([chains[:, :half], chains[:, -half:]])


def for_each_parameter(statistic: Callable[[Array], float], chains: Any) -> Any:
    """A statistic of chains x draws, taken along a third axis if there is one."""
    chains = read_chains(chains)
    if chains.ndim == 2:
        return float(statistic(chains))
    return np.array([statistic(one) for one in np.moveaxis(chains, 2, 0)])
