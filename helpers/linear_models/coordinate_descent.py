"""The lasso, fitted one weight at a time."""

from typing import Any

import numpy as np

from helpers._input import Array
from helpers.linear_models._input import centred, check_penalty, read_training
from helpers.linear_models.linear import LinearRegression

MAX_SWEEPS = 100_000


def soft_threshold(z: Any, t: float) -> Any:
    """Move z towards 0 by t, and stop at 0: ``sign(z) max(|z| - t, 0)``.

    Examples
    --------
    >>> soft_threshold(np.array([-3.0, -0.5, 2.0]), 1)
    array([-2.,  0.,  1.])
    """
    return np.maximum(z - t, 0) + np.minimum(z + t, 0)


def lasso(X: Any, y: Any, l1: float) -> tuple[Array, float]:
    """Return the w and b that minimise ``(1/2) sum (y - w'x - b)^2 + l1 sum |w_j|``.

    Examples
    --------
    >>> w, b = lasso([[-1, 0], [0, 1], [1, 0]], [0, 3, 4], l1=1)
    >>> w.round(3), round(b, 3)
    (array([1.5, 0. ]), 2.333)
    """
    check_penalty(l1, "l1")
    X, y = read_training(LinearRegression(), X, y)
    (X, x_mean), (residual, y_mean) = centred(X), centred(y)
    w, squares = np.zeros(X.shape[1]), (X**2).sum(axis=0)
    negligible = 1e-22 * (residual @ residual)
    for _ in range(MAX_SWEEPS):
        before = w.copy()
        for j in np.flatnonzero(squares):
            w[j] = (
                soft_threshold(X[:, j] @ residual + squares[j] * w[j], l1) / squares[j]
            )
            residual -= (w[j] - before[j]) * X[:, j]
        if squares @ (w - before) ** 2 <= negligible:
            return w, float(y_mean - x_mean @ w)
    raise RuntimeError("The lasso did not converge. Raise l1, or drop near-copies.")
