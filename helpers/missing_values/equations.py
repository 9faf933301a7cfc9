"""One equation of the chain: a drawn regression of one variable on some others."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import boxcox, inv_boxcox

from helpers._input import Array
from helpers._numerics.gap_patterns import solve_moments
from helpers.missing_values.matching import match, resample
from helpers.missing_values.regression import Fit, draw_line

# From rows as they stand, and where their gaps were, to a draw in each row.
Equation = Callable[[Array, np.ndarray], Array]


class Known(NamedTuple):
    """A completed training table, and its rows in which a variable was observed."""

    Z: Array
    rows: np.ndarray
    weights: Array | None


def draw_equation(
    known: Known, j: int, x: np.ndarray, matched: bool, rng: np.random.Generator
) -> Equation:
    """Regress column j on the columns x, and draw a line from the posterior."""
    Z, rows, weights = known
    seen = Z.take(rows, axis=0)
    products = (seen if weights is None else seen * weights[rows, None]).T @ seen
    best, root, rss, rank = solve_moments(products, x, j)
    beta = np.zeros(Z.shape[1])
    beta[x], sigma = draw_line(Fit(best, root, rss, products[0, 0] - rank), rng)

    def with_noise(new: Array, gaps: np.ndarray) -> Array:
        return new @ beta + sigma * rng.standard_normal(len(new))

    if not matched:
        return with_noise
    donors = resample(rows, weights, rng)
    offered = (Z @ beta)[donors].round(7)  # so that equal rows tie
    order = offered.argsort()
    offered, values = offered[order], Z[donors[order], j]

    def by_matching(new: Array, gaps: np.ndarray) -> Array:
        drawn = values[match(new @ beta, offered, rng)]
        if sigma > 0:
            return drawn
        # What follows exactly from observed values, as a total does, needs no donor.
        return np.where(gaps[:, abs(beta) > 1e-7].any(axis=1), drawn, new @ beta)

    return by_matching


def draw_power_equation(
    known: Known,
    j: int,
    x: np.ndarray,
    zero: float,
    power: float,
    rng: np.random.Generator,
) -> Equation:
    """The same for a log or root of column j, whose true origin is at `zero`."""
    Z, y = known.Z.copy(), boxcox(known.Z[known.rows, j] - zero, power)
    Z[known.rows, j] = y
    line = draw_equation(known._replace(Z=Z), j, x, False, rng)
    # Without a ceiling, one wild predictor could swamp the column.
    ends = boxcox(1e-10, power), y.max() + 3 * y.std()
    return lambda new, gaps: zero + inv_boxcox(line(new, gaps).clip(*ends), power)


def any_of(values: Array, rng: np.random.Generator) -> Equation:
    """An equation with no predictors: it draws from a bootstrap sample of values."""
    donors = rng.choice(values, len(values))
    return lambda new, gaps: rng.choice(donors, len(new))


def draw_level_equations(
    known: Known, columns: tuple[int, ...], x: np.ndarray, rng: np.random.Generator
) -> list[Equation]:
    """For each level of a category, its 0/1 column among rows of no earlier level."""
    equations: list[Equation] = []
    for j in columns:
        values = known.Z[known.rows, j]
        if len(values) > 2 * len(x):
            equations.append(draw_equation(known, j, x, True, rng))
        else:  # too few rows are left for a slope, so any of them may be the donor
            equations.append(any_of(values if len(values) else np.zeros(1), rng))
        known = known._replace(rows=known.rows[values <= 0])
    return equations


def choose_levels(
    wanted: np.ndarray, blank: np.ndarray, observed: np.ndarray, exhaustive: bool
) -> np.ndarray:
    """Give each row the first blank level that it wants, unless one was observed.

    If every row must have a level, one that wants none takes the last on offer.
    """
    chosen = observed.copy()
    for k in range(chosen.shape[1]):
        forced = exhaustive & ~blank[:, k + 1 :].any(axis=1)
        chosen[:, k] |= blank[:, k] & ~chosen.any(axis=1) & (wanted[:, k] | forced)
    return chosen
