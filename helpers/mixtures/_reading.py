"""Reading labels with gaps, and a hidden Markov model's tables and symbols."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from helpers._input import Table, beside, read_classes
from helpers._input.distributions import as_distribution, as_floats, labels_of
from helpers._input.types import Array


def read_some_classes(
    y: Any, table: Table, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """The classes, and each row's position among them, or -1 if it has no label."""
    codes = np.full(len(table), -1)
    if (
        y is None
        or not (seen := pd.notna(y := beside(y, "y", len(table), table.index))).any()
    ):
        return np.arange(count), codes
    if seen.all():
        raise ValueError("Every row has a label. Mark a gap by None or NaN, not by -1.")
    classes, codes[seen] = read_classes(y[seen])
    if len(classes) < 2:
        raise ValueError(f"Every label is {classes[0]!r}. Label a row of each class.")
    return classes, codes


def read_chain(start: Any, moves: Any, emissions: Any) -> tuple[Array, Array, Array]:
    """A distribution over the states, and two tables with a distribution for each."""
    first = as_distribution(start, "start").copy()
    tables = {
        "moves": as_floats(moves, "moves"),
        "emissions": as_floats(emissions, "emissions"),
    }
    if (
        tables["moves"].shape != 2 * first.shape
        or tables["emissions"].shape[:-1] != first.shape
    ):
        raise ValueError(
            f"With {len(first)} states, moves needs that many rows and columns, and "
            "emissions that many rows."
        )
    require_one_order("states", start, moves, emissions, across(moves))
    require_one_order("symbols", across(emissions))
    moves, emissions = (
        np.array(
            [as_distribution(row, f"row {k} of {name}") for k, row in enumerate(table)]
        )
        for name, table in tables.items()
    )
    return first, moves, emissions


def across(table: Any) -> Any:
    """Something with the labels of a table's columns, if they have any."""
    if hasattr(table, "columns"):
        return dict.fromkeys(table.columns)
    return next(iter(table.values() if isinstance(table, Mapping) else table))


def require_one_order(what: str, *lists: Any) -> None:
    """Places count from 0, so labels must agree with those numbers and each other."""
    orders = {tuple(it) for it in map(labels_of, lists) if it is not None}
    orders = {it for it in orders if it != tuple(range(len(it)))}
    if len(orders) > 1 or any(set(it) == set(range(len(it))) for it in orders):
        raise ValueError(
            f"The {what} are numbered by position, but their labels are {orders}. "
            "Use the same labels throughout, not in different orders, and sort numbers."
        )


def read_symbols(symbols: Any, size: int = 2**20) -> np.ndarray:
    """One sequence or a row for each, of whole numbers from 0 to below `size`."""
    x = np.asarray(list(symbols) if isinstance(symbols, bytes) else symbols)
    if x.dtype.kind not in "biu" or x.ndim not in (1, 2) or not x.size:
        raise ValueError(
            "Give whole numbers: one sequence, or a table of them by rows."
        )
    if x.shape[1:] == (1,):
        raise ValueError("Each row is a sequence. Give one column as `np.ravel(x)`.")
    if x.min() < 0 or x.max() >= size:
        raise ValueError(f"The symbols must be numbered from 0 to {size - 1} at most.")
    return x.astype(np.intp)
