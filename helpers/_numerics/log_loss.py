"""The penalised log loss, in coordinates that suit Newton's method.

Each example is a column here. The class scores are ``code' W X``. Adding a number to
every score changes no probability, so K classes need only K - 1 rows of weights.
"""

from collections.abc import Callable
from copy import copy
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from helpers._input import Array
from helpers._numerics.conjugate_gradients import conjugate_gradients
from helpers._numerics.least_squares import solve, whiten
from helpers._numerics.row_losses import class_code, many_classes, two_classes
from helpers._numerics.row_summary import BLOCK, centre, middle, summarise

MAX_EXACT = 80  # with more weights than this, the Hessian costs more than it saves
MAX_WHITENED = 1000  # columns
MANY = 5000  # rows
TOLERANCE = 1e-13  # stop once a step promises to remove less than this part of the loss


class Point(NamedTuple):
    """Weights, with their loss, the probabilities p, and each row's ``p - y``."""

    W: Array
    loss: float
    p: Array
    error: Array


def shifted(X: Any, intercept: bool) -> tuple[Any, Array]:
    """X' less an origin, above a row of ones if there is an intercept; the origin."""
    n, d = X.shape
    if sparse.issparse(X):  # a column that has zeros is left alone, to stay sparse
        ones = sparse.csr_array(np.ones((n, int(intercept))))
        X, origin = sparse.hstack([X, ones], format="csr", dtype=float), np.zeros(d + 1)
        X.sum_duplicates()
        full = np.flatnonzero(np.bincount(X.indices)[:d] == n)
        if intercept and len(full):
            origin[full] = middle(X[:, full].toarray())
            X.data -= origin[X.indices]
        return X.T, origin[:d]
    origin, Xt = middle(X) * intercept, np.empty((d + intercept, n))
    for i in range(0, n, BLOCK):
        np.subtract(X[i : i + BLOCK].T, origin[:, None], out=Xt[:d, i : i + BLOCK])
    Xt[d:] = 1
    return Xt, origin


