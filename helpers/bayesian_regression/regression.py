"""The posterior over the weights, and the predictions that follow from it."""

from functools import partial
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import NotFittedError

from helpers._input import (
    SEED,
    Array,
    Column,
    Rows,
    Seed,
    Supervised,
    checked,
    learns,
    read_numbers,
    whole,
)
from helpers._numerics.row_summary import Summary, as_numbers, summarise
from helpers._numerics.spectrum import Spectrum, decompose, within_floats
from helpers.bayesian_regression.averaging import Grid, weigh
from helpers.bayesian_regression.effects import effect
from helpers.bayesian_regression.evidence import (
    ONE_ROW,
    SETTINGS,
    log_evidence,
    misfit,
    noise_share,
)


class BayesianLinearRegression(Supervised, RegressorMixin, BaseEstimator):
    """The model ``y ~ N(w'x + b, sigma^2)``, with the prior ``w ~ N(0, I / lambda)``.

    Parameters
    ----------
    prior_precision, noise_variance : float or None
        ``lambda`` and ``sigma^2``. Any that is None is averaged over; see the notes.
        To plug in the best pair instead, use `maximise_evidence`.
    fit_intercept : bool
        Whether there is an intercept b. Its prior is flat.

    Attributes
    ----------
    coef_, intercept_, covariance_
        The posterior means of w and b, and the covariance of w, in the units of X.
        They are shrunk, which suits prediction. To judge one weight, use `effects`.
    noise_variance_
        ``sigma^2`` if it was given, or else a typical value.
    prior_precision_
        ``lambda`` if it was given. If not, a typical value in the units of X: the one
        precision that gives the weights the same mean prior variance. Passing it back
        gives nearly the same fit if rows are many, and the columns have similar
        standard deviations.
    log_evidence_
        The log marginal likelihood ``log p(y | X)``, with all that is unknown
        integrated out. The improper priors of b and of ``log sigma^2`` count as density
        1, so compare models with the same settings.

    Notes
    -----
    If ``lambda`` is unknown, the columns are standardised, so no result depends on
    their units. The weights' standard deviation ``tau = 1 / sqrt(lambda)`` then has the
    half-Cauchy hyperprior of Polson and Scott (2012), with the scale ``sigma``. An
    unknown ``sigma^2`` has Jeffreys' prior.

    With an unknown noise and three rows or fewer (two, with no intercept), the
    posterior has no finite variance: take quantiles of `sample` instead.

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

    _settings = SETTINGS

    def __init__(
        self,
        prior_precision: float | None = None,
        noise_variance: float | None = None,
        fit_intercept: bool = True,
    ) -> None:
        self.prior_precision = prior_precision
        self.noise_variance = noise_variance
        self.fit_intercept = fit_intercept

    @learns
    def fit(self, X: Rows, y: Column, sample_weight: Column | None = None) -> Self:
        """Update the prior by these rows.

        A row with a `sample_weight` of 3 counts as three rows.
        """
        return self._update(self._summarise(X, y, sample_weight, afresh=True))

    @learns
    def partial_fit(
        self, X: Rows, y: Column, sample_weight: Column | None = None
    ) -> Self:
        """Add a batch of rows. The result is that of one `fit` to all rows so far."""
        summary = self._summarise(X, y, sample_weight, afresh=False)
        enough = summary.rows > summary.intercept or self.noise_variance
        return self._update(summary) if enough else self

    @within_floats
    def _update(self, summary: Summary) -> Self:
        """Find ``Sigma^-1 = lambda I + X'X / sigma^2`` and ``m = Sigma X'y / sigma^2``.

        Along the axes of the SVD of X, both matrices are diagonal. The update has a row
        for each pair of ``lambda`` and ``sigma^2``, so just one if both were given.
        """
        data, grid, noise = self._hyperparameters(summary)
        XtX, Xty = data.products()
        lam = grid.penalty / noise
        Sigma = 1 / (lam[:, None] + XtX / noise[:, None])
        m = Sigma * (Xty / noise[:, None])
        self._posterior = data, grid, noise, m, Sigma
        return self._average(*self._posterior)

    def _summarise(
        self, X: Rows, y: Column, weights: Column | None, afresh: bool
    ) -> Summary:
        earlier = None if afresh else getattr(self, "_summary", None)
        if earlier and earlier.intercept != self.fit_intercept:
            raise ValueError("fit_intercept cannot change between batches.")
        rows = as_numbers(*self._training(X, y, weights, afresh))
        self._summary = summarise(*rows, earlier or self.fit_intercept)
        return self._summary

    def _hyperparameters(self, summary: Summary) -> tuple[Spectrum, Grid, Array]:
        """The data along their axes, the grid, and each point's ``sigma^2``."""
        self._given = lam, noise = self.prior_precision, self.noise_variance
        data = decompose(summary, standardise=lam is None)
        if data.freedom <= 0 and noise is None:
            raise ValueError(ONE_ROW)
        grid = weigh(data, lam, noise, partial(log_evidence, data))
        if grid.noise is not None:
            return data, grid, grid.noise
        return data, grid, misfit(data, noise_share(data, grid.penalty)) / data.freedom

    def _average(
        self, data: Spectrum, grid: Grid, noise: Array, m: Array, Sigma: Array
    ) -> Self:
        """The law of total variance: that within the pairs, plus that between them."""
        p, nu, seen = grid.probability, data.freedom, len(data.s)
        bounded = self.noise_variance or nu > 2
        widen = nu / (nu - 2) if grid.noise is None and bounded else 1  # Student's t
        within, apart = data.every_axis(widen * p @ Sigma), (m - p @ m)[:, :seen]
        covariance = np.diag(within[:seen]) + apart.T * p @ apart
        axes = data.V / data.scale[:, None]
        self._root = axes * np.sqrt(within)  # C, with the covariance CC'
        self._root[:, :seen] = axes[:, :seen] @ np.linalg.cholesky(covariance)
        self.coef_ = axes @ data.every_axis(p @ m)
        self.intercept_ = float(data.mean[-1] - data.mean[:-1] @ self.coef_)
        self.covariance_ = self._root @ self._root.T
        np.log(self.covariance_.diagonal())  # `within_floats` refuses a variance of 0
        self._aleatoric = float(widen * p @ noise)
        if not bounded:
            self.covariance_[:] = self._aleatoric = np.inf
        penalty, typical = np.exp(np.log([grid.penalty, noise]) @ p)
        self.noise_variance_ = float(self.noise_variance or typical)
        lam = penalty / typical / np.mean(data.scale**-2)
        self.prior_precision_ = float(self.prior_precision or lam)
        self.log_evidence_ = grid.log_evidence
        return self

    @within_floats
    def effects(self) -> pd.DataFrame:
        """Return each weight's `estimate`, and the `low` and `high` of a 95% interval.

        Each row is the posterior when that weight alone is not shrunk, so that a real
        effect is not lost among many that are zero. With more columns than rows the
        intervals seldom exclude 0, and a constant column's is infinite.

        Examples
        --------
        >>> model = BayesianLinearRegression(1.0, 1.0, fit_intercept=False)
        >>> model.fit([[1], [1], [1], [1]], [1, 2, 2, 3]).effects().round(2)
           estimate   low  high
        0       2.0  1.02  2.98
        """
        self._require_fit()
        data = self._posterior[0]
        rows = [effect(data, j, *self._given) for j in range(self.n_features_in_)]
        table = pd.DataFrame(rows, self._names, ["estimate", "low", "high"])
        return table / data.scale[:, None]

    def _epistemic(self, X: Array) -> Array:
        """``var(w'x + b) = |C'(x - mean)|^2 + sigma^2 / n`` for each row."""
        if np.isinf(self._aleatoric):
            return np.full(len(X), np.inf)
        data = self._posterior[0]
        spread = (X - data.mean[:-1]) @ self._root
        height = self._summary.intercept * self._aleatoric / data.rows
        return np.einsum("ij,ij->i", spread, spread) + height

    def predict(self, X: Rows, return_std: bool = False) -> Array | tuple[Array, Array]:
        """Return the predictive mean and, if asked, its total standard deviation."""
        rows = read_numbers(self._table(X))
        mean = rows @ self.coef_ + self.intercept_
        if return_std:
            return mean, np.sqrt(self._aleatoric + self._epistemic(rows))
        return mean

    def predictive(self, X: Rows) -> pd.DataFrame:
        """Return each row's predictive mean and the two parts of its variance.

        ``aleatoric`` is the posterior mean of ``sigma^2``, which lies far above
        `noise_variance_` if the noise is barely measured. ``epistemic`` is the
        posterior variance of ``w'x + b``.
        """
        table = self._table(X)
        rows = read_numbers(table)
        parts = {"mean": self.predict(rows), "aleatoric": self._aleatoric}
        return pd.DataFrame(parts | {"epistemic": self._epistemic(rows)}, table.index)

    def sample(self, n: int, seed: Seed) -> Array:
        """Return n posterior draws, one to a row: w, then b if there is one."""
        self._require_fit()
        checked(n, "n", whole(0))
        rng = np.random.default_rng(checked(seed, "seed", SEED))
        data, grid, noise, m, Sigma = self._posterior
        k, nu = rng.choice(len(m), n, p=grid.probability), data.freedom
        widen = nu / rng.chisquare(nu, n) if grid.noise is None else np.ones(n)
        # Turning the noise to the axes and back cancels their arbitrary signs.
        turned = rng.standard_normal((n, len(data.V))) @ data.V
        mean, variance = data.every_axis(m[k]), data.every_axis(Sigma[k])
        w = (mean + turned * np.sqrt(widen[:, None] * variance)) @ data.V.T / data.scale
        if not self._summary.intercept:
            return w
        # The height of the line at the mean of X is independent of w, given the noise.
        height = rng.normal(data.mean[-1], np.sqrt(widen * noise[k] / data.rows))
        return np.column_stack([w, height - w @ data.mean[:-1]])

    def _require_fit(self) -> None:
        super()._require_fit()
        if not hasattr(self, "coef_"):  # `partial_fit` is waiting for a second row
            raise NotFittedError(ONE_ROW)
