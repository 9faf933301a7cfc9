"""Input handling: the values of a table, read as numbers, counts or levels."""

from numbers import Number
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from helpers._input import Table


class Levels(NamedTuple):
    """A categorical column: row i holds ``levels[codes[i]]``, or a gap if -1."""

    codes: np.ndarray
    levels: list[Any]
    declared: bool = False


def require_dense(table: Table) -> None:
    """Refuse a sparse matrix rather than fill in its zeros unasked."""
    if sparse.issparse(table.values):
        raise TypeError(
            "X is sparse. Use MultinomialNB or BernoulliNB for sparse counts, "
            "or pass X.toarray()."
        )


def read_numbers(table: Table, source: Table | None = None) -> np.ndarray:
    """Return a float64 array with NaN for each gap.

    `source` is the table as the user gave it, if `table` is already converted.
    """
    require_dense(table)
    X = _as_floats(table)
    if np.isinf(X).any():
        raise _infinity(table, _first_column(X, np.isinf(X)))
    for j in np.flatnonzero(abs(np.fmax.reduce(X)) > 2**53):
        _require_distinct(source or table, j, X[:, j])
    return X


def _require_distinct(table: Table, j: Any, floats: np.ndarray) -> None:
    """Refuse whole numbers so large that a float cannot show how they vary."""
    low, high = np.nanmin(floats), np.nanmax(floats)
    blurred = high < low + 1e6 * np.spacing(abs(high))
    exact = pd.Series(table.column(j)).reset_index(drop=True).dropna()
    if (
        blurred
        and exact.nunique() > 1
        and exact.tolist() != floats[exact.index].tolist()
    ):
        raise ValueError(
            f"{table.describe(j)} varies too little, for whole numbers of its size, to "
            "be held as floats. Subtract a constant from it first."
        )


def read_counts(table: Table) -> tuple[Any, Any]:
    """Return the counts with 0 for each gap, and a 0/1 matrix of gaps or None."""
    X = table.values
    if isinstance(X, pd.DataFrame) and all(
        isinstance(t, pd.SparseDtype) and t.fill_value == 0 for t in X.dtypes
    ):
        X = sparse.csr_array(X.sparse.to_coo())
    if not sparse.issparse(X):
        X = _as_floats(table)
    elif X.dtype.kind == "c":
        raise ValueError("Complex data not supported: X must hold counts.")
    values = entries(X)
    if values.size == 0 or 0 <= values.min() <= values.max() < np.inf:
        return X, None
    if np.isinf(values).any():
        raise _infinity(table, _first_column(X, np.isinf(values)))
    if (values < 0).any():
        column = table.describe(_first_column(X, values < 0))
        raise ValueError(f"Negative values in data: {column} has a negative count.")
    gaps = np.isnan(values)
    return with_entries(X, np.where(gaps, 0, values)), with_entries(X, gaps)


def read_presence(table: Table) -> tuple[Any, Any]:
    """Return a 0/1 matrix of the counts above zero, and one of gaps or None."""
    X = table.values
    if sparse.issparse(X) and not X.has_canonical_format:
        X = X.copy().astype(np.result_type(X.dtype, float), copy=False)
        X.sum_duplicates()
    counts, gaps = read_counts(Table(X, table.names))
    return with_entries(counts, entries(counts) > 0), gaps


def read_levels(table: Table, j: int) -> Levels:
    """Number the distinct values of column j."""
    column = table.column(j)
    declared = isinstance(column.dtype, pd.CategoricalDtype)
    if declared:
        codes, levels = column.cat.codes.to_numpy(), column.cat.categories
    else:
        try:
            codes, levels = _factorise(column)
        except TypeError as error:
            raise TypeError(
                f"In {table.describe(j)}, each argument must be a string, a number "
                f"or a gap: {error}."
            ) from error
    if levels.dtype.kind == "c":
        raise ValueError(f"Complex data not supported, as in {table.describe(j)}.")
    levels = pd.Index(levels, dtype=object if levels.dtype.kind == "f" else None)
    listed = levels.tolist()
    if np.inf in listed or -np.inf in listed:
        raise _infinity(table, j)
    return Levels(codes, listed, declared)


def _factorise(column: Any) -> tuple[np.ndarray, Any]:
    """Return codes and levels. Small whole numbers are quicker to count than hash."""
    integers = isinstance(column.dtype, np.dtype) and column.dtype.kind in "iu"
    if not (integers and 0 <= column.min() <= column.max() < 256):
        return pd.factorize(column)
    values = np.asarray(column, dtype=np.intp)
    seen = np.bincount(values) > 0
    return (seen.cumsum() - 1).astype(np.int16).take(values), np.flatnonzero(seen)


