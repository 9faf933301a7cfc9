"""A decision tree that always asks the most informative question."""

import warnings
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from helpers import _input
from helpers._input import Array, Column, Levels, Rows
from helpers.information_theory.questions import TIE, as_feature, best_question


@dataclass(eq=False)
class Tree:
    """The `sizes` of the `classes` in some rows, and perhaps a question for them.

    `branches` maps each answer, with None for a gap, to a smaller tree. The answer is
    the level of `feature` or, if there is a `threshold`, whether its number is above
    that. `gain` is the question's information gain, in bits. The top of a tree lists
    in `left_out` the columns that were taken for identifiers.

    Examples
    --------
    >>> tree = grow_tree(pd.DataFrame({"sky": ["wet", "dry"]}), ["late", "early"])
    >>> tree.predict(pd.DataFrame({"sky": ["dry"]})).tolist()
    ['early']
    """

    classes: np.ndarray
    sizes: np.ndarray
    feature: Hashable = None
    gain: float = 0.0
    branches: dict[Hashable, "Tree"] = field(default_factory=dict)
    threshold: float | None = None
    left_out: list[Hashable] = field(default_factory=list)

    @property
    def counts(self) -> pd.Series:
        """How many rows have each label that occurs."""
        return pd.Series(self.sizes, self.classes)[self.sizes > 0]

    def answer(self, key: Hashable) -> str:
        """A key of `branches`, in words."""
        if key is None or self.threshold is None:
            return "gap" if key is None else str(key)
        return f"{'above' if key else 'up to'} {self.threshold:g}"

    def classify(self, row: Any) -> Hashable:
        """The label for one row."""
        return self.predict(_input.as_one_row(row))[0]

    def predict(self, X: Rows) -> np.ndarray:
        """Follow each row's answers as far as they lead, and take the majority there.

        The columns are matched by name.
        """
        table = _input.read_table(X).dense()

        @cache
        def column(name: Hashable, numbers: bool) -> Array | Levels:
            if name not in table.names:
                raise ValueError(f"X lacks {name!r}, a column that the tree asks about")
            j = table.names.get_loc(name)
            read = _input.read_quantity if numbers else _input.read_levels
            return read(table.column(j), table.describe(j))

        def follow(tree: Tree, rows: np.ndarray) -> None:
            labels[rows] = tree.sizes.argmax()
            if tree.branches and len(rows):
                values = column(tree.feature, tree.threshold is not None)
                if isinstance(values, Levels):
                    values.require_like([k for k in tree.branches if k is not None])
                for key, which in _divide(values, rows, tree.threshold):
                    if key in tree.branches:
                        follow(tree.branches[key], which)

        labels = np.empty(len(table), np.intp)
        follow(self, np.arange(len(table)))
        return self.classes[labels]


def grow_tree(
    X: Rows, y: Column, depth: int = 3, sample_weight: Column | None = None
) -> Tree:
    """Ask the question of greatest information gain, and repeat in each branch.

    ::

        gain = H(label) - H(label | answer)

    A question is the level of a category, or whether a number is above a threshold. A
    time counts as its seconds since 1970, and a gap is one more answer. A question
    that gains nothing is kept only if a later one gains from it, as in XOR.

    Two kinds of column are taken for identifiers, and left out unless there is no
    other. One is a category in which most rows have a level to themselves. The other
    is a counter: whole numbers that step by 1 in every row or, in over 20 rows that may
    have been shuffled or sampled, that all differ and are mostly 1 apart. A warning
    names them, as does `left_out`. To keep a counter, such as a year, divide it by 10.

    Examples
    --------
    >>> X = pd.DataFrame({"sky": ["wet", "wet", "dry"], "day": ["Mon", "Tue", "Mon"]})
    >>> grow_tree(X, ["late", "late", "early"]).feature
    'sky'
    """
    _input.checked(depth, "depth", _input.NON_NEGATIVE)
    columns, y, weights = _input.read_columns(X, y, sample_weight)
    classes, labels = _input.read_classes(y)
    names = [name for name in columns if not _is_identifier(columns[name])]
    names = names or list(columns)
    features = [as_feature(columns[name]) for name in names]

    def grow(rows: np.ndarray, depth: float) -> Tree:
        y, w = labels[rows], weights[rows]
        leaf = Tree(classes, np.bincount(y, w, len(classes)).astype(w.dtype))
        if depth < 1 or np.count_nonzero(leaf.sizes) == 1:
            return leaf
        best = best_question(features, rows, y, w)
        if best is None:
            return leaf
        name, gain = names[best.column], max(0.0, best.gain)
        groups = _divide(columns[name], rows, best.threshold)
        branches = {a: grow(group, depth - 1) for a, group in groups if len(group)}
        if gain <= TIE and not any(branch.branches for branch in branches.values()):
            return leaf
        return Tree(classes, leaf.sizes, name, gain, branches, best.threshold)

    tree = grow(np.arange(len(labels)), depth)
    tree.left_out = [name for name in columns if name not in names]
    if tree.left_out:
        warnings.warn(f"Left out, as identifiers: {tree.left_out}.", stacklevel=2)
    return tree


def _is_identifier(column: Array | Levels) -> bool:
    """Whether numbers only count the rows, or most rows have a level to themselves."""
    if isinstance(column, Levels):
        alone = np.sum(np.bincount(column.codes + 1)[1:] == 1)
        return alone > len(column.codes) / 2
    if column[0] % 1 or not np.ptp(column) >= len(column) - 1:
        return False
    if len(column) <= 20:
        return set(np.diff(column)) in ({1}, {-1})
    steps = np.diff(np.sort(column))
    return bool(steps.min() > 0 and np.mean(steps == 1) > 1 / 2)


def _divide(
    column: Any, rows: np.ndarray, threshold: float | None
) -> Iterator[tuple[Hashable, np.ndarray]]:
    """Each answer, with those of the rows that give it."""
    if threshold is None:
        codes = column.codes.take(rows)
        for code in np.bincount(codes + 1)[1:].nonzero()[0]:
            yield column.levels[code], rows.compress(codes == code)
        yield None, rows.compress(codes < 0)
    else:
        values = column.take(rows)
        yield False, rows.compress(values <= threshold)
        yield True, rows.compress(values > threshold)
        yield None, rows.compress(np.isnan(values))
