"""A table's values, read as the levels of categories."""

from numbers import Number
from typing import Any, NamedTuple

import numpy as np
import pandas as pd


class Levels(NamedTuple):
    """A categorical column: row i holds ``levels[codes[i]]``, or a gap if -1."""

    codes: np.ndarray
    levels: list[Any]
    name: str = ""  # for an error message
    declared: bool = False

    def among(self, known: list[Any]) -> np.ndarray:
        """Each row's position in `known`, or -1 for a gap or another level."""
        places = positions(self.levels, known)
        if -1 in places:
            self.require_like(known)
        return np.array([*places, -1]).take(self.codes)

    def require_like(self, known: list[Any]) -> None:
        """Refuse levels that are unseen only because they are of another type."""
        new, old = ({isinstance(v, str) for v in side} for side in (self.levels, known))
        if new and old and new.isdisjoint(old):
            raise ValueError(
                f"The fit saw levels such as {known[0]!r} in {self.name}, but now it "
                f"holds {self.levels[0]!r}. Give them the same type."
            )
        require_same_sort(self, known)

    def joined_to(self, known: list[Any]) -> list[Any]:
        """Old and new levels: in their declared order if any, and else sorted."""
        new = set(self.levels)
        if self.declared and new.issuperset(known):
            return self.levels
        if new.issubset(known):
            return known
        require_same_sort(self, known)
        return sorted(new.union(known), key=numbers_first)


def read_levels(column: Any, name: str) -> Levels:
    """Number the distinct values of a column."""
    declared = isinstance(column.dtype, pd.CategoricalDtype)
    if declared:
        codes, levels = column.array.codes, column.array.categories
    else:
        try:
            codes, levels = factorise(column)
        except TypeError as error:
            raise TypeError(
                f"In {name}, each argument must be a string, a number or a gap: "
                f"{error}."
            ) from error
    if levels.dtype.kind == "c":
        raise ValueError(f"Complex data not supported, as in {name}.")
    listed = (pd.Index(levels) if levels.dtype.kind in "mM" else levels).tolist()
    if np.inf in listed or -np.inf in listed:
        raise ValueError(f"X has infinity in {name}. Mark a gap with NaN.")
    return Levels(codes, listed, name, declared)


def factorise(column: Any) -> tuple[np.ndarray, Any]:
    """Codes, and the levels in the order in which they first appear."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind not in "mM":
        column = np.asarray(column, np.result_type(column.dtype))  # native byte order
    values = getattr(column, "array", column)
    return pd.factorize(values, size_hint=256)  # or it makes room for every row


def positions(levels: list[Any], among: list[Any]) -> list[int]:
    """The position of each level in a list, or -1 if it is not there."""
    position = {level: i for i, level in enumerate(among)}
    return [position.get(level, -1) for level in levels]


def spelling(level: Any) -> float | str:
    """What a level has in common with itself in another type, such as a file's text."""
    text = str(level).strip().lower().removesuffix(" 00:00:00")
    try:
        value = float(text)
    except ValueError:
        return text
    return value if value.is_integer() else f"{value:.6g}"  # as far as a float32 goes


def require_same_sort(column: Levels, known: list[Any]) -> None:
    """Refuse "1" where the fit saw 1, or a date for a Timestamp: neither is unseen."""
    if not known or all(isinstance(level, str) for level in [*known, *column.levels]):
        return
    twins = {spelling(level): level for level in known}
    for level in set(column.levels).difference(known):
        twin = twins.get(spelling(level))
        if twin is not None and not (isinstance(twin, str) and isinstance(level, str)):
            raise ValueError(
                f"In {column.name}, {level!r} is not the level {twin!r} that was seen "
                "before. Give them the same type."
            )


def numbers_first(level: Any) -> tuple[bool, Any]:
    return (False, level) if isinstance(level, Number) else (True, str(level))