def merge_levels(known: list[Any], column: Levels) -> list[Any]:
    """List old and new levels: in their declared order if any, and else sorted."""
    new = set(column.levels)
    if column.declared and new.issuperset(known):
        return column.levels
    if new.issubset(known):
        return known
    return sorted(new.union(known), key=_numbers_first)


def positions(levels: list[Any], among: list[Any]) -> np.ndarray:
    """Return the position of each level in a list, or -1 if it is not there."""
    position = {level: i for i, level in enumerate(among)}
    return np.array([position.get(level, -1) for level in levels], dtype=np.intp)


def recode(column: Levels, levels: list[Any]) -> np.ndarray:
    """Return each row's position in `levels`, or -1 for a gap or another level."""
    return np.append(positions(column.levels, levels), -1).take(column.codes)


def read_mixed(table: Table, kinds: list[str]) -> tuple[np.ndarray, list[Levels]]:
    """Read a table as numbers and as levels, each with gaps for the other kind."""
    require_dense(table)
    numbers = np.full(table.values.shape, np.nan, order="F")
    levels = [Levels(np.full(len(numbers), -1), [])] * len(kinds)
    for j, kind in enumerate(kinds):
        if kind == "gaussian":
            numbers[:, j] = column_as_floats(table, j)
        else:
            levels[j] = read_levels(table, j)
    return read_numbers(Table(numbers, table.names), table), levels


def column_kinds(table: Table, known: list[str], categorical: Any) -> list[str]:
    """Settle the kind of each column that does not have one yet."""
    require_dense(table)
    chosen = chosen_columns(categorical, table)
    kinds = list(known)
    for j, kind in enumerate(known):
        if kind == "unknown":
            kinds[j] = "categorical" if j in chosen else column_kind(table.column(j))
        elif kind == "gaussian" and column_kind(table.column(j)) == "categorical":
            raise ValueError(
                f"Earlier batches had numbers in {table.describe(j)}, but this one "
                "has levels. List the column in `categorical` and fit again."
            )
    return kinds


def column_kind(column: Any) -> str:
    """Return "gaussian", "categorical", or "unknown" for a column of gaps."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return "categorical"
    values = np.asarray(column)
    observed = values[~pd.isna(values)]
    if observed.size == 0:
        return "unknown"
    if observed.dtype != object:
        return "gaussian" if observed.dtype.kind in "iuf" else "categorical"
    types = set(map(type, observed))
    numeric = all(issubclass(t, Number) and t is not bool for t in types)
    return "gaussian" if numeric else "categorical"


def chosen_columns(chosen: Any, table: Table) -> list[int]:
    """Return the positions of columns given by name or, failing that, by position."""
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


def column_as_floats(table: Table, j: int) -> np.ndarray:
    """Return column j as floats with NaN for each gap, or say why it cannot be."""
    values = np.asarray(table.column(j))
    if values.dtype.kind == "c":
        raise ValueError(f"Complex data not supported, as in {table.describe(j)}.")
    if values.dtype.kind in "mM":
        raise ValueError(f"Convert the times in {table.describe(j)} to numbers.")
    if values.dtype == object:
        values = np.where(pd.isna(values), np.nan, values)
    try:
        return values.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"Expected numbers in {table.describe(j)} ({error}). For levels, use "
            "CategoricalNB, or MixedNB with that column in `categorical`."
        ) from error


def entries(X: Any) -> np.ndarray:
    """Return the values that a dense or sparse matrix stores."""
    return X.data if sparse.issparse(X) else X


def with_entries(X: Any, values: np.ndarray) -> Any:
    """Return a matrix laid out like X that stores other values."""
    if sparse.issparse(X):
        return sparse.csr_array((values, X.indices, X.indptr), shape=X.shape)
    return values.astype(float, copy=False)


def first_row(X: Any) -> np.ndarray:
    """Return the first row of a dense or sparse matrix as a 1-D array."""
    return X[:1].toarray()[0] if sparse.issparse(X) else X[0]


def _as_floats(table: Table) -> np.ndarray:
    X = table.values
    dtypes = set(X.dtypes) if isinstance(X, pd.DataFrame) else {X.dtype}
    if all(isinstance(t, np.dtype) and t.kind in "biuf" for t in dtypes):
        return np.asarray(X, dtype=float)
    return np.array([column_as_floats(table, j) for j in range(X.shape[1])]).T


def _first_column(X: Any, flagged: np.ndarray) -> int:
    return int((X.indices[flagged] if sparse.issparse(X) else flagged.nonzero()[1])[0])


def _infinity(table: Table, j: int) -> ValueError:
    return ValueError(f"X has infinity in {table.describe(j)}. Mark a gap with NaN.")


def _numbers_first(level: Any) -> tuple[bool, Any]:
    return (False, level) if isinstance(level, Number) else (True, str(level))
