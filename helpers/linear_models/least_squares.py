"""Least squares by QR. Forming ``X'X`` would lose twice as many digits."""

import numpy as np
from scipy.linalg import qr, solve_triangular

from helpers._input import Array


def rounding_noise(X: Array, mean: Array) -> Array:
    """Return the size of the rounding error in each column, once `mean` was taken."""
    n, d = X.shape
    length = np.hypot.reduce(X, axis=0, initial=0)
    size = 4 * np.sqrt(n + d) * length + np.sqrt(n) * abs(mean)
    return np.finfo(float).eps * np.where(length > 0, size, 1)


def factorise(X: Array, noise: Array) -> tuple[Array, Array, Array]:
    """Write ``X = Q L P'``, with orthonormal Q and P, and L square and invertible.

    L has a row for each direction that stands above the noise, whatever the units.
    Weights outside the span of P change no prediction, so the shortest lie within it.
    """
    Q, R, order = qr(X / noise, mode="economic", pivoting=True)
    rank = int(np.sum(abs(R.diagonal()) > 1))
    Q, R = Q[:, :rank], R[:rank, order.argsort()] * noise
    if rank == X.shape[1]:
        return Q, R, np.eye(rank)
    # Take large columns first, and erase what rounding leaves of their copies, which
    # could otherwise pass for a small column.
    turn, R, order = qr(R / noise**0.5, mode="economic", pivoting=True)
    R[np.hypot.accumulate(abs(R[::-1]))[::-1] < noise[order] ** 0.5] = 0
    kept = R.any(axis=1)
    P, T = qr((R[kept] * noise[order] ** 0.5).T, mode="economic")
    return Q @ turn[:, kept], T.T, P[order.argsort()]


def whiten(X: Array, l2: float, mean: Array) -> tuple[Array, Array, Array]:
    """Return ``Z = XB``, ``l2 B'B`` and B, where ``Z'Z + l2 B'B = I``.

    With ``w = Bv`` the problem in v is neither badly scaled nor collinear, and ridge
    regression is just ``v = Z'y``. The penalty enters as extra rows, ``sqrt(l2) I``.
    """
    Q, L, P = factorise(X, rounding_noise(X, mean))
    eye = np.eye(len(L))
    stacked = np.vstack([np.sqrt(l2) * eye, L])
    U, R, order = qr(stacked, mode="economic", pivoting=True)
    inverse = solve_triangular(R, eye)
    root = np.sqrt(l2) * inverse
    return Q @ U[len(L) :], root.T @ root, P[:, order] @ inverse
