"""Counting a tree's rows by class and answer, for every leaf and question at once.

The values of a block of columns are numbered in one sequence: leaf after leaf, column
after column, and in rising order. One count then serves all the questions at one depth,
and nothing is sorted twice.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from helpers._input import Array

CELLS = 75_000  # in a block, so that its counts stay in the processor's cache
Cost = Callable[[Array], Array]  # of each group, from its counts as classes x groups


class Block(NamedTuple):
    """Some columns of one kind. A run is the codes of one column in one leaf."""

    columns: np.ndarray  # their positions in the table
    ordered: bool  # numbers, and not levels
    codes: np.ndarray  # columns x rows
    run: np.ndarray  # for each code: leaf * len(columns) + column
    value: Array  # for each code: the number, or the level's position; NaN for a gap


def renumbered(codes: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The codes that occur, and the place of each among them, as `np.unique` gives."""
    if size > 16 * codes.size:
        used, places = np.unique(codes, return_inverse=True)
        return used, places.reshape(codes.shape)
    seen = np.zeros(size, bool)
    seen[codes] = True
    used, place = seen.nonzero()[0], np.empty(size, np.intp)
    place[used] = np.arange(len(used))
    return used, codes if len(used) == size else place.take(codes)


def numbered(columns: np.ndarray, ordered: bool, X: Array) -> Block:
    """The block for X, which is columns x rows, with all the rows in one leaf."""
    if X.min() >= 0 and X.max() < 64 and ((codes := X.astype(np.intp)) == X).all():
        used, codes = renumbered(codes + 64 * np.arange(len(X))[:, None], 64 * len(X))
        return Block(columns, ordered, codes, used // 64, used % 64.0)
    gaps = np.isnan(X)
    X = np.where(gaps, np.inf, X) if gaps.any() else X  # last in order, and all equal
    order = X.argsort(axis=1) + X.shape[1] * np.arange(len(X))[:, None]
    rising, new = X.take(order), np.ones(X.shape, bool)
    new[:, 1:] = rising[:, 1:] != rising[:, :-1]
    codes = np.empty(X.size, np.intp)
    codes[order.ravel()] = new.cumsum() - 1
    value = rising[new]
    value[value == np.inf] = np.nan
    run = np.repeat(np.arange(len(X)), new.sum(axis=1))
    return Block(columns, ordered, codes.reshape(X.shape), run, value)


def cheapest(
    block: Block, counts: Array, totals: Array, cost: Cost
) -> tuple[Array, Array]:
    """For each run: the least cost of its groups, and the threshold that gives it.

    `counts` has each code's classes, and `totals` each run's. The cost is infinite for
    a run that divides nothing. The threshold is infinite if only the gaps differ.
    """
    value, edges = block.value, block.run.searchsorted(np.arange(totals.shape[1] + 1))
    first, last, sizes = edges[:-1], edges[1:] - 1, edges[1:] - edges[:-1]
    if not block.ordered:
        least = np.add.reduceat(cost(counts), first)
        return np.where(sizes > 1, least, np.inf), np.full(len(first), np.nan)

    # Entropy is concave, so no best threshold lies inside a stretch of one class.
    N, tried = counts.sum(axis=0), np.ones(len(value), bool)
    tried[:-1] = np.einsum("ci,ci->i", counts[:, :-1], counts[:, 1:]) < N[:-1] * N[1:]
    tried[first] = tried[last - 1] = True
    places = tried.nonzero()[0]
    run, starts = block.run.take(places), places.searchsorted(first)

    gaps = counts[:, last] * np.isnan(value[last])
    counts[:, first[1:]] -= totals[:, :-1]  # so that each run's sum starts afresh
    below = np.maximum(counts.cumsum(axis=1, out=counts).take(places, axis=1), 0)
    above = (totals - gaps).take(run, axis=1) - below
    costs = cost(below) + cost(np.maximum(above, 0, out=above))
    costs[places == last.take(run)] = np.inf  # above everything, it divides nothing
    least = np.minimum.reduceat(costs, starts)
    tied = (costs <= (least + 1e-12 * totals.sum(axis=0)).take(run)).nonzero()[0]
    best = places[tied[tied.searchsorted(starts)]]
    low, high = value[best], value[np.minimum(best + 1, last)]
    middle = low / 2 + high / 2
    middle = np.where(middle < high, middle, low)  # if no float lies between them
    return least + cost(gaps), np.where(np.isnan(high), np.inf, middle)


class Leaves:
    """The rows of a growing tree, by the leaf that each has reached.

    X is columns x rows. `counts` is the weight of each class in each leaf.
    """

    def __init__(
        self, X: Array, ordered: np.ndarray, y: np.ndarray, weights: Array | None
    ) -> None:
        self.X, self.ordered, self.y, self.weights = X, ordered, y, weights
        self.rows, self.leaf = np.arange(len(y)), np.zeros(len(y), np.intp)
        self.counts: np.ndarray = np.bincount(y, weights)[:, None]
        self.blocks, step = [], max(1, CELLS // (len(y) * len(self.counts)))
        for kind in (False, True):
            alike = (ordered == kind).nonzero()[0]
            for start in range(0, len(alike), step):
                part = alike[start : start + step]
                self.blocks.append(numbered(part, kind, X[part]))

    def tally(self, codes: np.ndarray, size: int) -> np.ndarray:
        """The weight of each class at each code."""
        each = None if self.weights is None else np.resize(self.weights, codes.size)
        cells = np.bincount(
            (codes + size * self.y).ravel(), each, size * len(self.counts)
        )
        return cells.reshape(-1, size)

    def least(self, cost: Cost) -> tuple[Array, Array]:
        """`cheapest`, as tables of leaves x columns."""
        found = np.empty((2, self.counts.shape[1], len(self.X)))
        for block in self.blocks:
            counts = self.tally(block.codes, len(block.value)).astype(float, copy=False)
            totals = self.counts.repeat(len(block.columns), axis=1)
            best = cheapest(block, counts, totals, cost)
            found[:, :, block.columns] = np.reshape(best, (2, -1, len(block.columns)))
        return found[0], found[1]

    def divide(
        self, asks: np.ndarray, column: np.ndarray, threshold: Array, again: bool
    ) -> list[tuple[int, int]]:
        """Put a question to each leaf that `asks`, and list each new (answer, parent).

        An answer is a level's position, or else 0 or 1 for a number, and 2 for its gap.
        Unless they are to be asked `again`, the new leaves are only counted.
        """
        kept = slice(None) if asks.all() else asks[self.leaf].nonzero()[0]
        self.rows, leaf, self.y = self.rows[kept], self.leaf[kept], self.y[kept]
        self.weights = None if self.weights is None else self.weights[kept]
        x = self.X.take((column * self.X.shape[1])[leaf] + self.rows)
        compared = (x > threshold[leaf]) + 2 * np.isnan(x)
        answer = np.where(self.ordered[column][leaf], compared, x).astype(np.intp)
        answers, parents = int(answer.max()) + 1, len(asks)
        pairs, self.leaf = renumbered(answer * parents + leaf, answers * parents)
        self.counts = self.tally(self.leaf, len(pairs))
        for k, block in enumerate(self.blocks if again else []):
            size, width = len(block.value), len(block.columns)
            used, codes = renumbered(
                block.codes[:, kept] + answer * size, answers * size
            )
            old = used % size
            run = block.run[old] + (used // size) * (parents * width)
            run = np.append(0, (run[1:] != run[:-1]).cumsum())
            self.blocks[k] = block._replace(
                codes=codes, run=run, value=block.value[old]
            )
        return [divmod(pair, parents) for pair in pairs.tolist()]
