"""The races, one file for each module of `helpers`. All data are simulated."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

SIZES = (300, 60_000)  # rows
Job = Callable[[], Any]


def equal(ours: Any, theirs: Any) -> None:
    np.testing.assert_array_equal(ours, theirs)


def close(tolerance: float = 1e-6) -> Callable[[Any, Any], None]:
    def agree(ours: Any, theirs: Any) -> None:
        np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=tolerance)

    return agree


class Race(NamedTuple):
    """One job, done by `helpers` and by its best peer. `agree` compares the results."""

    name: str
    form: str  # of the data, such as "DataFrame" or "one row"
    ours: Job
    theirs: Job
    agree: Callable[[Any, Any], None] = close()


def fit_predict(
    make: Callable[[], Any], X: Any, y: Any, method: str = "predict"
) -> Job:
    """Fit a new model, and apply it to the same rows."""
    return lambda: getattr(make().fit(X, y), method)(X)


def one_row(make: Callable[[], Any], X: Any, y: Any, method: str = "predict") -> Job:
    """Apply a model that is already fitted to a single row."""
    model, row = make().fit(X, y), X[:1]
    return lambda: getattr(model, method)(row)
