"""Chapter 2: Bayes' theorem."""

import numpy as np
import pandas as pd
from scipy.special import softmax

from helpers._input import Array, Numbers, labelled_like, prior_and_likelihood


def posterior(prior: Numbers, likelihood: Numbers) -> Array | pd.Series:
    """Bayes' theorem: ``P(H_k | D) = P(H_k) P(D | H_k) / sum_j P(H_j) P(D | H_j)``.

    The product is formed in logarithms, so any number of clues can be combined.

    Parameters
    ----------
    prior : sequence, dict or Series
        ``P(H_k)`` for each hypothesis. It must sum to 1.
    likelihood : sequence, dict, Series or table
        ``P(D | H_k)``, or a density, for each hypothesis. A table has a row for each
        hypothesis and a column for each clue; the clues are taken to be independent
        given the hypothesis. If both arguments have labels, they are matched by label.

    Returns
    -------
    Series if an argument has labels, otherwise an array.

    Examples
    --------
    >>> posterior([0.6, 0.4], [0.8, 0.4]).round(2)
    array([0.75, 0.25])
    """
    weights, rates = prior_and_likelihood(prior, likelihood)
    with np.errstate(divide="ignore"):  # log 0 = -inf rules a hypothesis out
        log_joint = np.log(np.column_stack([weights, rates])).sum(axis=1)
    if np.isneginf(log_joint).all():
        raise ValueError(
            "the evidence is 0: every hypothesis has a prior or a likelihood of 0, "
            "so the posterior is undefined"
        )
    return labelled_like(softmax(log_joint), prior, likelihood)
