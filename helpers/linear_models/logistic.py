"""Logistic regression: the score ``z = w'x + b`` is the log odds."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import block_diag, helmert
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags

from helpers._input import Array
from helpers.linear_models._input import LinearModel, centred, check_penalty
from helpers.linear_models.least_squares import whiten
from helpers.linear_models.newton import log_probabilities, newton
from helpers.linear_models.separation import separable

MAX_EXACT = 1000  # with more weights than this, the Hessian is too costly to form


class LogisticRegression(ClassifierMixin, LinearModel):
    """Minimise ``-sum log P(y | x) + (l2/2) |w|^2`` by Newton's method.

    Two classes have ``P(classes_[1] | x) = 1 / (1 + exp(-w'x - b))``, and `coef_` has
    one row. More classes have one row each, and P is the softmax of their scores.
    X may be sparse. Failure to converge is an error; `n_iter_` counts the steps.

    Examples
    --------
    >>> model = LogisticRegression(l2=0).fit([[0], [0], [1], [1], [1]], [0, 1, 0, 1, 1])
    >>> model.predict_proba([[1]]).round(3)
    array([[0.333, 0.667]])
    """

    def __init__(self, l2: float = 1.0, fit_intercept: bool = True) -> None:
        self.l2 = l2
        self.fit_intercept = fit_intercept

    def _learn(self, X: Any, y: np.ndarray) -> None:
        check_penalty(self.l2, "l2")
        self.classes_, y = np.unique(y, return_inverse=True)
        (n, d), K = X.shape, len(self.classes_)
        if K == 1:
            raise ValueError("y has only one class, but at least two are needed.")
        code = np.array([[0.0, 1.0]]) if K == 2 else helmert(K)
        large = d * (K - 1) > MAX_EXACT
        X = X.toarray() if sparse.issparse(X) and not large else X
        if self.l2 == 0 and separable(X, y, code, self.fit_intercept):
            raise ValueError(
                "The classes are separable, so there is no optimum: the loss keeps "
                "falling as the weights grow. Set l2>0."
            )
        X = X.toarray() if sparse.issparse(X) and self.l2 == 0 else X
        X, mean = centred(X, self.fit_intercept)
        m = int(self.fit_intercept)  # the intercept is the weight of a column of ones
        if large and self.l2 > 0:
            stack = sparse.hstack if sparse.issparse(X) else np.hstack
            Z, B = stack([X, np.ones((n, m))]), sparse.eye_array(d)
            Z = sparse.csr_array(Z) if sparse.issparse(Z) else Z
            penalty = sparse.diags_array(np.append(np.full(d, self.l2), np.zeros(m)))
        else:
            Z, penalty, B = whiten(X, self.l2, mean)
            Z = np.hstack([Z, np.ones((n, m))])
            penalty = block_diag(penalty, np.zeros((m, m)))
        V, self.n_iter_ = newton(Z, y, code, penalty)
        V = V if K == 2 else V @ code
        self.coef_ = (B @ V[: B.shape[1]]).T
        self.intercept_ = V[B.shape[1] :].sum(axis=0) - self.coef_ @ mean

    def decision_function(self, X: Any) -> Array:
        """Return ``w'x + b``: the log odds of two classes, or else rows x classes."""
        z = self._rows(X) @ self.coef_.T + self.intercept_
        return z[:, 0] if len(self.classes_) == 2 else z

    def predict_log_proba(self, X: Any) -> Array:
        """Return ``log P(c | x)``, as rows x classes."""
        z = self.decision_function(X)
        return log_probabilities(np.outer(z, [0, 1]) if z.ndim == 1 else z)

    def predict_proba(self, X: Any) -> Array:
        """Return ``P(c | x)``, as rows x classes."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Any) -> np.ndarray:
        """Return the most probable class of each row."""
        z = self.decision_function(X)
        return self.classes_[(z > 0).astype(int) if z.ndim == 1 else z.argmax(axis=1)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
