"""Input handling: tables and series in, and the same kind of thing out."""

from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from helpers._input import Array, Table, aligned, as_floats, as_non_negative, matched
from helpers._input import read_table as as_table


class Imputer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """What the imputers share: they remember their columns and match them by name."""

    def _remember(self, table: Table) -> None:
        """Record the columns. Call it only when nothing more can fail."""
        self._names, self._named = table.names, isinstance(table.values, pd.DataFrame)
        self.n_features_in_ = len(table.names)
        self.__dict__.pop("feature_names_in_", None)
        if all(isinstance(name, str) for name in table.names):
            self.feature_names_in_ = table.names.to_numpy(dtype=object)

    def _match(self, X: Any) -> Table:
        check_is_fitted(self)
        return matched(read_table(X), self._names, self._named, type(self).__name__)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def require_whole(value: Any, name: str, least: int = 1) -> None:
    """Refuse a setting that is not a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number >= {least}, not {value!r}.")


def require_fillers(number: Any = 0, level: Any = "") -> None:
    """Refuse a filler that would leave a gap or is not a single value."""
    if not isinstance(number, Real) or not np.isfinite(float(number)):
        raise ValueError(f"number must be a finite number, not {number!r}.")
    if not pd.api.types.is_scalar(level) or pd.isna(level):
        raise ValueError(f"level must be one value that is not a gap, not {level!r}.")


def read_table(X: Any) -> Table:
    """Check that X is a dense table."""
    if sparse.issparse(X):
        raise TypeError("X is sparse. Pass X.toarray(), with NaN for each gap.")
    return as_table(X)


def is_numeric(column: Any) -> bool:
    """Whether a column holds numbers. Truth values and categories are not numbers."""
    if column.dtype != object:
        return column.dtype.kind in "iufc"
    kind = pd.api.types.infer_dtype(np.asarray(column)[~np.asarray(pd.isna(column))])
    return kind in ("integer", "floating", "mixed-integer-float", "decimal", "empty")


def read_column(column: Any, name: str) -> Array:
    """Return a column of numbers as floats, with NaN for each gap."""
    if column.dtype.kind == "c":
        raise ValueError(f"Complex data not supported, as in {name}.")
    gaps = np.asarray(pd.isna(column))
    if not (is_numeric(column) or gaps.all()):
        raise ValueError(f"Expected numbers only in {name}. Encode it or leave it out.")
    values = np.full(len(column), np.nan)
    values[~gaps] = np.asarray(column)[~gaps]
    if np.isinf(values).any():
        raise ValueError(f"There is infinity in {name}. Mark a gap with NaN.")
    return values


def read_numbers(table: Table) -> Array:
    """Return a table of numbers as floats, with NaN for each gap."""
    columns = range(len(table.names))
    return np.column_stack(
        [read_column(table.column(j), table.describe(j)) for j in columns]
    )


def read_frame(table: Table) -> pd.DataFrame:
    """Return a table of any values as a DataFrame, having checked its numbers."""
    for j in range(len(table.names)):
        column = table.column(j)
        if is_numeric(column):
            read_column(column, table.describe(j))
        elif column.dtype == object and not all(map(pd.api.types.is_hashable, column)):
            raise TypeError(
                f"In {table.describe(j)}, each argument must be a string, a number "
                "or a gap."
            )
    if isinstance(table.values, pd.DataFrame):
        return table.values
    has_levels = table.values.dtype.kind in "OSU"
    return pd.DataFrame(table.values, dtype=object if has_levels else None)


def with_numbers(column: pd.Series, fillers: Any) -> pd.Series:
    """Fill gaps with numbers. The result is floats, unless floats would blur it."""
    gaps = column.isna().to_numpy()
    values = np.where(gaps, fillers, read_column(column, f"column {column.name!r}"))
    if not gaps.any() and column.dtype != object:
        return column.copy()
    if abs(values).max() >= 2**53 and column.dtype.kind != "f":
        values = np.where(gaps, values, column.astype(object))
    return pd.Series(values, index=column.index, name=column.name)


def with_level(column: pd.Series, level: Any) -> pd.Series:
    """Fill gaps with a level, in the column's own dtype if that can hold it."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        if level not in column.cat.categories:
            column = column.cat.add_categories([level])
        return column.fillna(level)
    values = column.to_numpy(dtype=object, copy=True)
    values[column.isna().to_numpy()] = level
    filled = pd.Series(values, index=column.index, name=column.name, dtype=object)
    fits = pd.array([level]).dtype.kind == column.dtype.kind
    return filled.astype(column.dtype) if fits else filled


def from_columns(columns: list[pd.Series], table: Table) -> Any:
    """Join columns into a DataFrame if the table was one, and else into an array."""
    frame = pd.concat(columns, axis=1)
    if isinstance(table.values, pd.DataFrame):
        return frame.rename_axis(columns=table.values.columns.names)
    numeric = all(dtype.kind in "iuf" for dtype in frame.dtypes)
    return frame.to_numpy(dtype=None if numeric else object, copy=True)


def from_numbers(completions: list[Array], table: Table) -> list[Any]:
    """Return each completed array in the form in which the table came."""
    X = table.values
    if not isinstance(X, pd.DataFrame):
        return completions
    if all(dtype == np.float64 for dtype in X.dtypes):
        return [pd.DataFrame(Z, X.index, X.columns) for Z in completions]
    columns = [column for _, column in X.items()]
    return [
        from_columns(list(map(with_numbers, columns, Z.T)), table) for Z in completions
    ]


def read_results(estimates: Any, variances: Any) -> tuple[Array, Array]:
    """Return matching arrays with one entry or row for each imputation."""
    estimates, variances = _stacked(estimates), _stacked(variances)
    variances = aligned(estimates, variances, "variances")
    if isinstance(estimates, pd.DataFrame) and isinstance(variances, pd.DataFrame):
        variances = aligned(estimates.T, variances.T, "variances").T
    Q, U = as_floats(estimates, "estimates"), as_non_negative(variances, "variances")
    if Q.shape != U.shape:
        raise ValueError(
            f"estimates has shape {Q.shape}, but variances has shape {U.shape}."
        )
    if Q.ndim == 0 or len(Q) < 2:
        raise ValueError("Pooling needs the results of at least two imputations.")
    if np.isinf(Q).any():
        raise ValueError("estimates contains infinity.")
    return Q, U


def read_times(series: Any) -> Array:
    """Return the times in an index of dates or numbers, or else the positions."""
    if not isinstance(series, pd.Series):
        raise TypeError(f"Expected a pandas Series, not {type(series).__name__}.")
    index = series.index
    if isinstance(index, pd.PeriodIndex):
        index = index.to_timestamp()
    if index.empty or index.dtype.kind not in "iufmM":
        return np.arange(len(index), dtype=float)
    if index.hasnans or not index.is_monotonic_increasing:
        raise ValueError(
            "The index must run forwards in time, with no gaps. Use sort_index(), or "
            "reset_index(drop=True) if the rows are already in order."
        )
    return (index - index[0]).to_numpy().astype(float)


def _stacked(results: Any) -> Any:
    listed = isinstance(results, list | tuple)
    if listed and all(isinstance(result, pd.Series) for result in results):
        return pd.DataFrame(list(results)).reset_index(drop=True)
    return results
