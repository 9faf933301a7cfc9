"""The one table reader: a table's shape, and the names of its columns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
from scipy import sparse

from helpers._input.distributions import labels_of


@dataclass(slots=True)
class Table:
    """A pandas DataFrame, a 2-D array or a CSR array, with a name for each column.

    `index` is that of the caller's own DataFrame. `library` is the module of a data
    frame that came from elsewhere, such as polars.
    """

    values: Any
    names: pd.Index
    index: pd.Index | None = None
    library: Any = None

    def __len__(self) -> int:
        return self.values.shape[0]

    @property
    def named(self) -> bool:
        return isinstance(self.values, pd.DataFrame)

    def column(self, j: int) -> Any:
        """The column at position j."""
        return self.values[self.values.columns[j]] if self.named else self.values[:, j]

    def columns(self) -> list[Any]:
        """Every column, each stored in one piece so that it is quick to read."""
        if self.named:
            return [column for _, column in self.dense().values.items()]
        return list(np.asfortranarray(self.dense().values).T)

    def dense(self) -> "Table":
        """This table. A sparse one is refused, rather than filled in unasked."""
        if sparse.issparse(self.values):
            raise TypeError("X is sparse, and this needs it dense. Pass X.toarray().")
        return self

    def take(self, rows: np.ndarray) -> "Table":
        """The rows at these positions."""
        values = self.values.iloc[rows] if self.named else self.values[rows]
        index = None if self.index is None else self.index[rows]
        return replace(self, values=values, index=index)

    def describe(self, j: int) -> str:
        """The column at position j, for an error message."""
        name = self.names[j]
        return f"column {name.item() if isinstance(name, np.generic) else name!r}"


def as_array(values: Any) -> np.ndarray:
    """An array, made without turning numbers into text, or masks into values."""
    if np.ma.isMaskedArray(values):
        return np.where(np.ma.getmaskarray(values), np.nan, values.data.astype(object))
    if hasattr(values, "__array__"):
        return np.asarray(values)
    return np.array(values, dtype=object)


def in_pandas(column: nw.Series) -> Any:
    """Another library's column, with its declared levels or all its digits."""
    if isinstance(column.dtype, nw.Enum):
        return pd.Categorical(column.to_list(), column.dtype.categories)
    values = column.to_numpy()
    floated = column.dtype.is_integer() and values.dtype.kind == "f"  # to hold a gap
    if floated and (abs(values) >= 2**53).any():
        return pd.arrays.IntegerArray(column.fill_null(0).to_numpy(), np.isnan(values))
    return values


def read_table(X: Any) -> Table:
    """Check that X has rows and columns, leaving each value's type as it is."""
    index, library = X.index if isinstance(X, pd.DataFrame) else None, None
    if sparse.issparse(X):
        X = X if type(X) is sparse.csr_array else sparse.csr_array(X)
    elif isinstance(X, Mapping):
        labelled = any(labels_of(column) is not None for column in X.values())
        X = pd.DataFrame(X)
        index = X.index if labelled else None
    elif isinstance(X, list | tuple) and X and all(labels_of(r) is not None for r in X):
        X, labelled = pd.DataFrame(X), isinstance(X[0], pd.Series)
        index = X.index if labelled else None
    elif index is None and type(X) is not np.ndarray:
        frame = nw.from_native(X, eager_only=True, pass_through=True)
        if isinstance(frame, nw.DataFrame):
            columns = {it.name: in_pandas(it) for it in frame.iter_columns()}
            X = pd.DataFrame(columns, copy=False)
            library = nw.get_native_namespace(frame)
        else:
            X = as_array(X)
    if X.ndim != 2:
        raise ValueError(
            f"X must be a table with rows of equal length, but its shape is {X.shape}. "
            "Reshape your data so that it has one row for each example."
        )
    for size, kind in zip(X.shape, ["sample", "feature"]):
        if size == 0:
            raise ValueError(
                f"X is empty: it has 0 {kind}(s) (shape={X.shape}) "
                "while a minimum of 1 is required."
            )
    if not isinstance(X, pd.DataFrame):
        return Table(X, pd.RangeIndex.from_range(range(X.shape[1])))
    if X.columns.has_duplicates:
        repeated = X.columns[X.columns.duplicated()].tolist()
        raise ValueError(f"X has repeated column names: {repeated}.")
    return Table(X, X.columns, index, library)


def matched(table: Table, names: pd.Index, by_name: bool, model: str) -> Table:
    """Put the columns in the order of the fit: by name if both sides have names."""
    X = table.values
    if by_name and table.named and not X.columns.equals(names):
        missing = names.difference(X.columns, sort=False).tolist()
        unknown = X.columns.difference(names, sort=False).tolist()
        if missing or unknown:
            raise ValueError(
                "The columns of X are not those of the fit. "
                f"Missing: {missing[:10]}. Not seen in the fit: {unknown[:10]}."
            )
        X = X.iloc[:, X.columns.get_indexer(names)]
    if X.shape[1] != len(names):
        raise ValueError(
            f"X has {X.shape[1]} features, but {model} is expecting "
            f"{len(names)} features as input."
        )
    return Table(X, names if by_name else table.names, table.index, table.library)


def as_one_row(row: Any) -> Any:
    """Return a single example as a table of one row."""
    if isinstance(row, pd.Series | Mapping):
        return pd.Series(row, dtype=object).to_frame().T
    if not (hasattr(row, "columns") or sparse.issparse(row)):
        row = read_table(row).values if as_array(row).ndim == 2 else as_array(row)
    if len(row.shape) < 2:
        return row.reshape(1, -1)
    if row.shape[0] != 1:
        raise ValueError(f"Expected one row, but was given {row.shape[0]}.")
    return row


def feature_names(names: Any, fitted: pd.Index) -> pd.Index:
    """Return the caller's names for the columns, or else those of the fit."""
    if names is None:
        return fitted
    names = pd.Index(names)
    if len(names) != len(fitted) or names.has_duplicates:
        raise ValueError(
            f"names must hold {len(fitted)} different names, one for each column, "
            f"but it has {len(names)}, of which {names.nunique()} differ."
        )
    if set(names) == set(fitted) and not names.equals(fitted):
        raise ValueError(f"names lists the columns {fitted.tolist()} in another order.")
    return names
