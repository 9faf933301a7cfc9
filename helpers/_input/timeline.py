"""A series' index, read as times within groups."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd


class Timeline(NamedTuple):
    """`order` lists the rows group by group, oldest first, or is None if they are.

    `times` are in that order, and each group begins at one of `starts`.
    """

    order: np.ndarray | None
    times: np.ndarray
    starts: np.ndarray


def as_clock(index: pd.Index) -> pd.Index:
    """Dates, durations or numbers, if the index holds them in any form."""
    if isinstance(index, pd.CategoricalIndex):
        index = pd.Index(np.asarray(index))
    if isinstance(index, pd.PeriodIndex):
        return index.to_timestamp()
    if index.dtype.kind != "O":
        return index
    if index.inferred_type == "time":
        return pd.to_timedelta(index.astype(str))
    if index.inferred_type in ("date", "datetime"):
        return pd.to_datetime(index, utc=True)
    if index.inferred_type == "string" and index[:1].str.match(r"\d{4}-\d\d").any():
        return pd.to_datetime(index, utc=True, format="ISO8601")
    return index.infer_objects()


def as_ticks(clock: pd.Index) -> np.ndarray:
    """The times as numbers. Labels that are not times are taken as evenly spaced."""
    if clock.dtype.kind not in "iufmM":
        return np.arange(len(clock))
    if clock.hasnans:
        raise ValueError("The index has a gap, so that row has no place in time.")
    return clock.asi8 if clock.dtype.kind in "mM" else clock.to_numpy()  # type: ignore[attr-defined]


def split_levels(index: pd.MultiIndex) -> tuple[pd.Index, np.ndarray | None, Any]:
    """The level that gives the times, each row's time, and each row's group."""
    clocks = [as_clock(level) for level in index.levels]
    ranks = [(c.dtype.kind in "mM", c.dtype.kind in "iuf") for c in clocks]
    t = max(range(len(clocks)), key=lambda j: (ranks[j], j))
    others = [j for j in range(len(clocks)) if j != t]
    groups = index.codes[others[0]] if others else np.zeros(len(index), dtype=int)
    for j in others[1:]:
        groups = groups.astype(np.int64) * (len(clocks[j]) + 1) + index.codes[j]
    if not any(ranks[t]):
        return clocks[t], None, groups
    if index.codes[t].min() < 0:
        raise ValueError("The index has a gap, so that row has no place in time.")
    return clocks[t], as_ticks(clocks[t]).take(index.codes[t]), groups


def read_timeline(series: pd.Series) -> Timeline:
    """Put the rows of a series in order of time, within each group."""
    if not isinstance(series, pd.Series):
        raise TypeError(f"Expected a pandas Series, not {type(series).__name__}.")
    order, starts = None, np.zeros(1, dtype=int)
    if series.empty:
        return Timeline(None, starts[:0], starts[:0])
    if isinstance(series.index, pd.MultiIndex):
        clock, times, groups = split_levels(series.index)
        if (groups[1:] < groups[:-1]).any():
            order = np.argsort(groups, kind="stable")
            groups, times = groups[order], None if times is None else times[order]
        times = np.arange(len(series)) if times is None else times
        starts = np.append(0, np.flatnonzero(groups[1:] != groups[:-1]) + 1)
    else:
        clock, groups = as_clock(series.index), None
        times = as_ticks(clock)
    backwards = times[1:] < times[:-1]
    backwards[starts[1:] - 1] = False
    if not backwards.any():
        return Timeline(order, times, starts)
    if clock.dtype.kind in "iu" and clock.name is None:
        raise ValueError(
            "The index is out of order, and may hold times or mere row numbers. Use "
            "sort_index() if they are times, or else reset_index(drop=True)."
        )
    # Rows that share a time are taken from the bottom up if the newest come first.
    rows = np.arange(len(times))
    rows = rows[::-1] if times[0] > times[np.append(starts, 0)[1] - 1] else rows
    keys = [times[rows]] if groups is None else [times[rows], groups[rows]]
    rows = rows[np.lexsort(keys)]
    return Timeline(rows if order is None else order[rows], times[rows], starts)
