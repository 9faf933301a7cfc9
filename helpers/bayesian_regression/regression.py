"""The posterior over the weights, and the predictions that follow from it."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import qr
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_is_fitted

from helpers._input import Array
from helpers.bayesian_regression._input import BatchModel, check_count
from helpers.bayesian_regression.evidence import log_evidence, maximise_evidence
from helpers.bayesian_regression.summary import Spectrum, Summary, decompose


def posterior(data: Spectrum, precision: float, noise: float) -> tuple[Array, Array]:
    """Return the mean of the weights, and a root C of their covariance ``CC'``.

    The posterior precision ``lambda I + X'X / sigma^2`` is diagonal along the axes
    V of the SVD. An axis that X never takes has ``s = 0``, and keeps its prior.
    """
    unseen = (0, len(data.V) - len(data.s))
    s, z = np.pad(data.s, unseen), np.pad(data.z, unseen)
    variance = 1 / (precision + s**2 / noise)
    return data.V @ (variance * (s * z / noise)), data.V * np.sqrt(variance)


class BayesianLinearRegression(RegressorMixin, BatchModel):
    """The model ``y ~ N(w'x + b, sigma^2)``, with the prior ``w ~ N(0, I / lambda)``.

    Parameters
    ----------
    prior_precision, noise_variance : float or None
        ``lambda`` and ``sigma^2``. Each None is chosen to maximise the evidence.
    fit_intercept : bool
        Whether there is an intercept b. Its prior is flat.

    Attributes
    ----------
    coef_, intercept_
        The posterior means of w and b.
    covariance_
        The posterior covariance of w, ``(lambda I + X'X / sigma^2)^-1``, where X is
        centred if there is an intercept.
    prior_precision_, noise_variance_
        The values used, whether given or chosen.
    log_evidence_
        ``log p(y | X)``. The flat prior is taken to have density 1, so compare models
        that all have an intercept, or that all lack one.

    Notes
    -----
    The evidence may be greatest at a limit, and the value chosen then stops at
    rounding error. If X explains nothing, ``lambda`` is huge and w is all but 0. If
    the fit is perfect, ``sigma^2`` is tiny, and rounding sets the log evidence. With
    no more rows than parameters the evidence may favour a perfect fit by chance, so
    give `noise_variance` there if it is known.

    One row cannot fix both b and ``sigma^2``: `fit` refuses it, and `partial_fit`
    keeps it and waits for a second.

    Examples
    --------
    >>> model = BayesianLinearRegression(1.0, 1.0, fit_intercept=False)
    >>> model = model.fit([[1], [1]], [1, 2])
    >>> model.coef_.round(4), model.covariance_.round(4), round(model.log_evidence_, 4)
    (array([1.]), array([[0.3333]]), -3.3872)
    >>> model.predictive([[3]]).round(4)
       mean  aleatoric  epistemic
    0   3.0        1.0        3.0
    """

    def __init__(
        self,
        prior_precision: float | None = None,
        noise_variance: float | None = None,
        fit_intercept: bool = True,
    ) -> None:
        self.prior_precision = prior_precision
        self.noise_variance = noise_variance
        self.fit_intercept = fit_intercept

    def _solve(
        self, summary: Summary, precision: float | None, noise: float | None
    ) -> None:
        data = decompose(summary)
        precision, noise = maximise_evidence(data, precision, noise)
        self.prior_precision_, self.noise_variance_ = float(precision), float(noise)
        self.log_evidence_ = log_evidence(data, precision, noise)
        self.coef_, self._root = posterior(data, precision, noise)
        self.covariance_ = self._root @ self._root.T
        self.intercept_ = float(data.y_mean - data.x_mean @ self.coef_)
        # The height of the line at the mean of X is independent of w.
        self._x_mean = data.x_mean
        self._height_variance = noise / data.rows if data.intercept else 0.0

    def _epistemic(self, X: Array) -> Array:
        """Return ``var(w'x + b) = |C'(x - mean)|^2 + sigma^2 / n`` for each row."""
        spread = (X - self._x_mean) @ self._root
        return np.vecdot(spread, spread) + self._height_variance

    def predict(self, X: Any, return_std: bool = False) -> Any:
        """Return the predictive mean and, if asked, its total standard deviation."""
        X = self._rows(X)
        mean = X @ self.coef_ + self.intercept_
        if return_std:
            return mean, np.sqrt(self.noise_variance_ + self._epistemic(X))
        return mean

    def predictive(self, X: Any) -> pd.DataFrame:
        """Return each row's predictive mean and the two parts of its variance.

        ``aleatoric`` is the noise, and ``epistemic`` is the doubt about w and b.
        """
        rows = self._rows(X)
        parts = {
            "mean": rows @ self.coef_ + self.intercept_,
            "aleatoric": self.noise_variance_,
            "epistemic": self._epistemic(rows),
        }
        return pd.DataFrame(parts, X.index if isinstance(X, pd.DataFrame) else None)

    def sample(self, n: int, seed: int | np.random.Generator) -> Array:
        """Return n posterior draws, one to a row: w, then b if there is one."""
        check_is_fitted(self)
        check_count(n)
        rng = np.random.default_rng(seed)
        # Unlike the SVD's axes, whose signs are arbitrary, this root is unique.
        (R,) = qr(self._root.T, mode="r")
        shift = rng.standard_normal((n, len(R))) * np.copysign(1, R.diagonal()) @ R
        if not self._summary.intercept:
            return self.coef_ + shift
        b = rng.normal(
            self.intercept_ - shift @ self._x_mean, self._height_variance**0.5
        )
        return np.column_stack([self.coef_ + shift, b])