class LogLoss:
    """The loss of rows X, whose classes y are numbered from 0."""

    def __init__(
        self, X: Any, y: np.ndarray, weights: Array | None, l2: float, intercept: bool
    ) -> None:
        (n, d), self.code = X.shape, class_code(y.max() + 1)
        self.weights = np.ones(n) if weights is None else weights
        self.y = y
        self.X, self.origin = shifted(X, intercept)
        self.l2, self.d = l2, d
        self.B: Array | None = None  # whitened columns have weights v, with w = Bv
        stored = self.X.data if sparse.issparse(X) else self.X
        # A penalty that is not lost beside X'X keeps the Hessian safe to solve.
        weak = np.vdot(stored, stored) * self.weights.max() >= 1e10 * l2
        if l2 == 0 or (weak and d <= MAX_WHITENED):
            self.whiten(X.toarray() if sparse.issparse(X) else X, intercept)
        size = len(self.code) * self.X.shape[0]
        most = MAX_WHITENED if self.B is not None else MAX_EXACT
        self.exact = size <= most
        if self.exact and sparse.issparse(self.X):
            self.X = self.X.toarray()
        self.Xt = self.X.T
        self.last: tuple[Array, Array] | None = None
        self.single = None  # a step needs few digits, since the next one corrects it
        if sparse.issparse(self.X):
            self.squares = self.X.power(2)
        elif not self.exact:
            self.squares = np.vecdot(self.X, self.X)
            self.single = (
                self.X.astype(np.float32) if 1e-6 < l2 < 1e9 and not weak else None
            )

    def whiten(self, X: Array, intercept: bool) -> None:
        """Change to columns that are neither badly scaled nor collinear."""
        data = centre(summarise(X, self.y % 2.0, self.weights, intercept))
        B, self.origin = whiten(data, self.l2)[1], data.mean[:-1]
        ones = np.ones((int(intercept), len(X)))
        self.X = np.vstack([B.T @ (X - self.origin).T, ones])
        self.B, self.d = B, B.shape[1]

    def penalty(self, W: Array) -> Array:
        """The gradient of the penalty, which spares the intercept."""
        pull, w = np.zeros_like(W), W[:, : self.d]
        pull[:, : self.d] = (
            self.l2 * w if self.B is None else self.l2 * w @ self.B.T @ self.B
        )
        return pull

    def scores(self, W: Array) -> Array:
        """``W X``. SciPy is quickest with the sparse matrix first."""
        return (self.Xt @ W.T).T if sparse.issparse(self.X) else W @ self.X

    def total(self, values: Array) -> Array:
        """The sum over the rows of each row of `values` times the features."""
        return (self.X @ values.T).T

    def at(self, W: Array) -> Point:
        """The loss at W."""
        z = self.scores(W)
        losses, p, error = (
            two_classes(z[0], self.y)
            if len(W) == 1
            else many_classes(z, self.y, self.code)
        )
        error *= self.weights
        return Point(
            W, losses @ self.weights + np.vdot(W, self.penalty(W)) / 2, p, error
        )

    def start(self) -> Point:
        """Zero weights or, if rows abound, a rough fit to one row in thirteen."""
        W = np.zeros((len(self.code), self.X.shape[0]))
        if (
            len(self.y) > MANY + 50 * W.size
            and self.B is None
            and not sparse.issparse(self.X)
        ):
            few = copy(self)
            few.X, few.y = self.X[:, ::13].copy(), self.y[::13]
            few.weights, few.single = 13 * self.weights[::13], None
            few.Xt = few.X.T
            point = few.at(W)
            for _ in range(3):
                gradient = few.total(point.error) + few.penalty(point.W)
                point = few.downhill(point, few.solve_hessian(point.p, gradient))
            if (point := self.at(point.W)).loss < self.weights.sum() * np.log(
                len(W) + 1
            ):
                return point
        return self.at(W)

    def hessian(self, p: Array) -> Array:
        """``X' p (1 - p) X + l2 I``. More classes add such a term for every pair."""
        m, (d, n) = len(self.code), self.X.shape
        H = np.zeros((m, d, m, d))
        H[range(m), :, range(m)] = self.penalty(np.eye(d))
        for a, b in combinations(range(m + 1), 2):
            root, gram = np.sqrt(self.weights * p[a] * p[b]), np.zeros((d, d))
            for i in range(0, n, 4 * BLOCK):
                part = self.X[:, i : i + 4 * BLOCK] * root[i : i + 4 * BLOCK]
                gram += part @ part.T
            gap = self.code[:, a] - self.code[:, b]
            H += np.outer(gap, gap)[:, None, :, None] * gram[:, None]
        return H.reshape(m * d, m * d)

    def solve_hessian(self, p: Array, gradient: Array) -> Array:
        """``A^-1 gradient``. A costly Hessian A is kept while p stays much the same."""
        if not self.exact:
            return conjugate_gradients(*self.hessian_products(p), gradient)
        if self.last is None or (abs(p - self.last[0]) > 0.1 * p).any():
            A = self.hessian(p)
            self.last = (p, A) if len(self.y) > MANY else None
        else:
            A = self.last[1]
        return solve(A, gradient.ravel()).reshape(gradient.shape)

    def hessian_products(self, p: Array) -> tuple[Callable[[Array], Array], Array]:
        """Multiplication by a Hessian too large to form, and a guess at its inverse."""
        X, Xt, weighted = self.X, self.Xt, p * self.weights
        curvature = np.einsum(
            "ki,ki->i", weighted, p[::-1] if len(p) == 2 else 1 - p
        ) / len(p)
        if sparse.issparse(X):  # word counts do best with a partial rescaling
            scale = (self.squares @ curvature + self.l2) ** -0.5
        else:
            scale = 1 / (self.squares * curvature.mean() + self.l2)
            if self.single is not None and 1e-2 < curvature.mean() < 1e6:
                X, Xt = self.single, self.single.T
        p, weighted, curvature = (a.astype(X.dtype) for a in (p, weighted, curvature))

        def times(V: Array) -> Array:
            U = (V if len(p) == 2 else self.code.T @ V).astype(X.dtype)
            z = np.ascontiguousarray((Xt @ U.T).T) if sparse.issparse(X) else U @ X
            if len(p) == 2:
                return (X @ (z[0] * curvature)) + self.penalty(V)
            z -= np.einsum("ki,ki->i", p, z)
            z *= weighted
            return self.code @ (X @ z.T).T + self.penalty(V)

        return times, scale

    def downhill(self, point: Point, step: Array) -> Point:
        """Take the step, halved as often as it takes not to overshoot."""
        while (new := self.at(point.W - step)).loss > (1 + TOLERANCE) * point.loss:
            step = step / 2
        return new

    def original(self, W: Array) -> tuple[Array, Array]:
        """The weights of the caller's columns, and the intercepts."""
        W = W if len(W) == 1 else self.code.T @ W
        w = W[:, : self.d] if self.B is None else W[:, : self.d] @ self.B.T
        return w, W[:, self.d :].sum(axis=1) - w @ self.origin
