"""Filling the gaps of a series from its neighbours in time.

An index of dates or durations gives the times, in whatever order the rows come, and so
does text that spells them in only one way. Numbers are times too, but whole or named
ones must be in order unless the name is one such as "time" or "year". With any other
index the rows are taken as evenly spaced, oldest first.

In a MultiIndex, one level must hold dates or have such a name, unless the last is
unnamed and alone holds numbers. The other levels name groups, and no value passes from
one group to another.
"""

import numpy as np
import pandas as pd

from helpers._input.codings import read_coding, with_fillers
from helpers._input.timeline import Timeline, read_timeline


def runs_of_gaps(series: pd.Series, line: Timeline) -> tuple[np.ndarray, ...]:
    """The place in time of each gap, and of the rows just before and after its run.

    At the edge of a group there is no such row, and the gap stands for itself.
    """
    gaps = np.asarray(series.array.isna())
    at = np.flatnonzero(gaps if line.order is None else gaps[line.order])
    edge = np.zeros(len(gaps) + 1, dtype=bool)
    edge[line.starts] = edge[-1] = True
    opens = np.ones(len(at) + 1, dtype=bool)
    opens[1:-1] = (at[1:] - at[:-1] > 1) | edge[at[1:]]
    run = opens[:-1].cumsum() - 1
    first, last = at[opens[:-1]][run], at[opens[1:]][run]
    before = np.where(edge[first], at, first - 1)
    return at, before, np.where(edge[last + 1], at, last + 1)


def carried(series: pd.Series, line: Timeline, *places: np.ndarray) -> pd.Series:
    """A copy of the series, in which the first places take the values of the second."""
    to, source = (p if line.order is None else line.order[p] for p in places)
    values = series.array.copy()
    values[to] = values.take(source)
    return pd.Series(values, series.index, series.dtype, series.name, copy=False)


def forward_fill(series: pd.Series) -> pd.Series:
    """Fill each gap with the last value before it in time. Gaps at the start stay.

    The index gives the times. A MultiIndex is filled within each of its groups.

    Examples
    --------
    >>> forward_fill(pd.Series([None, 1, None, 4])).tolist()
    [nan, 1.0, 1.0, 4.0]
    """
    line = read_timeline(series)
    at, before, _ = runs_of_gaps(series, line)
    return carried(series, line, at, before)


def backward_fill(series: pd.Series) -> pd.Series:
    """Fill each gap with the next value after it in time. Gaps at the end stay.

    The index gives the times. A MultiIndex is filled within each of its groups.

    Examples
    --------
    >>> backward_fill(pd.Series([1, None, 4, None])).tolist()
    [1.0, 4.0, 4.0, nan]
    """
    line = read_timeline(series)
    at, _, after = runs_of_gaps(series, line)
    return carried(series, line, at, after)


def interpolate(series: pd.Series) -> pd.Series:
    """Fill each gap from the straight line between the values on either side.

    ``y = y0 + (y1 - y0) (t - t0) / (t1 - t0)``. Gaps at either end stay. The index
    gives the times. A MultiIndex is filled within each of its groups.

    Examples
    --------
    >>> interpolate(pd.Series([10, None, 50, None], index=[0, 1, 4, 5])).tolist()
    [10.0, 20.0, 50.0, nan]
    """
    line = read_timeline(series)
    coding, y = read_coding(series, "the series")
    if coding.levels and series.notna().any():
        raise ValueError("Expected numbers only, or times, in the series.")
    if not np.isin(np.flatnonzero(np.diff(line.times) == 0) + 1, line.starts).all():
        raise ValueError("The index repeats a time, so no one line joins the values.")
    at, before, after = runs_of_gaps(series, line)
    inside = (before < at) & (at < after)
    places = np.array([at[inside], before[inside], after[inside]])
    t, t0, t1 = line.times[places]
    rows = places if line.order is None else line.order[places]
    y, (_, y0, y1) = y.copy(), y[rows]
    y[rows[0]] = y0 + (y1 - y0) * ((t - t0) / (t1 - t0))
    if coding.origin is None:
        return pd.Series(y, series.index, name=series.name, copy=False)
    return with_fillers(series, coding, np.nan_to_num(y)).mask(np.isnan(y))
