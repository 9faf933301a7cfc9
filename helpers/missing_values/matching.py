"""Only possible values: predictive mean matching, and when a column needs it."""

import numpy as np
from scipy.special import boxcox, ndtr

from helpers._input import Array

DONORS = 5
POWERS = np.array([0, 1 / 3, 1 / 2])  # the log, the cube root and the square root


def resample(
    rows: np.ndarray, weights: Array | None, rng: np.random.Generator
) -> np.ndarray:
    """A bootstrap sample of the donors, which are themselves only a sample."""
    if weights is None:
        return rows[rng.integers(len(rows), size=len(rows))]
    total = weights[rows].sum()
    size = int(np.clip(total, len(rows), 100 * len(rows)))
    return rows.repeat(rng.multinomial(size, weights[rows] / total))


def match(wanted: Array, offered: Array, rng: np.random.Generator) -> np.ndarray:
    """For each prediction wanted, pick one of the five offered around the nearest.

    `offered` is sorted. If more than five tie for nearest, all have the same chance.
    """
    order = wanted.argsort()  # a search is quicker in order
    wanted, picks = wanted[order], np.empty_like(order)
    above = offered.searchsorted(wanted).clip(max=len(offered) - 1)
    below = (above - 1).clip(min=0)
    is_below = wanted - offered[below] < offered[above] - wanted
    nearest = offered[np.where(is_below, below, above)]
    first, last = offered.searchsorted(nearest), offered.searchsorted(nearest, "right")
    width = np.maximum(last - first, min(DONORS, len(offered)))
    start = ((first + last - width) / 2).clip(0, len(offered) - width)
    picks[order] = start + width * rng.random(len(wanted))
    return picks


def is_lumpy(values: Array) -> bool:
    """Whether a column has few levels, uneven brackets or a point mass."""
    levels, counts = np.unique(values, return_counts=True)
    steps, n = np.diff(levels), len(values)
    uneven = len(levels) <= min(50, n / 5) and np.median(steps) > 1.5 * steps.min()
    beside = np.maximum(np.append(counts[1:], 0), np.append(0, counts[:-1]))
    mass = (counts > np.maximum(3 * beside + 6, n / 50)).any()
    return bool(len(levels) <= min(10, n / 2) or uneven or mass)


def limits(values: Array) -> tuple[float, float]:
    """The bounds that a column seems to keep: its sign, and 1 if it is a share."""
    if values.min() >= 0:
        return 0, 1 if values.max() <= 1 else np.inf
    return -np.inf, 0 if values.max() <= 0 else np.inf


def would_stray(values: Array, predictions: Array, low: float, high: float) -> bool:
    """Whether Gaussian noise would often pass the observed range or the bounds.

    If the Gaussian is right, about one row is expected to pass each end of the range.
    """
    sigma = max((values - predictions).std(), 1e-9)

    def beyond(a: float, b: float) -> float:
        return ndtr(np.array([a - predictions, predictions - b]) / sigma).sum()

    return (
        beyond(values.min(), values.max()) > 8 or beyond(low, high) > len(values) / 50
    )


def best_power(values: Array, predictions: Array, others: Array) -> float | None:
    """The Box-Cox power, if any, at which a line suits positive values, and better."""
    unit, n = np.exp(np.log(values).mean()), len(values)
    tried = boxcox(
        values[:, None] / unit, POWERS
    )  # in this unit, errors compare fairly
    lines = others @ np.linalg.lstsq(others.T @ others, others.T @ tried, 1e-10)[0]
    k = (tried - lines).std(axis=0).argmin()
    fitted, errors = lines[:, k], tried[:, k] - lines[:, k]
    if errors.std() * unit * np.exp(3 / n) >= (values - predictions).std():
        return None
    e, f = (v / max(v.std(), 1e-9) for v in (errors, fitted - fitted.mean()))
    faults = np.array([e**3 - 3 * e, e * (f**2 - 1), (e**2 - 1) * f])  # skew, bend, fan
    sound = abs(faults.mean(axis=1)) <= 3.5 * np.sqrt(np.array([6, 2, 2]) / n)
    strays = would_stray(tried[:, k], fitted, -np.inf, np.inf)
    return POWERS[k] if sound.all() and not strays else None


def made_possible(drawn: Array, levels: Array, bounded: bool) -> Array:
    """Keep draws within the bounds of the sorted `levels`, and round to their grid."""
    if bounded:
        low, high = limits(levels)
        drawn = np.select([drawn < low, drawn > high], levels[[0, -1]], drawn)
    for digits in range(7):
        if (
            abs(levels).max() < 2**53 / 10**digits
            and (levels.round(digits) == levels).all()
        ):
            ticks = np.diff((levels * 10**digits).round().astype(np.int64))
            step = (np.gcd.reduce(ticks) if len(ticks) >= 10 else 1) / 10**digits
            drawn = (levels[0] + step * ((drawn - levels[0]) / step).round()).round(
                digits
            )
            return np.where((drawn == 0) & (levels[0] > 0), levels[0], drawn)
    return drawn
