"""Reduce the rows to what the posterior needs, without ever forming ``X'X``."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import qr
from scipy.linalg.lapack import dgejsv, dgeqrt

from helpers._input import Array
from helpers.linear_models._input import centred
from helpers.linear_models.least_squares import factorise

EPS = float(np.finfo(float).eps)
BLOCK = 1024  # rows factorised at a time, few enough to stay in the processor's cache


class Summary(NamedTuple):
    """The R of a QR factorisation of ``[1, X, y]``, with X and y less an origin."""

    R: Array
    origin: Array
    rows: int
    intercept: bool  # without one, the origin is 0 and there is no column of ones


class Spectrum(NamedTuple):
    """The centred data along the axes of the SVD, ``X = U diag(s) V'``."""

    s: Array  # the singular values that stand above rounding error
    z: Array  # U'y, one entry for each of them
    V: Array  # square: its last columns are the directions that X never takes
    rss: float  # |y - Uz|^2, the part of y that no weights can fit
    rows: int
    intercept: bool
    x_mean: Array
    y_mean: float
    least_noise: float  # the variance of the rounding error in y

    @property
    def freedom(self) -> int:
        """The number of rows, less one if an intercept uses it up."""
        return self.rows - self.intercept


def empty_summary(X: Array, y: Array, intercept: bool) -> Summary:
    """Return a summary of no rows, with its origin among the first rows to come."""
    _, origin = centred(np.column_stack([X[:BLOCK], y[:BLOCK]]), intercept)
    return Summary(np.empty((0, intercept + len(origin))), origin, 0, intercept)


def absorb(summary: Summary, X: Array, y: Array) -> Summary:
    """Add rows. Since ``R'R = A'A``, R can stand in for all the earlier rows A."""
    R, origin, rows, intercept = summary
    step = max(BLOCK, 4 * len(origin))
    for i in range(0, len(X), step):
        new = np.column_stack([X[i : i + step], y[i : i + step]]) - origin
        A = np.ones((len(R) + len(new), R.shape[1]), order="F")
        A[: len(R)], A[len(R) :, intercept:] = R, new
        A, _, _ = dgeqrt(min(8, *A.shape), A, overwrite_a=True)
        R = np.triu(A[: A.shape[1]])
    return Summary(R, origin, rows + len(X), intercept)


def decompose(summary: Summary) -> Spectrum:
    """Return the spectrum of the rows summarised."""
    R, mean, n, intercept = summary
    if intercept:  # projecting out the column of ones is the same as centring
        R, mean = R[1:, 1:], mean + R[0, 1:] / R[0, 0]
    length = np.hypot.reduce(R, axis=0, initial=0)
    size = 4 * np.sqrt(n + len(mean)) * length + np.sqrt(n) * abs(mean)
    rounding = EPS * np.where(size > 0, size, 1)
    U, s, V = svd(R[:, :-1], rounding[:-1])
    z = U.T @ R[:, -1]
    rss = np.sum((R[:, -1] - U @ z) ** 2) if len(s) < len(R) else 0.0
    least_noise = rounding[-1] ** 2 / n
    return Spectrum(s, z, V, rss, n, intercept, mean[:-1], mean[-1], least_noise)


def svd(X: Array, rounding: Array) -> tuple[Array, Array, Array]:
    """Return U, s and a square V, leaving out values of s that are rounding error.

    The usual SVD loses the small columns when others are very large. Jacobi's method,
    after a QR that takes the large ones first, is accurate whatever their units.
    """
    if not (abs(X) > rounding).any():
        return np.empty((len(X), 0)), np.empty(0), np.eye(X.shape[1])
    Q, L, P = factorise(X, rounding)
    A = P @ L.T  # X' = AQ'
    order = np.argsort(-abs(A).max(axis=1))
    V, T, pivots = qr(A[order], pivoting=True)
    # These options tell LAPACK to keep every singular value, however small.
    s, U, turn, scale, _, failed = dgejsv(T[: len(L)].T, joba=0, jobr=0, jobp=0)
    if failed:
        raise np.linalg.LinAlgError("The SVD of X did not converge.")
    V[:, : len(s)] = V[:, : len(s)] @ turn
    return Q[:, pivots] @ U, s * (scale[0] / scale[1]), V[order.argsort()]
