"""A table's values, read as numbers."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import sparse

from helpers._input.table import Table
from helpers._input.types import Array, Matrix

Kind = Literal["number", "truth", "time", "level", "empty"]

KINDS: dict[str, Kind] = {
    **dict.fromkeys(
        ["integer", "floating", "mixed-integer-float", "decimal"], "number"
    ),
    **dict.fromkeys(
        ["datetime64", "datetime", "date", "timedelta64", "timedelta"], "time"
    ),
    "boolean": "truth",
    "complex": "number",  # so that reading it says what is wrong
}


def kind_of(column: Any) -> Kind:
    """What a column holds, whatever its dtype. A column of gaps is "empty"."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return "level"
    values = getattr(column, "values", column)
    if (gaps := pd.isna(values)).all():
        return "empty"
    observed = values[~gaps] if values.dtype == object else values
    return KINDS.get(pd.api.types.infer_dtype(observed), "level")


def read_column(column: Any, name: str) -> Array:
    """One column as floats, with NaN for each gap, or why it cannot be."""
    values = np.asarray(getattr(column, "values", column))
    if values.dtype.kind == "c":
        raise ValueError(f"Complex data not supported, as in {name}.")
    if values.dtype == object:
        values = np.where(pd.isna(values), np.nan, values)
    if KINDS.get(pd.api.types.infer_dtype(values)) == "time":
        raise ValueError(f"Convert the times in {name} to numbers.")
    try:
        floats = values.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"Expected numbers in {name} ({error}). Encode it, or leave it out."
        ) from error
    huge = column.dtype.kind in "iuO" and np.fmax.reduce(abs(floats), initial=0) > 2**53
    if huge and pd.Series(floats).nunique() < pd.Series(column).nunique():
        raise ValueError(
            f"{name} varies too little, for whole numbers of its size, to be held as "
            "floats. Subtract a constant from it first."
        )
    return floats


def stored_values(table: Table) -> Matrix:
    """The table as floats, without a copy where it can be."""
    X = table.values
    if sparse.issparse(X):
        if X.dtype.kind == "c":
            raise ValueError("Complex data not supported.")
        return X
    dtypes = set(X.dtypes) if table.named else {X.dtype}
    if all(isinstance(t, np.dtype) and t.kind in "biuf" for t in dtypes):
        floats = X.to_numpy(dtype=float) if table.named else X.astype(float, copy=False)
        exact = all(t.kind not in "iu" or t.itemsize < 8 for t in dtypes)
        if exact or max(floats.max(), -floats.min()) <= 2**53:
            return floats
    elif all(isinstance(t, pd.SparseDtype) and t.fill_value == 0 for t in dtypes):
        return sparse.csr_array(X.sparse.to_coo())
    columns = enumerate(table.columns())
    return np.array([read_column(c, table.describe(j)) for j, c in columns]).T


def entries(X: Matrix) -> np.ndarray:
    """The values that a dense or sparse matrix stores."""
    return X.data if sparse.issparse(X) else X  # type: ignore[return-value]


def refuse_entries(table: Table, X: Any, flagged: np.ndarray, what: str) -> None:
    """If any of the `entries` of X is flagged, say what it is, and where."""
    if flagged.any():
        k = int(flagged.argmax())
        if sparse.issparse(X):
            i, j = X.indptr.searchsorted(k, side="right") - 1, X.indices[k]
        else:
            i, j = divmod(k, X.shape[1])
        raise ValueError(f"{what} in {table.describe(j)}, row {i}.")


def read_numbers(table: Table, gaps: bool = False, keep_sparse: bool = False) -> Any:
    """Finite floats, with NaN for each gap if `gaps` are allowed.

    The result may be the caller's own array, so it must never be changed in place. With
    `keep_sparse`, a sparse table stays a CSR array, of its own dtype.
    """
    X = stored_values(table if keep_sparse else table.dense())
    X = X.toarray() if sparse.issparse(X) and not keep_sparse else X  # type: ignore[union-attr]
    values = entries(X)
    if not np.isfinite(values).all():
        refuse_entries(table, X, np.isinf(values), "X has infinity")
        if not gaps:
            refuse_entries(table, X, np.isnan(values), "X has a missing value (NaN)")
    return X


def read_quantity(column: Any, name: str) -> Array:
    """Numbers as floats, durations as seconds, and dates as seconds since 1970."""
    timed = column.dtype.kind in "mMO" and kind_of(column) == "time"
    return read_times(column)[1] if timed else read_column(column, name)


def read_times(column: Any) -> tuple[Any, Array]:
    """An origin, and the seconds since it: no duration, or 1970 in the dates' zone."""
    times, origin = pd.Series(column).infer_objects(), pd.Timedelta(0, unit="s")
    if times.dtype.kind != "m":
        zone = getattr(times.dropna().iloc[0], "tzinfo", None)
        origin = pd.Timestamp(0, unit="s", tz=zone)
        times = pd.to_datetime(times, utc=True) - pd.Timestamp(0, unit="s", tz="UTC")
    return origin, times.dt.total_seconds().to_numpy(dtype=float, na_value=np.nan)
