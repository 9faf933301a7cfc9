"""Any column as one column of floats, and those floats as the column's own values."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers._input import Array, kind_of, read_levels
from helpers._input.numbers import Kind, read_column, read_times


class Coding(NamedTuple):
    """A level is coded by its position, and a time by its seconds since `origin`.

    If `text` is given, it spells the column's own levels, to suit a filler of text.
    """

    kind: Kind = "number"
    origin: Any = None
    levels: tuple[Any, ...] = ()
    text: dict[Any, str] | None = None
    observed: bool = True  # or else the one level was made up, to fill the gaps

    def encode(self, column: Any, name: str) -> Array:
        """Floats, with NaN for a gap and for what the coding has never seen."""
        if self.kind == "level":
            seen = list(self.levels) if self.observed else []
            codes = read_levels(column, name).among(seen)
            return np.where(codes < 0, np.nan, codes)
        kind = kind_of(column)
        if kind == "empty" or (self.kind == "empty" and kind in ("level", "time")):
            return np.full(len(column), np.nan)
        if self.kind == "time":
            if kind != "time" or (times := read_times(column))[0] != self.origin:
                raise ValueError(f"Expected times like those of the fit in {name}.")
            return times[1]
        return read_column(column, name)

    def decode(self, values: Array) -> Any:
        """What the floats stand for."""
        if self.kind == "level":
            return np.fromiter(self.levels, dtype=object)[values.astype(int)]
        if self.kind == "time":
            return self.origin + pd.to_timedelta((1e6 * values).round(), unit="us")
        return values


def read_coding(column: Any, name: str) -> tuple[Coding, Array]:
    """The coding that suits a column, and the column in that coding."""
    text = isinstance(column.dtype, pd.StringDtype)
    kind = "level" if text else kind_of(column)
    if kind == "empty" and column.dtype != object and column.dtype.kind not in "iuf":
        kind = "level"
    if kind in ("level", "truth"):
        read = read_levels(np.asarray(column) if text else column, name)
        codes = read.among(seen := read.joined_to([]))
        coding = Coding("level", levels=tuple(seen or ["Unknown"]), observed=bool(seen))
        return coding, np.where(codes < 0, np.nan, codes)
    if kind == "time":
        origin, seconds = read_times(column)
        return Coding(kind, origin), seconds
    return Coding(kind), read_column(column, name)


def with_fillers(column: pd.Series, coding: Coding, filled: Array) -> Any:
    """The column or its array, with its gaps taken from `filled`.

    It keeps its dtype if that can hold the fillers, but numbers become floats.
    """
    gaps = np.flatnonzero(column.array.isna())
    if text := coding.text:
        dtype = "category" if isinstance(column.dtype, pd.CategoricalDtype) else object
        spelt = column.astype(dtype).map(lambda v: text.get(v, str(v)), "ignore")
        column = spelt.astype(dtype)
    if isinstance(column.dtype, pd.CategoricalDtype) and coding.kind == "level":
        known = set(column.cat.categories)
        column = column.cat.add_categories([v for v in coding.levels if v not in known])
    if not len(gaps):
        return column.copy()
    fillers = coding.decode(filled[gaps])
    timed = coding.kind == "time" and column.dtype.kind in "mM"
    if coding.kind == "time":
        if len(gaps) == len(column) and not timed:
            return fillers.array
        fillers = like_times(fillers, column.dropna())
    elif fillers.dtype == float and kind_of(column) not in ("level", "time"):
        exact = column.dtype.kind == "f" or abs(filled).max() < 2**53
        if exact:
            return filled.copy()
    if timed or not isinstance(column.dtype, np.dtype):
        with suppress(TypeError, ValueError):
            values = column.array.copy()
            values[gaps] = fillers
            return values
    objects = column.to_numpy(dtype=object, copy=True)
    objects[gaps] = fillers
    return pd.Series(objects, column.index, dtype=object)


def like_times(times: Any, seen: pd.Series) -> Any:
    """Times, only as finely as the column that has these can hold them."""
    if seen.dtype.kind in "mM":
        return times.as_unit(seen.dt.unit)
    days = not any(hasattr(v, "hour") or hasattr(v, "days") for v in seen)
    return times.round("D").date if days else times.astype(object)
