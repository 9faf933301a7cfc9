"""Each class's moments, kept so that batches combine and no unit costs any digits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from helpers._input import Array
from helpers._numerics.class_sums import Batch, blocks, share

NARROW = 16  # with fewer columns, NumPy is quicker if each is stored in one piece
Average = Callable[[Array], Array]


class Moments(NamedTuple):
    """How many values there are, their mean, and their 2nd to 4th central moments."""

    n: Array
    mean: Array
    variance: Array
    third: Array
    fourth: Array

    def about(self, centre: Array) -> Array:
        """The average 2nd, 3rd and 4th powers of the distance from another centre."""
        s, (v, third, fourth) = self.mean - centre, self[2:]
        fourth = fourth + s * (4 * third + s * (6 * v + s * s))
        return np.array([v + s * s, third + s * (3 * v + s * s), fourth])

    def joined(self, other: "Moments") -> "Moments":
        """The moments of two groups together."""
        n = self.n + other.n
        w = share(other.n, n)
        mean = self.mean + w * (other.mean - self.mean)
        return Moments(n, mean, *(1 - w) * self.about(mean) + w * other.about(mean))


@dataclass(frozen=True)
class Ruler:
    """An origin and a unit for each column that bring its values within [-2, 2].

    Squares then neither overflow nor vanish, and a distant origin costs no digits.
    The unit is a power of two, so dividing by it is exact.
    """

    low: Array
    high: Array

    @cached_property
    def origin(self) -> Array:
        """The point of each column's range that is nearest to zero."""
        return np.fmax(self.low, np.fmin(0, self.high))

    @cached_property
    def exponent(self) -> np.ndarray:
        """The base-2 logarithm of each column's unit."""
        reach = np.maximum(self.high - self.origin, self.origin - self.low)
        return np.frexp(np.fmax(reach, 0))[1] - 1

    @np.errstate(over="ignore")
    def measure(self, X: Array, order: Literal["C", "F", "K"] = "K") -> Array:
        """``(x - origin) / unit``."""
        x = np.subtract(X, self.origin, order=order)
        x /= np.ldexp(1.0, self.exponent)
        return x

    @np.errstate(over="ignore")
    def restore(self, mean: Array, variance: Array) -> Array:
        """Means and variances in the columns' own units, or NaN if unseen."""
        mean = self.origin + np.ldexp(mean, self.exponent)
        variance = np.ldexp(variance, 2 * self.exponent)
        return np.where(np.isnan(self.low), np.nan, [mean, variance])

    def convert(self, moments: Moments, old: "Ruler") -> Moments:
        """Express moments that were measured with an older ruler in this one."""
        shift = old.exponent - self.exponent
        mean, *rest = (np.ldexp(moments[k], k * shift) for k in range(1, 5))
        mean = np.where(moments.n > 0, mean + self.measure(old.origin), 0)
        return Moments(moments.n, mean, *rest)


class Summary(NamedTuple):
    """The moments of every row so far, as classes x features, in a ruler's units."""

    moments: Moments
    ruler: Ruler

    @classmethod
    def empty(cls, d: int) -> "Summary":
        return cls(Moments(*np.zeros((5, 0, d))), Ruler(*np.full((2, d), np.nan)))

    def adding(self, batch: Batch, estimate: Callable[..., tuple]) -> "Summary":
        """Take in a batch, by ``estimate(x, y, average)`` on each block of its rows."""
        X, old, moments = batch.X, self.ruler, None
        by_column = np.asfortranarray(X) if X.shape[1] < NARROW else X
        low, high = np.fmin.reduce(by_column), np.fmax.reduce(by_column)
        ruler = Ruler(np.fmin(old.low, low), np.fmax(old.high, high))
        if len(batch.earlier):
            moments = Moments(*map(batch.carry, ruler.convert(self.moments, old)))
        for rows in blocks(len(X), X.shape[1] // 2, fewest=128 * batch.n_classes):
            part = batch.part(rows, ruler.measure(X[rows], "C"))
            n, average = class_average(part)
            new = Moments(n, *estimate(part.X, part.y, average))
            moments = new if moments is None else moments.joined(new)
        return Summary(moments or self.moments, ruler)


def class_average(batch: Batch) -> tuple[Array, Average]:
    """How often each class shows each feature, and the average over just those rows."""
    gaps = np.isnan(batch.X)
    if not gaps.any():
        n = batch.sizes[:, None]
        return n.repeat(gaps.shape[1], 1), lambda values: share(batch.sums(values), n)
    n = batch.sums(1.0 - gaps)
    return n, lambda values: share(batch.sums(np.where(gaps, 0, values)), n)
