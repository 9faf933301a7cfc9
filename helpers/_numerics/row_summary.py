"""Stand a few rows in for many: a regression needs only their sums of products."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dgeqrt, dpocon, dpotrf, dpotrs, dpstrf

from helpers._input import Array

EPS = float(np.finfo(float).eps)
BLOCK = 1024  # rows taken at a time, few enough to stay in the processor's cache


class Summary(NamedTuple):
    """Rows with the same sums of products as ``[1, X, y]``, less an origin."""

    A: Array
    origin: Array
    rows: float  # the total weight
    intercept: bool  # without one, the origin is 0 and there is no column of ones


class Centred(NamedTuple):
    """Rows with the same ``X'X``, ``X'y`` and ``y'y`` as the centred data."""

    X: Array
    y: Array
    mean: Array  # this and the next two have an entry for each column, and then y's
    length: Array
    rounding: Array  # the length of the rounding error


def cholesky(gram: Array) -> Array | None:
    """R with ``R'R = X'X``, if that keeps about ten digits whatever the units."""
    squares = gram.diagonal()
    if not 1e-280 < squares.min() <= squares.max() < 1e280:
        return None
    R, failed = dpotrf(gram.T)
    if failed or dpocon(R / np.sqrt(squares), 1.0)[0] < 1e-6:
        return None
    return R


def shrink(blocks: Callable[[], Iterable[Array]]) -> Array:
    """Few rows with the products of the stacked blocks: by QR, if nothing else will do.

    The products themselves serve if each column is either well apart from the others,
    or an exact blend of them, as the last of a set of one-hot columns is.
    """
    with np.errstate(all="ignore"):
        gram = np.asarray(sum(A.T @ A for A in blocks()))
        if (R := cholesky(gram)) is not None:
            return R
        length = np.sqrt(gram.diagonal())
        unit = np.where(length, length, 1)
        _, order, rank, _ = dpstrf(gram / unit / unit[:, None], tol=1e-6)
        free, tied = order[:rank] - 1, order[rank:] - 1
        if rank and (top := cholesky(gram[np.ix_(free, free)])) is not None:
            blend = np.eye(len(gram))[:, tied]
            blend[free] = -dpotrs(top, gram[np.ix_(free, tied)])[0]
            miss = np.max([abs(A @ blend).max(axis=0) for A in blocks()], axis=0)
            if (miss <= 4 * EPS * length[tied]).all():
                return np.hstack([top, -top @ blend[free]])[:, order.argsort()]
    R = np.empty((0, len(gram)))
    for A in blocks():
        A = np.concatenate([R.T, A.T], axis=1).T
        R = np.triu(dgeqrt(min(16, *A.shape), A, overwrite_a=True)[0][: len(gram)])
    return R


def middle(X: Array) -> Array:
    """A point amid the rows, which is exact for a constant column."""
    return X[0] + (X[:: len(X) // 32 + 1] - X[0]).mean(axis=0)


def summarise(
    X: Array, y: Array, weights: Array | None, start: Summary | bool, keep: bool = False
) -> Summary:
    """Add rows to a summary. To begin one, say instead if there is an intercept.

    The rows are left as they are if they are few, or if asked to `keep` them.
    """
    if not isinstance(start, Summary):
        origin = np.append(middle(X), middle(y)) * start
        start = Summary(np.empty((0, start + len(origin))), origin, 0, bool(start))
    earlier, origin, rows, intercept = start
    few = keep or len(earlier) + len(X) <= 4 * len(origin)
    step = len(X) if few else max(BLOCK, 4 * len(origin), 32 * BLOCK // len(origin))

    def blocks() -> Iterator[Array]:
        for i in range(0, len(X), step):
            part = slice(i, i + step)
            A = np.empty((len(y[part]), earlier.shape[1]), order="F")
            A[:, 0], A[:, -1] = 1, y[part] - origin[-1]
            np.subtract(X[part].T, origin[:-1, None], out=A.T[intercept:-1])
            A = A if weights is None else A * np.sqrt(weights[part, None])
            yield np.vstack([earlier, A]) if i == 0 and rows else A

    total = rows + (len(X) if weights is None else float(weights.sum()))
    return Summary(next(blocks()) if few else shrink(blocks), origin, total, intercept)


def centre(summary: Summary) -> Centred:
    """Take out the means, by the reflection that puts the column of ones in one row."""
    A, mean, n, intercept = summary
    if intercept:
        ones, size = A[:, 0], np.copysign(np.sqrt(n), A[0, 0])
        offset = ones @ A[:, 1:] / n
        shift = (size * offset + A[0, 1:]) / (size + ones[0])
        moved = np.outer(shift, ones[1:]).T
        A, mean = np.subtract(A[1:, 1:], moved, out=moved), mean + offset
    with np.errstate(all="ignore"):
        length = np.sqrt(np.einsum("ij,ij->j", A, A))
    extreme = (length < 1e-140) | (length > 1e140)
    length[extreme] = np.hypot.reduce(A[:, extreme], axis=0, initial=0)
    # Values as large as timestamps are whole numbers, and their small steps are real.
    whole = (abs(mean) > 2.0**46) & (abs(mean) < 2.0**64) & (length > 0)
    blur = np.where(whole, 0, np.sqrt(n) * abs(mean))
    error = 4 * np.sqrt(min(n, 1e9) + len(mean)) * length + blur
    return Centred(A[:, :-1], A[:, -1], mean, length, EPS * np.where(error, error, 1))
