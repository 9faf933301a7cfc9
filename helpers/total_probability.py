"""Chapter 1: the law of total probability."""

import pandas as pd

from helpers._input import Array, Numbers, prior_and_likelihood


def total_probability(prior: Numbers, likelihood: Numbers) -> float | Array | pd.Series:
    """The probability of an effect: ``P(B) = sum_k P(A_k) P(B | A_k)``.

    Parameters
    ----------
    prior : sequence, dict or Series
        ``P(A_k)`` for causes that form a partition, so it must sum to 1.
    likelihood : sequence, dict, Series or table
        ``P(B | A_k)``, or a density, for each cause. A table has a row for each
        cause and a column for each effect, and gives one total for each column.
        If both arguments have labels, they are matched by label.

    Examples
    --------
    >>> weather = {"rain": 0.3, "dry": 0.7}
    >>> round(total_probability(weather, {"dry": 0.2, "rain": 0.6}), 2)
    0.32
    """
    weights, rates = prior_and_likelihood(prior, likelihood)
    total = weights @ rates
    if isinstance(likelihood, pd.DataFrame):
        return pd.Series(total, index=likelihood.columns)
    return float(total) if rates.ndim == 1 else total
