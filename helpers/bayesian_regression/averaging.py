"""The posterior of the hyperparameters that were not given: prior times evidence."""

from typing import NamedTuple

import numpy as np

from helpers._input import Array
from helpers._numerics.log_grid import integrate
from helpers._numerics.spectrum import Spectrum
from helpers.bayesian_regression.evidence import (
    log_evidence,
    misfit,
    noise_share,
    penalties,
)


class Pairs(NamedTuple):
    """Pairs of ``lambda`` and ``sigma^2``, with the posterior probability of each."""

    precision: Array
    noise: Array
    probability: Array
    log_evidence: float
    freedom: float | None = None  # if set, sigma^2 is noise * freedom / chi-squared


def weigh_pairs(data: Spectrum, lam: float | None, noise: float | None) -> Pairs:
    """One pair if both values are known, and otherwise a grid of them."""
    if lam:
        return known_prior(data, lam, noise)
    # The prior is vague, and its median is k / 3. The 5 was set by simulation, so that
    # intervals cover whether the signal is weak or strong, in tall tables and in wide.
    k = 5 * np.sqrt(data.s @ data.s / data.rows)  # 5 sqrt(d), if d columns vary

    def log_joint(penalty: Array) -> Array:
        u = np.sqrt(penalty / (penalty + k))  # uniform on (0, 1)
        prior = u * k / (penalty + k) / 2  # du / d log(penalty)
        return np.log(prior) + log_evidence(data, penalty, noise)

    if k:
        penalty, probability, area = integrate(log_joint, *penalties(data, None, noise))
    else:  # no column varies, so every penalty has the same evidence
        penalty = probability = np.ones(1)
        area = log_evidence(data, penalty, noise).item()
    if noise:
        return Pairs(penalty / noise, np.full_like(penalty, noise), probability, area)
    estimate = misfit(data, noise_share(data, penalty)) / data.freedom
    return Pairs(penalty / estimate, estimate, probability, area, data.freedom)


def known_prior(data: Spectrum, lam: float, noise: float | None) -> Pairs:
    """An unknown noise has Jeffreys' prior: ``1 / sigma^2``, if rows are to spare."""

    def log_joint(variance: Array) -> Array:
        spare = max(data.freedom - len(data.s), 0)
        information = spare + (noise_share(data, lam * variance) ** 2).sum(axis=1)
        log_prior = np.log(information / data.freedom + 1e-300) / 2
        return log_prior + log_evidence(data, lam * variance, variance)

    if noise:
        variance, probability = np.array([noise]), np.ones(1)
        area = log_evidence(data, lam * variance, variance).item()
    else:
        low, high = penalties(data, lam, None)
        variance, probability, area = integrate(log_joint, low / lam, high / lam)
    return Pairs(np.full_like(variance, lam), variance, probability, area)
