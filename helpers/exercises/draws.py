"""What the chapters' exercises share: numbers tidy enough to work by hand."""

from typing import Any

import numpy as np

Array = np.ndarray  # of counts, shares or flags


def between(rng: np.random.Generator, low: Any, high: Any, size: Any = None) -> Any:
    """Uniform numbers with two decimals."""
    return np.round(rng.uniform(low, high, size), 2)


def shares(rng: np.random.Generator, size: int) -> Array:
    """A distribution in whole hundredths, none of them below 0.05."""
    return (5 + rng.multinomial(100 - 5 * size, rng.dirichlet(np.ones(size)))) / 100


def normal_density(x: Any, mean: Any, sd: Any) -> Any:
    """SciPy's `norm.pdf`, which is too slow for checking thousands of draws."""
    return np.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi))
