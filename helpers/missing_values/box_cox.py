"""Powers of a column, one of which may make it Gaussian or its regression straight."""

import numpy as np
from scipy.special import inv_boxcox

from helpers._input import Array

POWERS = np.linspace(0, 2, 9)  # outside these, a finite value could stand for infinity
ROOTS = 1 / np.arange(2, 5)
SHIFTS = 0.5 ** np.arange(7)  # as shares of the way from the end to the mean


def box_cox(y: Array, power: Array) -> Array:
    """``(y^power - 1) / power``, whose limit at a power of 0 is ``log y``."""
    power = power + 1e-100
    return np.expm1(power * np.log(y)) / power


class Scales:
    """A column on each of several scales, as the columns of `values`.

    First comes the column as it is. Then come the `POWERS` of a value's size, with its
    sign. A share's size is its odds. In a column that reaches or crosses 0, the size is
    offset by its mean (John and Draper's modulus), and its `ROOTS` are tried too
    (Bickel and Doksum's signed powers). Last come shifted logarithms, from origins
    beyond the shorter tail. These and the roots keep clear of 0 by Tukey's start, a
    sixth of the median step. All have one geometric mean slope, so errors compare.
    """

    def __init__(self, y: Array, weights: Array) -> None:
        weights, self.low, self.width = weights / weights.sum(), y.min(), np.ptp(y) or 1
        plain = (y - self.low) / self.width
        mean, levels = np.average(plain, weights=weights), np.unique(plain)
        self.side = np.copysign(1, weights * (plain - mean) @ (plain - mean) ** 2)
        start = np.median(np.diff(levels) if len(levels) > 1 else 1) / 6
        end = 0 if self.side > 0 else levels[-1]
        self.origins = end - self.side * start - SHIFTS * (mean - end)
        logs = np.log(self.side * (plain - self.origins[:, None]))

        self.share, self.sign = y.min() >= 0 and y.max() <= 1, np.sign(weights @ y)
        self.squeeze = 1 / 2 / len(y) if {y.min(), y.max()} & {0, 1} else 0
        self.offset = not self.share and (self.sign * y).min() <= 0
        size, slope = abs(y), self.width + 0 * y
        if self.share:
            size = (y + self.squeeze) / (1 - y + self.squeeze)
            slope *= (1 + size) / (1 - y + self.squeeze)
        self.powers = np.r_[POWERS, ROOTS if self.offset else []]
        self.units = np.full_like(self.powers, weights @ size)
        self.units[len(POWERS) :] = self.width * start
        size = self.offset + size / self.units[:, None]
        powers = np.where(y < 0, -1, 1) * box_cox(size, self.powers[:, None])
        of_powers = np.log(slope) @ weights - np.log(self.units)
        of_powers += np.log(size) @ weights * (self.powers - 1)
        self.slopes = np.exp(np.r_[0, of_powers, -logs @ weights])
        self.values = np.vstack([plain, powers, self.side * logs]).T / self.slopes

    def undo(self, t: Array, k: int) -> Array:
        """From scale k back to the column's own."""
        t = t * self.slopes[k]
        if (j := k - 1 - len(self.powers)) >= 0:
            t = self.origins[j] + self.side * np.exp(self.side * t)
        if k == 0 or j >= 0:
            return self.low + self.width * t
        signs = np.sign(t) if self.offset else self.sign
        size = np.fmax(inv_boxcox(signs * t, self.powers[k - 1]), 0)  # 0 if t is low
        y = signs * self.units[k - 1] * (size - self.offset)
        return (1 + 2 * self.squeeze) / (1 + 1 / y) - self.squeeze if self.share else y


class Unskewer:
    """Puts a predictor on the one of its `Scales` on which it is most nearly Gaussian.

    The curve joins the column's percentiles. Past its ends it keeps its least slope.
    """

    def __init__(self, z: Array, weights: Array) -> None:
        z, weights, shares = z[z == z], weights[z == z], np.linspace(0, 1, 101)
        z = np.quantile(z, shares, weights=weights, method="inverted_cdf").round(9)
        t = np.ptp(z) * Scales(z, np.ones(len(z))).values
        t = t[:, t.var(axis=0).argmin()]
        self.z, first = np.unique(z, return_index=True)
        self.t = t[first] - t.mean() + z.mean()
        self.slope = (np.diff(self.t) / np.diff(self.z)).min(initial=1)

    def __call__(self, z: Array) -> Array:
        beyond = z - z.clip(self.z[0], self.z[-1])
        return np.interp(z, self.z, self.t) + self.slope * beyond
