"""The base of every imputer: any table in, and the same kind of table out."""

from abc import abstractmethod
from typing import Any, Self

import narwhals as nw
import numpy as np
import pandas as pd
from sklearn.base import OneToOneFeatureMixin, TransformerMixin

from helpers._input.codings import read_coding, with_fillers
from helpers._input.estimator import Estimator, learns
from helpers._input.numbers import read_numbers
from helpers._input.table import Table
from helpers._input.types import Array, Column, Rows

MOST_LEVELS = 100


def as_rows(weights: Array) -> Array:
    """Weights that are shares, scaled up to add to the number of rows."""
    return weights / min(weights.mean(), 1)


class Imputer(OneToOneFeatureMixin, TransformerMixin, Estimator):
    """Codes each column as floats, with NaN for a gap, and decodes what is filled."""

    _accepts = ("allow_nan",)

    @learns
    def fit(
        self, X: Rows, y: object = None, sample_weight: Column | None = None
    ) -> Self:
        """Learn how to fill gaps from the training rows X. `y` is ignored."""
        table, _, given = self._training(X, None, sample_weight, needs_y=False)
        weights = np.ones(len(table)) if given is None else given.copy()
        self._learn(self._learn_codings(table), weights)
        return self

    @abstractmethod
    def _learn(self, numbers: Array, weights: Array) -> None:
        """Learn from the coded training rows."""

    def _learn_codings(self, table: Table) -> Array:
        names = map(table.describe, range(len(table.names)))
        read = list(map(read_coding, table.columns(), names))
        self._codings = [coding for coding, _ in read]
        return read_numbers(Table(np.array([x for _, x in read]).T, table.names), True)

    def _level_counts(self, weights: Array) -> list[int]:
        """How many levels each column has, if a model can learn from so many."""
        most = min(MOST_LEVELS, max(10, len(weights) / 2, weights.sum() / 2))
        for name, coding in zip(self._names.tolist(), self._codings):
            if len(coding.levels) > most:
                raise ValueError(
                    f"There are {len(coding.levels)} levels in column {name!r}, too "
                    "many to learn from. Leave it out, or merge its rare levels."
                )
        return [len(coding.levels) for coding in self._codings]

    def _plain(self, table: Table) -> bool:
        """Whether the table is all floats, and so needs no coding."""
        dtypes = table.values.dtypes.tolist() if table.named else [table.values.dtype]
        uncoded = all(c.kind not in ("level", "time") for c in self._codings)
        return uncoded and all(dtype == np.float64 for dtype in dtypes)

    def _encoded(self, X: Rows, levels: bool = True) -> tuple[Table, Array]:
        """New rows, as a table and as floats. Unless `levels`, those are left NaN."""
        table = self._table(X).dense()
        if self._plain(table):
            return table, read_numbers(table, gaps=True)
        numbers = np.full(table.values.shape, np.nan, order="F")
        for j, coding in enumerate(self._codings):
            if levels or coding.kind != "level":
                numbers[:, j] = coding.encode(table.column(j), table.describe(j))
        return table, read_numbers(Table(numbers, table.names), gaps=True)

    def _decoded(
        self, X: Any, table: Table, filled: Array, added: dict[str, Any] | None = None
    ) -> Any:
        """X with its gaps taken from `filled`, and any `added` columns after it."""
        given, added = table.values, added or {}
        if self._plain(table):
            if not table.named:
                return np.column_stack([filled, *added.values()]) if added else filled
            frame = pd.DataFrame(filled, given.index, given.columns, copy=False)
        else:
            dtype = object if not table.named and given.dtype.kind in "OSU" else None
            given = given if table.named else pd.DataFrame(given, dtype=dtype)
            columns = (column for _, column in given.items())
            parts = map(with_fillers, columns, self._codings, filled.T)
            frame = pd.DataFrame(dict(enumerate(parts)), given.index, copy=False)
            frame.columns = given.columns
        if added:
            frame = pd.concat([frame, pd.DataFrame(added, frame.index)], axis=1)
            frame.columns.names = given.columns.names[:1]
        if table.library is not None:
            return in_library(X, table, frame)
        return frame if table.named else as_one_array(frame)


def as_one_array(frame: pd.DataFrame) -> np.ndarray:
    """An array of the columns' common dtype, or of objects if they have none."""
    inferred = frame.infer_objects()
    kinds = {dtype.kind for dtype in inferred.dtypes}
    if kinds <= set("iuf") or kinds in ({"b"}, {"m"}, {"M"}):
        return inferred.to_numpy(copy=True)
    return frame.to_numpy(dtype=object, copy=True)


def in_library(X: Any, table: Table, frame: pd.DataFrame) -> Any:
    """Put the new and the filled columns into the caller's own kind of data frame."""
    given, changed = nw.from_native(X, eager_only=True), []
    for name, column in frame.items():
        dtype = given.schema.get(name)
        if dtype is not None and column.equals(table.values[name]):
            continue
        values: Any = column.to_numpy()
        if values.dtype == object:
            mixed = pd.api.types.infer_dtype(values).startswith("mixed")
            values = list(map(str, values)) if mixed else values.tolist()
        elif values.dtype.kind in "mM" and column.dt.unit == "s":
            values = column.dt.as_unit("ms").to_numpy()  # the coarsest that polars has
        series = nw.new_series(name, values, backend=table.library)
        listed = isinstance(dtype, nw.Enum) and set(values) <= set(dtype.categories)
        timed = dtype and dtype.is_temporal() and series.dtype.is_temporal()
        if dtype and (listed or timed or dtype == nw.Categorical):
            series = series.cast(dtype)
        changed.append(series)
    return given.with_columns(changed).select(list(frame.columns)).to_native()
