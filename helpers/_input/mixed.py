"""A table in which some columns are quantities and others are levels."""

from typing import Any

import numpy as np
import pandas as pd

from helpers._input.levels import Levels, read_levels
from helpers._input.numbers import Kind, kind_of, read_column, read_numbers
from helpers._input.table import Table
from helpers._input.types import Array


def settled_kinds(table: Table, known: list[Kind], categorical: Any) -> list[Kind]:
    """Each column's kind: "number", "time", "level", or "empty" if it has only gaps."""
    chosen = chosen_columns(categorical, table)
    kinds: list[Kind] = []
    for j, (kind, column) in enumerate(zip(known, table.columns())):
        if kind == "empty":
            kind = "level" if j in chosen else quick_kind(column)
        elif kind == "number" and quick_kind(column) == "level":
            raise ValueError(
                f"Earlier batches had numbers in {table.describe(j)}, but this one "
                "has levels. List the column in `categorical` and fit again."
            )
        kinds.append("level" if kind == "truth" else kind)
    return kinds


def quick_kind(column: Any) -> Kind:
    """What a column holds. One level among its first values settles that."""
    kind = kind_of(np.asarray(column[:20])) if column.dtype.kind == "O" else "empty"
    return kind if kind == "level" else kind_of(column)


def chosen_columns(chosen: Any, table: Table) -> list[int]:
    """The positions of columns given by name or, failing that, by position."""
    if chosen is None:
        return []
    if not pd.api.types.is_list_like(chosen):
        raise ValueError(f"categorical must be a list of columns, not {chosen!r}.")
    n = len(table.names)
    position = {j: j % n for j in range(-n, n)} | dict(zip(table.names, range(n)))
    for column in chosen:
        if pd.api.types.is_bool(column) or column not in position:
            raise ValueError(
                f"categorical lists {column!r}, "
                "which is not the name or position of a column."
            )
    return [position[column] for column in chosen]


def read_mixed(
    table: Table, kinds: list[Kind], measured: list[int]
) -> tuple[Array, list[Levels]]:
    """The `measured` columns as numbers, and all as levels. Other kinds are gaps."""
    numbers = np.full((len(table), len(measured)), np.nan, order="F")
    levels = [Levels(np.full(len(table), -1), [])] * len(kinds)
    place = {j: k for k, j in enumerate(measured)}
    for j, (kind, column) in enumerate(zip(kinds, table.columns())):
        if kind == "level":
            levels[j] = read_levels(column, table.describe(j))
        elif kind != "empty":
            read = read_seconds if kind == "time" else read_column
            numbers[:, place[j]] = read(column, table.describe(j))
    if np.isinf(numbers).any():  # which this refuses, naming the column
        read_numbers(Table(numbers, table.names[measured]), gaps=True)
    return numbers, levels


def read_seconds(column: Any, name: str) -> Array:
    """Durations in seconds, or dates in seconds since 1970, with NaN for each gap."""
    if (kind := kind_of(column)) == "empty":
        return np.full(len(column), np.nan)
    if kind != "time":
        raise ValueError(f"Expected dates or durations in {name}, as in the fit.")
    times = pd.Series(column).infer_objects()
    if times.dtype.kind != "m":
        times = pd.to_datetime(times, utc=True) - pd.Timestamp(0, unit="s", tz="UTC")
    return times.dt.total_seconds().to_numpy(dtype=float, na_value=np.nan)


def require_like_levels(column: Levels, known: list[Any]) -> None:
    """Refuse a column with no text where the fit saw only text, or the reverse."""
    new, old = ({isinstance(v, str) for v in side} for side in (column.levels, known))
    if new and old and new.isdisjoint(old):
        raise ValueError(
            f"The fit saw levels such as {known[0]!r} in {column.name}, but now it "
            f"holds {column.levels[0]!r}. Give them the same type."
        )
