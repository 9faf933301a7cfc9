"""Measures of information. The unit is the bit, or the nat with ``base=np.e``."""

import numpy as np
import pandas as pd
from scipy.special import rel_entr

from helpers._input import (
    Array,
    Column,
    Numbers,
    as_non_negative,
    checked,
    joint_shares,
    labelled_like,
    number,
    two_distributions,
)

BASE = number("a finite number above 1", lambda base: base > 1)


def self_information(p: Numbers, base: float = 2) -> float | Array | pd.Series:
    """The surprise of an event of probability p, or of each of several: ``log(1/p)``.

    Examples
    --------
    >>> round(self_information(1 / 8), 6)
    3.0
    """
    if (chances := as_non_negative(p, "p")).max() > 1:
        raise ValueError(f"p has a value above 1, {chances.max():g}")
    with np.errstate(divide="ignore"):  # the impossible is infinitely surprising
        surprise = 0.0 - np.log(chances) / np.log(checked(base, "base", BASE))
    return float(surprise) if surprise.ndim == 0 else labelled_like(surprise, p)


def entropy(p: Numbers, base: float = 2) -> float:
    """The expected surprise: ``H(p) = -sum p log p``, where ``0 log 0 = 0``.

    Examples
    --------
    >>> round(entropy([0.9, 0.1]), 3)
    0.469
    """
    return cross_entropy(p, p, base)


def cross_entropy(p: Numbers, q: Numbers, base: float = 2) -> float:
    """The expected surprise of believing q when p is true: ``-sum p log q``.

    It is infinite if q rules out something that p allows. Labels are matched.

    Examples
    --------
    >>> round(cross_entropy([0.9, 0.1], [0.5, 0.5]), 3)
    1.0
    """
    return _in_base(_mean_surprise(*two_distributions(p, q)), base)


def kl_divergence(p: Numbers, q: Numbers, base: float = 2) -> float:
    """The extra surprise of believing q when p is true: ``sum p log(p / q)``.

    It is infinite if q rules out something that p allows. Labels are matched.

    Examples
    --------
    >>> round(kl_divergence([0.9, 0.1], [0.5, 0.5]), 3)
    0.531
    """
    P, Q = two_distributions(p, q)
    # The q - p sum to 0, and with them no term is negative, so nothing cancels.
    return _in_base((rel_entr(P, Q) + (Q - P)).sum(), base)


def conditional_entropy(feature: Column, labels: Column, base: float = 2) -> float:
    """What is left to learn of a row's label: ``sum_x P(x) H(label | x)``.

    Probabilities are shares of the rows. A gap in `feature` is a value like any other.

    Examples
    --------
    >>> round(conditional_entropy(["a", "a", "b", "b"], [0, 1, 1, 1]), 3)
    0.5
    """
    joint = joint_shares(feature, labels)
    given_x = joint / joint.sum(axis=1, keepdims=True)
    return _in_base(_mean_surprise(joint, given_x), base)


def information_gain(feature: Column, labels: Column, base: float = 2) -> float:
    """The mutual information of two columns: ``H(label) - H(label | feature)``.

    Probabilities are shares of the rows. A gap in `feature` is a value like any other.

    Examples
    --------
    >>> round(information_gain(["a", "a", "b", "b"], [0, 1, 1, 1]), 3)
    0.311
    """
    return _in_base(_gain(joint_shares(feature, labels)), base)


def gain_ratio(feature: Column, labels: Column) -> float:
    """The information gain over the feature's own entropy; 0 for a constant feature.

    Examples
    --------
    >>> round(gain_ratio([1, 2, 3, 4], [0, 0, 1, 1]), 3)
    0.5
    """
    joint = joint_shares(feature, labels)
    return (
        _in_base(_gain(joint), 2) / entropy(joint.sum(axis=1))
        if len(joint) > 1
        else 0.0
    )


def total_bits(counts: np.ndarray) -> Array:
    """N times the entropy of each column of counts: ``N log N - sum n log n``."""
    N = counts.sum(axis=0)
    logs = np.log2(counts + 1e-300)  # so that 0 log 0 = 0
    return N * np.log2(N + 1e-300) - np.einsum("c...,c...->...", counts, logs)


@np.errstate(divide="ignore")  # the impossible is infinitely surprising
def _mean_surprise(p: Array, q: Array) -> float:
    """``-sum p log q`` in nats. What never happens has no term."""
    return -float(np.vdot(p, np.log(q if p.all() else np.where(p > 0, q, 1))))


def _gain(joint: Array) -> float:
    """``H(label) - H(label | feature)`` in nats, from the shares of the pairs."""
    labels, given_x = joint.sum(axis=0), joint / joint.sum(axis=1, keepdims=True)
    return _mean_surprise(labels, labels) - _mean_surprise(joint, given_x)


def _in_base(nats: float, base: float) -> float:
    """Change the unit, and remove the round-off that can leave a true 0 at -1e-16."""
    return max(0.0, float(nats / np.log(checked(base, "base", BASE))))
