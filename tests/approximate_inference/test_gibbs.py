"""The Gibbs samplers for regression and for the Bayesian lasso."""

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import ConvergenceWarning

from helpers.approximate_inference import bayesian_lasso, gibbs_regression
from helpers.datasets import load_diabetes

pytestmark = pytest.mark.filterwarnings("error")


def unit_diabetes():
    X = load_diabetes()
    y = X.pop("progression")
    X = X - X.mean()
    return X / np.linalg.norm(X, axis=0), y


def test_gibbs_matches_the_exact_posterior():
    X, y = unit_diabetes()
    covariance = np.linalg.inv(X.T @ X / 3000 + 2e-5 * np.eye(10))
    mean, sd = covariance @ (X.T @ y) / 3000, np.sqrt(covariance.diagonal())
    result = gibbs_regression(X, y, 2e-5, 3000, seed=0)
    assert result.converged and result.acceptance_rate == 1
    assert np.abs((result.draws.mean(0) - mean) / sd).max() < 0.1
    assert np.abs((np.cov(result.draws.T) - covariance) / np.outer(sd, sd)).max() < 0.1


@pytest.mark.parametrize("regression", ["penguins-known"], indirect=True)
def test_gibbs_reports_slow_mixing(regression):
    with pytest.warns(ConvergenceWarning, match="mix too slowly"):
        result = gibbs_regression(
            regression.X, regression.y, 1e-8, regression.variance, seed=0, draws=4000
        )
    assert not result.converged


def test_lasso_reproduces_park_and_casella():
    X, y = unit_diabetes()
    result = bayesian_lasso(X, y, 0.237, seed=0)
    medians, least_squares = np.median(result.draws, 0), np.linalg.lstsq(X, y)[0]
    assert result.converged and result.r_hat.shape == (10,)
    ratio = np.abs(medians).sum() / np.abs(least_squares).sum()
    assert ratio == pytest.approx(0.59, abs=0.015)


@pytest.mark.parametrize("seed, penalty", [(0, 0.5), (1, 8)])
def test_lasso_against_quadrature(seed, penalty):
    rng = np.random.default_rng(seed)
    x = 5 + 2 * rng.normal(size=20)
    y = 10 + 0.6 * x + 2 * rng.normal(size=20)
    result = bayesian_lasso(x[:, None], y, penalty, seed=seed)

    w, v = np.meshgrid(np.linspace(-3, 4, 701), np.linspace(0.1, 50, 500))
    x, y = x - x.mean(), y - y.mean()
    squares = y @ y - 2 * w * (x @ y) + w**2 * (x @ x)
    likelihood = v ** (-19 / 2) * np.exp(-squares / (2 * v))
    weights = likelihood * np.exp(-penalty * np.abs(w) / v**0.5) / v**0.5 / v
    for grid, draws in [(w, result.draws), (v, result.noise_variance)]:
        mean = np.average(grid, weights=weights)
        sd = np.average((grid - mean) ** 2, weights=weights) ** 0.5
        assert draws.mean() == pytest.approx(mean, abs=0.07 * sd)
        assert draws.std() == pytest.approx(sd, rel=0.08)


def test_the_same_seed_gives_the_same_draws():
    X, y = np.split(np.random.default_rng(0).normal(size=(30, 3)), [2], axis=1)
    options = {"seed": 3, "draws": 2000, "warmup": 50}
    for method, extra in [(bayesian_lasso, [1]), (gibbs_regression, [1, 1])]:
        first, second = (method(X, y[:, 0], *extra, **options) for _ in range(2))
        assert np.array_equal(first.draws, second.draws)


@pytest.mark.parametrize(
    "method, arguments, message",
    [
        (bayesian_lasso, ([[1], [2]], [1, 2], 0), "penalty"),
        (bayesian_lasso, ([[1], [2]], [1, 1], 1), "constant"),
        (bayesian_lasso, ([[1], [np.nan]], [1, 2], 1), "NaN"),
        (gibbs_regression, ([[1], [2]], [1, 2], 1, -1), "noise_variance"),
        (gibbs_regression, ([[1], [2]], [1], 1, 1), "2 rows"),
    ],
)
def test_bad_input(method, arguments, message):
    with pytest.raises(ValueError, match=message):
        method(*arguments, seed=0)


@pytest.mark.parametrize(
    "method, extra", [(bayesian_lasso, [1]), (gibbs_regression, [1, 1])]
)
def test_a_weight_is_a_repeated_row(method, extra):
    rng = np.random.default_rng(0)
    X, y, times = (
        rng.normal(size=(30, 2)),
        rng.normal(size=30),
        rng.integers(4, size=30),
    )
    options = {"seed": 0, "draws": 2000, "warmup": 50}
    weighted = method(X, y, *extra, sample_weight=times, **options)
    repeated = method(X.repeat(times, axis=0), y.repeat(times), *extra, **options)
    assert weighted.draws == pytest.approx(repeated.draws, abs=1e-5)


def test_names_cannot_swap_a_tables_own():
    X = pd.DataFrame({"a": [1, 2, 4], "b": [0, 1, 0]})
    with pytest.raises(ValueError, match="in another order"):
        gibbs_regression(X, [1, 2, 4], 1, 1, seed=0, names=["b", "a"])
