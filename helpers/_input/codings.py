"""Any column as one column of floats, and those floats as the column's own values."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers._input.levels import read_levels
from helpers._input.numbers import Kind, kind_of, read_column
from helpers._input.types import Array

TICK = pd.Timedelta(microseconds=1)
DAY = pd.Timedelta(days=1) / TICK


class Coding(NamedTuple):
    """A level is coded by its position, and a time by its ticks since `origin`.

    Whole numbers too large for a float are counted from an origin too.
    """

    kind: Kind = "number"
    origin: Any = None
    levels: tuple[Any, ...] = ()

    def encode(self, column: Any, name: str) -> Array:
        """Floats, with NaN for a gap and for what the coding has never seen."""
        if self.kind == "level":
            codes = read_levels(column, name).among(list(self.levels))
            return np.where(codes < 0, np.nan, codes)
        if self.kind == "empty" and kind_of(column) != "number":
            return np.full(len(column), np.nan)
        if self.origin is not None:
            column = self._since_origin(pd.Series(column), name)
        values = read_column(column, name)
        if np.isinf(values).any():
            raise ValueError(f"There is infinity in {name}. Mark a gap with NaN.")
        return values

    def _since_origin(self, column: pd.Series, name: str) -> Any:
        if column.isna().all():
            return np.full(len(column), np.nan)
        try:
            if self.kind == "time":
                return (as_times(column) - self.origin) / TICK
            return column.astype(object) - self.origin
        except TypeError as error:
            raise ValueError(
                f"Expected values like {self.origin} in {name}."
            ) from error

    def decode(self, values: Array) -> Any:
        """What the floats stand for. A share of a truth value stays a number."""
        if self.kind == "level":
            return np.fromiter(self.levels, dtype=object)[values.astype(int)]
        if self.kind == "time":
            return self.origin + pd.to_timedelta(values.round(), unit="us")
        if self.kind == "truth" and np.isin(values, [0, 1]).all():
            return values.astype(bool)
        if self.origin is not None:
            return np.array([self.origin + round(v) for v in values], dtype=object)
        return values


def as_times(column: pd.Series) -> pd.Series:
    """Dates or durations in pandas' own dtypes, even if they came as objects."""
    if column.dtype != object:
        return column
    if pd.api.types.infer_dtype(column.dropna()).startswith("timedelta"):
        return pd.to_timedelta(column)
    return pd.to_datetime(column)


def read_coding(column: Any, name: str, truth: Kind = "truth") -> tuple[Coding, Array]:
    """The coding that suits a column, and the column in that coding."""
    text = isinstance(column.dtype, pd.StringDtype)
    kind, origin = "level" if text else kind_of(column), None
    if kind == "empty" and column.dtype != object and column.dtype.kind not in "iuf":
        kind = "level"
    if kind == "level" or (kind == "truth" and truth == "level"):
        read = read_levels(column, name)
        levels = read.joined_to([]) or ["Unknown"]
        codes = read.among(levels)
        return Coding("level", None, tuple(levels)), np.where(codes < 0, np.nan, codes)
    if kind == "time":
        origin = as_times(pd.Series(column)).min()
    elif kind == "number" and column.dtype.kind in "iuO":
        least = pd.Series(column).dropna().min()
        if isinstance(least, int | np.integer) and abs(int(least)) >= 2**53:
            origin = int(least)
    coding = Coding(kind, origin)
    return coding, coding.encode(column, name)


def with_fillers(column: pd.Series, coding: Coding, filled: Array) -> pd.Series:
    """The column, with its gaps taken from `filled`. A complete one keeps its dtype."""
    gaps = np.asarray(column.array.isna())
    if isinstance(column.dtype, pd.CategoricalDtype) and coding.kind == "level":
        known = set(column.cat.categories)
        column = column.cat.add_categories([v for v in coding.levels if v not in known])
    if not gaps.any():
        return column.copy()
    fillers = coding.decode(filled[gaps])
    if coding.kind == "time":
        return with_times(column, gaps, fillers)
    if isinstance(column.dtype, pd.StringDtype) and isinstance(fillers[0], str):
        text = column.array.copy()
        text[gaps] = fillers
        return pd.Series(text, column.index, name=column.name, copy=False)
    if fillers.dtype == float and kind_of(column) != "level":
        wide = column.dtype.kind != "f" and abs(filled).max() >= 2**53
        if not (wide or (coding.kind == "empty" and kind_of(column) == "time")):
            return pd.Series(filled, column.index, name=column.name, copy=True)
    values = column.to_numpy(dtype=object, copy=True)
    values[gaps] = fillers
    result = pd.Series(values, column.index, name=column.name, dtype=object)
    if isinstance(column.dtype, pd.CategoricalDtype):
        fits = coding.kind == "level"
    else:
        fits = pd.array(fillers[:1].tolist()).dtype.kind == column.dtype.kind
    return result.astype(column.dtype) if fits else result


def with_times(column: pd.Series, gaps: np.ndarray, fillers: Any) -> pd.Series:
    """Fill with times, as finely as the column can hold them."""
    if column.dtype.kind in "mM":
        unit, result = column.dt.unit, column.copy()
        result[gaps] = fillers.as_unit(unit)
        return result
    if gaps.all():
        return pd.Series(fillers, column.index, name=column.name)
    days = not any(hasattr(v, "hour") or hasattr(v, "days") for v in column[~gaps])
    result = column.copy()
    result[gaps] = fillers.round("D").date if days else fillers.astype(object)
    return result
