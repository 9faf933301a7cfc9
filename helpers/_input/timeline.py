"""A series' index, read as times within groups."""

import re
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

TIME = (
    "t|time|timestamp|date|datetime|year|season|quarter|month|week|day|hour|minute|"
    "second|period|step|wave|visit"
)
DAYS = ["%d %m", "%m %d", "%d %b", "%b %d", "%d %B", "%B %d", "%b", "%B"]
LAYOUTS = list(product(DAYS, [" %Y", " %y"], ["", " %H:%M", " %H:%M:%S"]))


class Timeline(NamedTuple):
    """`order` lists the rows group by group, oldest first, or is None if they are.

    `times` are in that order, and each group begins at one of `starts`.
    """

    order: np.ndarray | None
    times: np.ndarray
    starts: np.ndarray


def names_time(name: object) -> bool:
    return bool(re.search(f"(?<![a-z])({TIME})s?(?![a-z])", str(name).lower()))


def readings(text: pd.Index, layouts: list[str]) -> list[pd.Index]:
    """The labels as dates, in each of the layouts that fits them all."""
    found = []
    for layout in layouts:
        with suppress(ValueError):
            found.append(pd.to_datetime(text, format=layout, utc=True))
    return found


def from_text(text: pd.Index) -> pd.Index:
    """The dates or numbers that labels spell, or else the labels as they are."""
    first = text.dropna()[0] if text.notna().any() else ""
    if not re.search(r"\d", first):
        return text
    if re.match(r"\d{4}[-/.]\d|(19|20)\d{6}$", first):
        dates = readings(text, ["ISO8601"])
    else:
        spaced = text.str.replace(r"[-/., ]+", " ", regex=True)
        dates = readings(spaced, ["%m %Y", *map("".join, LAYOUTS)])
    if dates and all(dates[0].equals(other) for other in dates):
        return dates[0]
    if dates or re.match(r"\d+([-/])\d+\1\d+", first):
        raise ValueError(
            f"The index has labels such as {first!r}, which cannot be read as dates "
            "in just one way. Convert it with pd.to_datetime(index, format=...)."
        )
    if text.str.fullmatch(r"\d+").all():
        years = text.str.fullmatch(r"(1[6-9]|20)\d\d").all()
        return text.astype(float) if years else pd.Index(pd.to_numeric(text))
    text = text.str.replace(r"^(Q\d)\W?(\d{4})$", r"\2\1", regex=True)
    periods = text.str.fullmatch(r"(19|20)\d\d\W?[HQW]?\d+").all()  # 2019-20, 2020Q1
    if periods and text.str.len().nunique() == 1:
        return pd.Index(text.factorize(sort=True)[0], float, name=text.name)
    return text


def as_clock(index: pd.Index) -> pd.Index:
    """Dates, durations or numbers, if the index holds them in any form."""
    if isinstance(index, pd.CategoricalIndex):
        index = pd.Index(np.asarray(index), name=index.name)
    if isinstance(index, pd.PeriodIndex):
        return index.to_timestamp()
    if index.dtype.kind != "O":
        return index
    if index.inferred_type == "time":
        return pd.to_timedelta(index.astype(str))
    if index.inferred_type in ("date", "datetime"):
        return pd.to_datetime(index, utc=True)
    if index.inferred_type == "string":
        return from_text(index)
    return index.infer_objects()


def as_ticks(clock: pd.Index) -> np.ndarray:
    """The times as numbers. Labels that are not times are taken as evenly spaced."""
    if clock.dtype.kind not in "iufmM":
        return np.arange(len(clock))
    if clock.hasnans:
        raise ValueError("The index has a gap, so that row has no place in time.")
    return clock.asi8 if clock.dtype.kind in "mM" else clock.to_numpy()  # type: ignore[attr-defined]


def time_level(clocks: list[pd.Index]) -> int:
    """The level with dates or a name for time, or else a last, unnamed, of numbers."""
    found = [c.dtype.kind in "mM" or names_time(c.name) for c in clocks]
    if not any(found) and clocks[-1].name is None:
        *outer, last = (c.dtype.kind in "iuf" for c in clocks)
        found[-1] = last and not any(outer)
    if sum(found) != 1 and len(clocks) > 1:
        raise ValueError(
            "It is unclear which level of the index is time, and which are groups. "
            "Let exactly one level hold dates or have a name such as 'time' or 'year'."
        )
    return int(np.argmax(found))


def split_levels(index: pd.MultiIndex) -> tuple[pd.Index, np.ndarray | None, Any]:
    """The level that gives the times, each row's time, and each row's group."""
    clocks = [as_clock(level) for level in index.levels]
    t = time_level(clocks)
    others = [j for j in range(len(clocks)) if j != t]
    groups = index.codes[others[0]] if others else np.zeros(len(index), dtype=int)
    for j in others[1:]:
        groups = groups.astype(np.int64) * (len(clocks[j]) + 1) + index.codes[j]
    if clocks[t].dtype.kind not in "iufmM":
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
    labels = "iu" if clock.name is None else "iuf"
    if clock.dtype.kind in labels and not names_time(clock.name):
        raise ValueError(
            "The index is out of order, and may hold times or mere labels. Use "
            "sort_index() if they are times, or else reset_index(drop=True)."
        )
    # Rows that share a time are taken from the bottom up if the newest come first.
    rows = np.arange(len(times))
    rows = rows[::-1] if times[0] > times[np.append(starts, 0)[1] - 1] else rows
    keys = [times[rows]] if groups is None else [times[rows], groups[rows]]
    rows = rows[np.lexsort(keys)]
    return Timeline(rows if order is None else order[rows], times[rows], starts)
