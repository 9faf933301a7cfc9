"""One equation of the chain: draw a column y in the rows `gaps`, given predictors Z.

A row in which y was not observed has a weight of 0.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.special import softmax

from helpers._input import Array
from helpers.missing_values.box_cox import Scales
from helpers.missing_values.regression import draw_curve, draw_line, hinges, regress

Places = NDArray[np.intp]
DONORS = 3  # as in Schenker and Taylor (1996)
ROWS_EACH = 10  # the rule of thumb for how many rows a slope needs


def donors(fitted: Array, weights: Array, gaps: Places, rng: Generator) -> Places:
    """For each gap, one of the three observed rows whose fitted values are closest.

    Those rows are only a sample, so the choice is made from a bootstrap sample of them.
    """
    copies = weights / max(weights.sum() / (weights > 0).sum(), 1)  # or one gives all
    copies = np.diff((copies.cumsum() + rng.random()).astype(int), prepend=0)
    rows = rng.choice(np.arange(len(weights)).repeat(copies), copies.sum())
    n, k = len(rows), min(DONORS, len(rows))
    ticks = (1e6 * fitted).round() * n  # a row's place in the sample breaks its ties
    offered = np.sort(ticks.take(rows) + np.arange(n))
    wanted = ticks[gaps] + rng.uniform(-0.5, n - 0.5, len(gaps))
    turn, picks = wanted.argsort(), rng.integers(k, size=len(gaps))
    picks[turn] += (offered[:-k] + offered[k:]).searchsorted(2 * wanted[turn])
    return rows[offered[picks].astype(int) % n]


def by_noise(Z: Array, y: Array, weights: Array, gaps: Places, rng: Generator) -> Array:
    """A gap gets its prediction, plus Gaussian noise."""
    beta, sigma = draw_line(regress(Z, y / np.ptp(y), weights), rng)
    return np.ptp(y) * (Z[gaps] @ beta + sigma * rng.standard_normal(len(gaps)))


def by_matching(
    Z: Array, y: Array, weights: Array, gaps: Places, rng: Generator
) -> Array:
    """Predictive mean matching: a gap gets the value of a donor."""
    beta, _ = draw_line(regress(Z, (y - y.min()) / np.ptp(y), weights), rng)
    return y[donors(Z @ beta, weights, gaps, rng)]


def reach(line: Array, weights: Array, gaps: Places) -> float:
    """How many times as far from its mean a line goes in gaps as in observed rows."""
    line = line - weights @ line / weights.sum()
    seen, unseen = line.compress(weights > 0), line[gaps]
    return np.nanmax([1, unseen.min() / seen.min(), unseen.max() / seen.max()])


def heaped(counts: np.ndarray) -> np.ndarray:
    """Which values hold most of the rows among the five values centred on them.

    At an end of the range, the neighbours on its one side count twice.
    """
    neighbours = np.convolve(counts, [1, 1, 0, 1, 1])[2:-2]
    neighbours[[0, -1]] *= 2
    return counts > neighbours


class Equation:
    """A model in parts. Matching decides whether a gap takes each point mass in turn.

    The gaps that take none are drawn from the rest of the rows. In a category, every
    level but the commonest is a point mass.
    """

    def __init__(self, y: Array, weights: Array, method: str, name: str) -> None:
        self.y, self.method, self.name = y, method, name
        self.unseen, self.weights = weights * np.isnan(y), weights * ~np.isnan(y)
        self.values, self.counts = np.unique(y[self.weights > 0], return_counts=True)
        self.heaps = heaped(self.counts)
        exact = (10**d for d in range(7) if (self.values.round(d) == self.values).all())
        self.unit, self.masses = next(exact, 0), self.values[:0]
        ticks = np.fmod(self.values * self.unit, 2**53).round()  # to fit an integer
        self.step = np.gcd.reduce(ticks.astype(int))
        if method == "levels" or len(self.values) == 2:
            self.masses = self.values[self.counts.argsort(kind="stable")[:-1]]
        elif method == "auto":
            commonest = self.counts.argsort(kind="stable")[-2:]
            self.masses = self.values[commonest[self.heaps[commonest]]]
        self.rest_weights = self.weights * ~np.isin(y, self.masses)
        self.rest = np.where(self.rest_weights, y, y[self.rest_weights.argmax()])
        self.scales = Scales(self.rest, self.rest_weights)
        self.slopes = self.rest_weights.sum() / ROWS_EACH  # that the rows can support

    def draw_scale(self, Z: Array, unskewed: Array, rng: Generator) -> int | None:
        """One of the powers of y, to go with the unskewed predictors, or None for Z.

        Box and Cox's posterior for the choice is proportional to ``RSS^(-df / 2)``.
        With few rows there is no choice, as a power would magnify the line's errors.
        """
        y, weights = self.scales.values, self.rest_weights
        if Z.shape[1] > self.slopes or self.method != "auto" or np.ptp(self.rest) == 0:
            return None
        plain = regress(Z, y[:, 0], weights)
        rss = np.append(regress(unskewed, y, weights).rss, plain.rss) + 1e-300
        k = rng.choice(len(rss), p=softmax(-plain.df / 2 * np.log(rss)))
        return k if k < y.shape[1] else None

    def draw(self, Z: Array, scale: int | None, gaps: Places, rng: Generator) -> Array:
        """A value for each gap."""
        weights, drawn = self.weights, np.full(len(gaps), np.nan)
        try:
            for mass in self.masses:
                takes = by_matching(Z, 1.0 * (self.y == mass), weights, gaps, rng)
                drawn[(takes == 1) & np.isnan(drawn)] = mass
                weights = weights * (self.y != mass)
            rest = self.draw_rest(Z, scale or 0, gaps, rng)
        except ValueError as error:
            raise ValueError(f"In {self.name}: {error}") from None
        return np.where(np.isnan(drawn), rest, drawn)

    def draw_rest(self, Z: Array, k: int, gaps: Places, rng: Generator) -> Array:
        """A value for each gap, if it is not one of the point masses."""
        y, weights = self.rest, self.rest_weights
        if np.ptp(y) == 0:
            return y[:1]
        if len(self.masses) and Z.shape[1] > self.slopes:
            # A line through so few rows may rank donors, but cannot be followed.
            ranks = weights.sum() >= Z.shape[1] + ROWS_EACH
            return by_matching(Z if ranks else Z[:, :1], y, weights, gaps, rng)
        if self.method == "auto":
            return self.possible(self.by_local_residuals(Z, k, gaps, rng))
        draw = by_matching if self.method == "matching" else by_noise
        return draw(Z, y, weights, gaps, rng)

    def by_local_residuals(
        self, Z: Array, k: int, gaps: Places, rng: Generator
    ) -> Array:
        """On scale k, add to a drawn curve a donor's residual from the best curve."""
        y, t, weights = self.rest, self.scales.values[:, k], self.rest_weights
        line, mean = regress(Z, t, weights), weights @ y / weights.sum()
        B = hinges(Z, line, weights, self.unseen * (Z.shape[1] <= self.slopes))
        best, curve = draw_curve(Z, B, t, line, weights, rng)
        donor = donors(curve / np.ptp(t), weights, gaps, rng)
        with np.errstate(all="ignore"):  # y may grow as a parabola does, but no faster
            drawn = self.scales.undo(curve[gaps] + t[donor] - best[donor], k)
            growth = reach(Z @ line.beta, weights, gaps) ** 2
            return drawn.clip(*mean + growth * (np.r_[y.min(), y.max()] - mean))

    def possible(self, drawn: Array) -> Array:
        """Round the draws to values that the column could hold.

        If no value was seen just once, Good and Turing's chance of a new one is 0. So
        seen values are used, unless the draws pass the ends by half a step on average.
        """
        values, (low, high) = self.values, self.values[[0, -1]]
        drawn = drawn.clip(0, 1) if self.scales.share else drawn
        if self.step:
            drawn = (drawn * self.unit / self.step).round() * self.step / self.unit
        drawn[(drawn < low) & (self.heaps[0] | (drawn <= 0) & (low >= 0))] = low
        past = (drawn >= 0) & (high <= 0) | (drawn >= 1) & self.scales.share
        drawn[(drawn > high) & (self.heaps[-1] | past)] = high
        if self.counts.min() == 1:
            return drawn
        nearest = values[((values[1:] + values[:-1]) / 2).searchsorted(drawn)]
        beyond = abs(drawn - drawn.clip(low, high))
        passes = (beyond > 0) & (beyond.mean() > np.diff(values).mean() / 2)
        return np.where(passes, drawn, nearest)
