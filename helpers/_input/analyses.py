"""The results of one analysis, repeated on several completed tables."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from helpers._input.distributions import aligned, as_floats, as_non_negative
from helpers._input.types import Array


def stacked(results: Any) -> Any:
    """A list of labelled results as a table, with a row for each."""
    listed = isinstance(results, list | tuple) and len(results)
    if listed and all(isinstance(one, pd.Series | Mapping) for one in results):
        return pd.DataFrame(list(results)).reset_index(drop=True)
    return results


def read_analyses(
    estimates: Any, variances: Any, names: Any
) -> tuple[Array, Array, pd.Index | None]:
    """Matching arrays with a row for each imputation, and any names of the columns."""
    estimates, variances = stacked(estimates), stacked(variances)
    variances = aligned(estimates, variances, "variances")
    frames = [x for x in (estimates, variances) if isinstance(x, pd.DataFrame)]
    if len(frames) == 2:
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
    if names is None:
        return Q, U, frames[0].columns if frames else None
    names = pd.Index([names] if isinstance(names, str) else names)
    if Q.ndim > 2 or len(names) != Q[0].size:
        raise ValueError(f"names must hold one name for each of {Q[0].size} estimates.")
    return Q, U, names
