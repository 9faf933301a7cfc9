import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import null_space
from scipy.stats import kstest, t

from helpers.bayesian_regression import BayesianLinearRegression as Model


def brute_force(X, y, precision, noise):
    """Sum over a fixed grid of both hyperparameters, with explicit inverses."""
    (n, d), H = X.shape, null_space(np.ones((1, len(y)))).T
    scale = np.ones(d) if precision else X.std(axis=0)
    Z, y, step = H @ X / scale, H @ y, 0.25
    axis = np.exp(np.arange(-17, 17, step))
    k, v = (a.ravel() for a in np.meshgrid([1] if precision else axis, noise or axis))
    k = precision * v if precision else k
    kernel = np.eye(n - 1) + Z @ Z.T / k[:, None, None]
    inverse = np.linalg.inv(kernel)
    mass = np.exp(-(inverse @ y @ y) / (2 * v)) * (2 * np.pi * v) ** ((1 - n) / 2)
    mass *= (n * np.linalg.det(kernel)) ** -0.5 * (1 if noise else step)
    if precision:
        mass *= np.sqrt((inverse**2).sum(axis=(1, 2)) / (n - 1))
    else:
        mass *= step * np.sqrt(k * 25 * d) / (k + 5 * d**0.5) ** 1.5 / 2
    p, S = mass / mass.sum(), np.linalg.inv(Z.T @ Z + k[:, None, None] * np.eye(d))
    m = S @ (Z.T @ y)
    covariance = np.tensordot(p * v, S, 1) + np.cov(m.T, aweights=p, ddof=0)
    return p @ m / scale, covariance / np.outer(scale, scale), p @ v, np.log(mass.sum())


@pytest.mark.parametrize("given", [(None, None), (2.0, None), (None, 0.5)])
@pytest.mark.parametrize("shape", [(9, 3), (7, 8)])
def test_the_posterior_is_the_sum_over_the_hyperparameters(shape, given):
    rng = np.random.default_rng(0)
    X = rng.normal(3, 1, shape) * rng.uniform(0.5, 3, shape[1])
    y = X[:, 0] + rng.normal(size=len(X))
    model = Model(*given).fit(X, y)
    found = model.coef_, model.covariance_, model.noise_variance_, model.log_evidence_
    for ours, expected in zip(found, brute_force(X, y, *given)):
        assert_allclose(ours, expected, rtol=3e-3, atol=1e-3)
    draws = model.sample(50_000, 0)
    lines, parts = draws @ np.c_[X, np.ones(len(X))].T, model.predictive(X)
    assert_allclose(draws[:, :-1].var(axis=0), model.covariance_.diagonal(), rtol=0.08)
    assert_allclose(lines.var(axis=0), parts["epistemic"], rtol=0.08)
    assert_allclose(lines.mean(axis=0), parts["mean"], atol=0.03)


def test_a_vague_prior_gives_students_t():
    x, y = np.arange(7.0), np.array([1, 3, 2, 5, 4, 4, 8])
    (slope, _), covariance = np.polyfit(x, y, 1, cov=True)
    model, exact = Model(1e-12).fit(x[:, None], y), t(5, slope, covariance[0, 0] ** 0.5)
    assert_allclose(model.covariance_.item(), exact.var(), rtol=1e-6)
    assert kstest(model.sample(20_000, 0)[:, 0], exact.cdf).statistic < 0.015


@pytest.mark.parametrize("given", ["neither", "noise", "precision"])
@pytest.mark.parametrize(("n", "d", "size"), [(6, 2, 0.7), (100, 5, 0.1), (20, 50, 1)])
def test_intervals_cover(n, d, size, given):
    rng, covered = np.random.default_rng(0), []
    model = Model(
        size**-2 if given == "precision" else None, 1 if given == "noise" else None
    )
    for _ in range(3000 // n + 100):
        X, w = rng.normal(size=(n + 50, d)), rng.normal(0, size, d)
        y = X @ w + rng.normal(size=len(X))
        mean, sd = model.fit(X[:n], y[:n]).predict(X[n:], return_std=True)
        misses = (
            (model.coef_ - w) / model.covariance_.diagonal() ** 0.5,
            (mean - y[n:]) / sd,
        )
        covered.append([np.mean(abs(miss) < 1.96) for miss in misses])
    weights, rows = np.mean(covered, axis=0)
    assert 0.90 < weights < 0.99 and 0.93 < rows < 0.99


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("noise", [None, 2.0])
@pytest.mark.parametrize("n", [5, 50])
def test_no_result_depends_on_a_unit(n, noise, intercept):
    rng, units = np.random.default_rng(0), np.array([1e9, 1, 1e-7, 3, 1e3, 12])
    X = np.c_[rng.normal(5, 2, (n, 4)), np.arange(n) % 2, np.full(n, 4)]
    y = X[:, 0] + X[:, 4] + rng.normal(size=n)
    plain, other = (Model(None, noise, intercept).fit(X * u, y) for u in (1, units))
    assert_allclose(other.coef_ * units, plain.coef_, atol=1e-9)
    assert_allclose(
        other.covariance_ * np.outer(units, units), plain.covariance_, atol=1e-9
    )
    assert_allclose(other.predictive((X + 1) * units), plain.predictive(X + 1))
    assert_allclose(other.sample(3, 0)[:, :6] * units, plain.sample(3, 0)[:, :6])
    assert_allclose(other.log_evidence_, plain.log_evidence_)
    assert_allclose(other.prior_precision_, plain.prior_precision_)


def test_a_treatment_is_seen_beside_an_income_in_dollars():
    rng, found = np.random.default_rng(0), []
    for _ in range(200):
        X = np.c_[rng.normal(50_000, 20_000, 50), np.arange(50) % 2]
        model = Model().fit(X, X @ [5e-5, 1] + rng.normal(size=50))
        found.append([model.coef_[1], model.covariance_[1, 1] ** 0.5])
    effect, sd = np.transpose(found)
    assert abs(effect.mean() - 1) < 0.15 and np.mean(abs(effect - 1) < 1.96 * sd) > 0.9


def test_the_reported_hyperparameters_give_nearly_the_same_model():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 40)) * np.logspace(-3, 3, 40)
    y = X / X.std(axis=0) @ rng.normal(0, 0.2, 40) + rng.normal(size=200)
    model = Model().fit(X, y)
    plugged = Model(model.prior_precision_, model.noise_variance_).fit(
        X / model.scale_, y
    )
    assert_allclose(plugged.coef_, model.coef_ * model.scale_, atol=0.003)


def test_three_rows_leave_the_variance_unbounded():
    model = Model().fit([[0], [1], [2]], [0, 2, 3])
    mean, sd = model.predict([[1]], return_std=True)
    assert_allclose(mean, 5 / 3)
    assert np.isinf([*sd, model.noise_variance_, model.covariance_.item()]).all()
    assert np.isfinite(model.sample(100, 0)).all()
