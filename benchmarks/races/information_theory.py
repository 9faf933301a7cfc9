"""The measures beside SciPy and scikit-learn, and the tree beside scikit-learn's."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics import mutual_info_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier

from benchmarks.races import Race, fit_predict, one_row
from helpers import information_theory as ours


def peer(depth: int, encode: bool = False) -> Any:
    """A tree with as many leaves as ours, since every question here has two answers."""
    tree = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
    return make_pipeline(OrdinalEncoder(), tree) if encode else tree


def nearly_all_equal(one: np.ndarray, other: np.ndarray) -> None:
    """The two trees may break a tie between questions differently."""
    assert np.mean(one == other) > 0.98


def grow_predict(X: Any, y: Any, depth: int) -> np.ndarray:
    return ours.grow_tree(X, y, depth).predict(X)


def trees(rows: int, rng: np.random.Generator) -> Iterator[Race]:
    X = rng.normal(size=(rows, 12))
    score = X @ rng.normal(size=12) + rng.normal(size=rows)
    words = pd.DataFrame(np.where(X > 0, "yes", "no")).add_prefix("vote ")
    for form, table, y, depth in [
        ("array", X, score > 0, 3),
        (
            "DataFrame, 5 classes, depth 5",
            pd.DataFrame(X),
            np.digitize(score, [-3, -1, 1, 3]),
            5,
        ),
        ("0 and 1", (X > 0).astype(int), score > 0, 3),
        ("strings", words, np.where(score > 0, "a", "b"), 3),
    ]:
        theirs = fit_predict(partial(peer, depth, table is words), table, y)
        yield Race(
            "grow_tree",
            form,
            partial(grow_predict, table, y, depth),
            theirs,
            nearly_all_equal,
        )
    tree, theirs = ours.grow_tree(X, score > 0), one_row(partial(peer, 3), X, score > 0)
    yield Race("Tree.predict", "one row", partial(tree.predict, X[:1]), theirs)


def bits_of_mutual_information(x: Any, y: Any) -> float:
    return mutual_info_score(x, y) / np.log(2)


def races(rows: int, rng: np.random.Generator) -> Iterator[Race]:
    yield from trees(rows, rng)
    p, q = rng.dirichlet(np.ones(rows), 2)
    bits = partial(stats.entropy, base=2)
    yield Race("entropy", "array", partial(ours.entropy, p), partial(bits, p))
    yield Race(
        "kl_divergence", "array", partial(ours.kl_divergence, p, q), partial(bits, p, q)
    )
    yield Race(
        "cross_entropy",
        "array",
        partial(ours.cross_entropy, p, q),
        lambda: bits(p) + bits(p, q),
    )
    x, y = rng.integers(8, size=rows), rng.integers(3, size=rows)
    shared = bits_of_mutual_information
    for form, pair in [
        ("array", (x, y)),
        ("strings", (pd.Series(x).astype(str), pd.Series(y).astype(str))),
    ]:
        yield Race(
            "information_gain",
            form,
            partial(ours.information_gain, *pair),
            partial(shared, *pair),
        )
    yield Race(
        "conditional_entropy",
        "array",
        partial(ours.conditional_entropy, x, y),
        lambda: bits(np.bincount(y)) - shared(x, y),
    )
    yield Race(
        "gain_ratio",
        "array",
        partial(ours.gain_ratio, x, y),
        lambda: shared(x, y) / bits(np.bincount(x)),
    )
