"""Measures of information. The unit is the bit, or the nat with ``base=np.e``."""

from typing import Any

import numpy as np
from scipy.special import rel_entr, xlogy

from helpers._input import labelled_like
from helpers.information_theory._input import (
    as_probabilities,
    joint_shares,
    nats_per_unit,
    two_distributions,
)


def self_information(p: Any, base: float = 2) -> Any:
    """The surprise of an event of probability p, or of each of several: ``log(1/p)``.

    Examples
    --------
    >>> round(self_information(1 / 8), 6)
    3.0
    """
    with np.errstate(divide="ignore"):  # the impossible is infinitely surprising
        surprise = 0.0 - np.log(as_probabilities(p)) / nats_per_unit(base)
    return float(surprise) if surprise.ndim == 0 else labelled_like(surprise, p)


def entropy(p: Any, base: float = 2) -> float:
    """The expected surprise: ``H(p) = -sum p log p``, where ``0 log 0 = 0``.

    Examples
    --------
    >>> round(entropy([0.9, 0.1]), 3)
    0.469
    """
    return cross_entropy(p, p, base)


def cross_entropy(p: Any, q: Any, base: float = 2) -> float:
    """The expected surprise of believing q when p is true: ``-sum p log q``.

    It is infinite if q rules out something that p allows. Labels are matched.

    Examples
    --------
    >>> round(cross_entropy([0.9, 0.1], [0.5, 0.5]), 3)
    1.0
    """
    p, q = two_distributions(p, q)
    return _not_negative(-xlogy(p, q).sum() / nats_per_unit(base))


def kl_divergence(p: Any, q: Any, base: float = 2) -> float:
    """The extra surprise of believing q when p is true: ``sum p log(p / q)``.

    It is infinite if q rules out something that p allows. Labels are matched.

    Examples
    --------
    >>> round(kl_divergence([0.9, 0.1], [0.5, 0.5]), 3)
    0.531
    """
    p, q = two_distributions(p, q)
    # The q - p sum to 0, and with them no term is negative, so nothing cancels.
    return _not_negative((rel_entr(p, q) + (q - p)).sum() / nats_per_unit(base))


def conditional_entropy(feature: Any, labels: Any, base: float = 2) -> float:
    """What is left to learn of a row's label: ``sum_x P(x) H(label | x)``.

    Probabilities are shares of the rows. A gap in `feature` is a value like any other.

    Examples
    --------
    >>> round(conditional_entropy(["a", "a", "b", "b"], [0, 1, 1, 1]), 3)
    0.5
    """
    joint = joint_shares(feature, labels)
    given_x = joint / joint.sum(axis=1, keepdims=True)
    return _not_negative(-xlogy(joint, given_x).sum() / nats_per_unit(base))


def information_gain(feature: Any, labels: Any, base: float = 2) -> float:
    """The mutual information of two columns: ``H(label) - H(label | feature)``.

    Probabilities are shares of the rows. A gap in `feature` is a value like any other.

    Examples
    --------
    >>> round(information_gain(["a", "a", "b", "b"], [0, 1, 1, 1]), 3)
    0.311
    """
    before = entropy(joint_shares(feature, labels).sum(axis=0), base)
    return _not_negative(before - conditional_entropy(feature, labels, base))


def gain_ratio(feature: Any, labels: Any) -> float:
    """The information gain over the feature's own entropy; 0 for a constant feature.

    Examples
    --------
    >>> round(gain_ratio([1, 2, 3, 4], [0, 0, 1, 1]), 3)
    0.5
    """
    shares = joint_shares(feature, labels).sum(axis=1)
    if len(shares) == 1:
        return 0.0
    return information_gain(feature, labels) / entropy(shares)


def _not_negative(value: float) -> float:
    """Remove the round-off that can leave a true 0 at about -1e-16."""
    return max(0.0, float(value))
