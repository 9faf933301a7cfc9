import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import quad
from scipy.linalg import null_space
from scipy.stats import multivariate_normal

from helpers.bayesian_regression import BayesianLinearRegression as Model
from helpers.bayesian_regression import maximise_evidence

x = np.arange(1.0, 7)[:, None]
nearly_x = np.array([1.1, 1.9, 3.1, 3.9, 5.1, 5.9])


def best(X, y, *given):
    return Model(*maximise_evidence(X, y, *given)).fit(X, y)


def surface(X, y, precision, noise):
    """Return the log evidence on a grid, from the eigenvectors of the rows' kernel."""
    contrasts = null_space(np.ones((1, len(y)))).T
    values, vectors = np.linalg.eigh(contrasts @ X @ X.T @ contrasts.T)
    values[values < 1e-13 * values.max()] = 0
    variance = noise[:, None, None] + values / precision[:, None]
    terms = np.log(2 * np.pi * variance) + (y @ contrasts.T @ vectors) ** 2 / variance
    return -(terms.sum(axis=-1) + np.log(len(y))) / 2


def test_evidence_by_hand():
    model = Model(1, 1, fit_intercept=False).fit([[1], [1]], [1, 2])
    assert model.log_evidence_ == pytest.approx(-3.38718321, abs=1e-8)


@pytest.mark.parametrize("shape", [(8, 3), (4, 4), (3, 7), (1, 2)])
def test_evidence_is_the_gaussian_marginal(shape):
    rng = np.random.default_rng(0)
    X, y = rng.normal(1, 1, shape), rng.normal(2, 1, shape[0])
    marginal = multivariate_normal(cov=0.7 * np.eye(len(y)) + X @ X.T / 2)
    assert_allclose(Model(2, 0.7, False).fit(X, y).log_evidence_, marginal.logpdf(y))
    area, _ = quad(lambda b: marginal.pdf(y - b), -30, 30, epsabs=0)
    assert_allclose(Model(2, 0.7).fit(X, y).log_evidence_, np.log(area))


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("given", [(None, None), (0.3, None), (None, 0.3)])
def test_no_point_of_a_wide_grid_has_more_evidence(given, seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(2, 12, 2)
    units = 10 ** rng.uniform(-1.5, 1.5, d)
    X = rng.normal(size=(n, d))
    X, y = X * units, X @ rng.normal(size=d) * (seed % 3) + rng.normal(size=n)
    model = best(X, y, *given)
    grids = [np.array([v]) if v else np.logspace(-9, 9, 200) for v in given]
    assert model.log_evidence_ > surface(X, y, *grids).max() - 1e-8
    chosen = np.array([[model.prior_precision_], [model.noise_variance_]])
    assert_allclose(model.log_evidence_, surface(X, y, *chosen).item(), rtol=1e-6)


@pytest.mark.parametrize("small_effect", [4.0, 8.0])
def test_the_higher_of_two_peaks_is_chosen(small_effect):
    X, y = np.array([[1e3, 0], [0, 1], [0, 0]]), np.array([5, small_effect, 0])
    X, y = np.vstack([X, -X]), np.r_[y, -y] / 2**0.5
    grid = np.logspace(-5, 8, 2000)
    heights = surface(X, y, grid, np.ones(1))[0]
    assert (np.diff(np.sign(np.diff(heights))) < 0).sum() == 2
    chosen = maximise_evidence(X, y, noise_variance=1).prior_precision
    assert_allclose(chosen, grid[heights.argmax()], rtol=0.02)


@pytest.mark.parametrize("unit", [1e-40, 1, 1e40])
@pytest.mark.parametrize("s", [1e-90, 1e-6, 1, 1e6, 1e90])
def test_scale_of_the_target_and_of_the_columns(s, unit):
    model, plain = best(unit * x, s * nearly_x), best(x, nearly_x)
    assert model.coef_[0] * unit / s == pytest.approx(0.982, abs=5e-4)
    assert_allclose(model.noise_variance_, plain.noise_variance_ * s**2)
    assert_allclose(model.prior_precision_, plain.prior_precision_ * (unit / s) ** 2)


@pytest.mark.parametrize("s", [1e-200, 1e200])
@pytest.mark.parametrize("fit", [Model().fit, maximise_evidence])
def test_a_variance_beyond_floats_is_an_error(fit, s):
    with pytest.raises(ValueError, match="rescale"):
        fit(x, s * nearly_x)
    with pytest.raises(ValueError, match="rescale"):
        fit(s * x, nearly_x)


@pytest.mark.parametrize("precision", [None, 1 / 9])
def test_a_perfect_fit_has_next_to_no_noise(precision):
    y = 3 * x[:, 0] + 1
    assert_allclose(best(x, y, precision).prior_precision_, 1 / 9)
    for model in best(x, y, precision), Model(precision).fit(x, y):
        assert_allclose([*model.coef_, model.intercept_], [3, 1])
        assert 0 < model.noise_variance_ < 1e-24 and np.isfinite(model.log_evidence_)


@pytest.mark.parametrize("level", [0, 0.1, -1e9])
@pytest.mark.parametrize("X", [x, np.eye(6, 9)])
def test_a_constant_target_is_predicted_with_confidence(X, level):
    model = Model().fit(X, np.full(6, level))
    mean, sd = model.predict(X + 10, return_std=True)
    assert_allclose(mean, level)
    assert (sd < 1e-14 * max(abs(level), 1)).all() and np.isfinite(model.log_evidence_)


@pytest.mark.parametrize("X", [abs(x - 3.5), 0 * x + 0.1, np.eye(6)])
def test_columns_that_explain_nothing_leave_the_mean_and_variance_of_y(X):
    y = x[:, 0]
    mean, sd = best(X, y).predict(X + 1, return_std=True)
    assert_allclose(mean, y.mean())
    assert_allclose(sd**2, y.var(ddof=1) * (1 + 1 / 6))


def test_a_wide_design_that_is_fitted_exactly_stays_unsure_of_new_rows():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1030, 60)) * np.logspace(0, -2, 60)
    y = X @ rng.normal(size=60)
    mean, sd = Model().fit(X[:30], y[:30]).predict(X[30:], return_std=True)
    assert 0.5 < np.std((y[30:] - mean) / sd) < 2
