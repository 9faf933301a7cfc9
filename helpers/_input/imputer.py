"""The base of every imputer: any table in, and the same kind of table out."""

from typing import Any, ClassVar

import narwhals as nw
import numpy as np
import pandas as pd
from sklearn.base import OneToOneFeatureMixin, TransformerMixin

from helpers._input.codings import Coding, read_coding, with_fillers
from helpers._input.estimator import Estimator
from helpers._input.numbers import Kind, read_numbers
from helpers._input.table import Table
from helpers._input.types import Array, Column, Rows


def all_floats(table: Table) -> bool:
    dtypes = table.values.dtypes.tolist() if table.named else [table.values.dtype]
    return all(dtype == np.float64 for dtype in dtypes)


class Imputer(OneToOneFeatureMixin, TransformerMixin, Estimator):
    """Codes each column as floats, with NaN for a gap, and decodes what is filled."""

    _truth: ClassVar[Kind] = "truth"

    def _learn_codings(self, X: Rows, weights: Column | None) -> tuple[Array, Any]:
        """The training rows as floats, and their weights or None."""
        table, _, weights = self._training(X, None, weights, needs_y=False)
        if all_floats(table.dense()):
            numbers = read_numbers(table, gaps=True)
            self._codings = [Coding()] * numbers.shape[1]
            for j in np.flatnonzero(np.isnan(numbers[0])):
                if np.isnan(numbers[:, j]).all():
                    self._codings[j] = Coding("empty")
            return numbers, weights
        read = [
            read_coding(column, table.describe(j), self._truth)
            for j, column in enumerate(table.columns())
        ]
        self._codings = [coding for coding, _ in read]
        return np.array([values for _, values in read]).T, weights

    def _level_counts(self) -> dict[str, int]:
        """Each column's description, and how many levels it has."""
        named = zip(self._names.tolist(), self._codings)
        return {f"column {name!r}": len(coding.levels) for name, coding in named}

    def _plain(self, table: Table) -> bool:
        uncoded = (c.kind != "level" and c.origin is None for c in self._codings)
        return all_floats(table) and all(uncoded)

    def _encoded(self, X: Rows, levels: bool = True) -> tuple[Table, Array]:
        """New rows, as a table and as floats. Unless `levels`, those are left NaN."""
        table = self._table(X).dense()
        if self._plain(table):
            return table, read_numbers(table, gaps=True)
        numbers = np.full(table.values.shape, np.nan, order="F")
        wanted = [j for j, c in enumerate(self._codings) if levels or c.kind != "level"]
        columns = table.columns() if wanted else []
        for j in wanted:
            numbers[:, j] = self._codings[j].encode(columns[j], table.describe(j))
        return table, numbers

    def _decoded(
        self, X: Any, table: Table, filled: Array, added: dict[str, Any] | None = None
    ) -> Any:
        """X with its gaps taken from `filled`, and any `added` columns after it."""
        given, added = table.values, added or {}
        if self._plain(table) and not table.named:
            return np.column_stack([filled, *added.values()]) if added else filled
        if self._plain(table):
            frame = pd.DataFrame(filled, given.index, given.columns, copy=False)
        else:
            dtype = object if not table.named and given.dtype.kind in "OSU" else None
            given = given if table.named else pd.DataFrame(given, dtype=dtype)
            columns = [column for _, column in given.items()]
            columns = list(map(with_fillers, columns, self._codings, filled.T))
            frame = pd.concat(columns, axis=1).set_axis(given.columns, axis=1)
        if added:
            frame = pd.concat([frame, pd.DataFrame(added, frame.index)], axis=1)
            frame.columns.names = given.columns.names[:1]
        if table.library is not None:
            return in_library(X, table, frame)
        return frame if table.named else as_one_array(frame)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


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
        if dtype is not None and not table.values[name].hasnans:
            continue
        values: Any = column.to_numpy()
        if values.dtype == object:
            mixed = pd.api.types.infer_dtype(values).startswith("mixed")
            values = list(map(str, values)) if mixed else values.tolist()
        elif values.dtype.kind in "mM" and column.dt.unit == "s":
            values = column.dt.as_unit("ms").to_numpy()  # the coarsest that polars has
        series = nw.new_series(name, values, backend=table.library)
        fits = isinstance(dtype, nw.Enum) and set(values) <= set(dtype.categories)
        if dtype is not None and (
            fits or dtype == nw.Categorical or dtype.is_temporal()
        ):
            series = series.cast(dtype)
        changed.append(series)
    return given.with_columns(changed).select(list(frame.columns)).to_native()
