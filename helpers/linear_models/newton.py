"""Newton's method for the penalised log loss.

The class scores are ``X @ W @ code``. Adding a number to every score changes no
probability, so K classes need only K - 1 columns of weights: `code` maps them to K.
"""

from typing import Any

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from helpers._input import Array

MAX_STEPS = 200
TOLERANCE = 1e-13  # stop once a step promises to remove less than this part of the loss


def log_probabilities(scores: Array) -> Array:
    """Return the log of the softmax, keeping the digits of probabilities near 1."""
    scores = scores - scores.max(axis=1, keepdims=True)
    return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)


def derivatives(p: Array, y: np.ndarray, code: Array) -> tuple[Array, Array]:
    """Return each row's slope and curvature: ``p - y``, ``p (1 - p)`` if binary."""
    away = code.T - code.T[y, None]
    slope = np.einsum("ik,ika->ia", p, away)
    away = away - slope[:, None]
    return slope, np.einsum("ik,ika,ikb->iab", p, away, away)


def exact_step(X: Array, curvature: Array, penalty: Array, gradient: Array) -> Array:
    """Solve ``H step = gradient``, with the Hessian ``X' curvature X + penalty``."""
    blocks = [[(X.T * c) @ X for c in row] for row in curvature.transpose(1, 2, 0)]
    hessian = np.block(blocks) + np.kron(np.eye(len(blocks)), penalty)
    return np.linalg.solve(hessian, gradient.T.ravel()).reshape(gradient.T.shape).T


def iterative_step(X: Any, curvature: Array, penalty: Any, gradient: Array) -> Array:
    """Solve the same roughly, by conjugate gradients, without ever forming H."""
    diagonal = (X * X).T @ np.einsum("iaa->ia", curvature) + penalty.diagonal()[:, None]
    # Word counts converge faster with this partial rescaling than with a unit diagonal.
    unit, Xt = diagonal**-0.25, X.T

    def times_hessian(v: Array) -> Array:
        V = unit * v.reshape(unit.shape)
        return unit * (Xt @ np.einsum("iab,ib->ia", curvature, X @ V) + penalty @ V)

    hessian = LinearOperator((unit.size, unit.size), times_hessian, dtype=float)
    step, unfinished = cg(hessian, (unit * gradient).ravel(), rtol=0.05)
    if unfinished:
        raise RuntimeError("Conjugate gradients did not converge. Raise l2.")
    return unit * step.reshape(unit.shape)


def newton(X: Any, y: np.ndarray, code: Array, penalty: Any) -> tuple[Array, int]:
    """Minimise ``log loss + (1/2) W' penalty W``. Return W and the number of steps."""
    solve = exact_step if isinstance(penalty, np.ndarray) else iterative_step

    def loss(W: Array) -> float:
        log_p = log_probabilities(X @ W @ code)
        return -log_p[np.arange(len(y)), y].sum() + np.vdot(W, penalty @ W) / 2

    W = np.zeros((X.shape[1], len(code)))
    for count in range(1, MAX_STEPS + 1):
        slope, curvature = derivatives(np.exp(log_probabilities(X @ W @ code)), y, code)
        gradient = X.T @ slope + penalty @ W
        step, before = solve(X, curvature, penalty, gradient), loss(W)
        converged = abs(np.vdot(gradient, step)) <= TOLERANCE * before
        while loss(W - step) > (1 + TOLERANCE) * before:
            step = step / 2
        W = W - step
        if converged:
            return W, count
    raise RuntimeError(f"Newton's method did not converge in {count} steps. Raise l2.")
