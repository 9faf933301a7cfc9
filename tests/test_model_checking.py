"""Checks of a model, against refitting, closed forms and ArviZ."""

import warnings
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.exceptions import ConvergenceWarning

from helpers.approximate_inference import pareto_k
from helpers.model_checking import (
    calibration_ranks,
    compare,
    importance_leave_one_out,
    linear_leave_one_out,
    predictive_p_value,
)


def regression(seed, rows=40, d=3):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, d))
    return X, X @ rng.normal(size=d) + rng.normal(size=rows)


def posterior(X, y, lam, noise):
    S = np.linalg.inv(lam * np.eye(X.shape[1]) + X.T @ X / noise)
    return S @ X.T @ y / noise, S


def refitted(X, y, lam, noise):
    scores = []
    for i, x in enumerate(X):
        m, S = posterior(np.delete(X, i, 0), np.delete(y, i), lam, noise)
        scores.append(stats.norm.logpdf(y[i], x @ m, np.sqrt(noise + x @ S @ x)))
    return scores


def log_likelihood(X, y, draws=4000):
    w = np.random.default_rng(0).multivariate_normal(*posterior(X, y, 1, 1), draws)
    return stats.norm.logpdf(y, w @ X.T)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rows, d, lam", [(30, 3, 0), (12, 4, 2.5), (5, 9, 0.3)])
def test_the_exact_formula_agrees_with_refitting(seed, rows, d, lam):
    X, y = regression(seed, rows, d)
    result = linear_leave_one_out(pd.DataFrame(X), pd.Series(y), lam, 0.7)
    np.testing.assert_allclose(result.pointwise, refitted(X, y, lam, 0.7))
    assert result.converged and result.pareto_k is None and result.doubtful == []


def exactly(X, y):
    """Each row's score under unit precision and noise, by fractions and no leverage."""
    X, n = np.vectorize(Fraction)(X), len(y)
    table = np.hstack([X @ X.T + np.eye(n, dtype=int), np.eye(n, dtype=int)])
    for i in range(n):  # invert the covariance of y
        row = table[i] / table[i, i]
        table -= np.outer(table[:, i], row)
        table[i] = row
    variance = 1 / table[:, n:].diagonal()
    error = variance * (table[:, n:] @ np.vectorize(Fraction)(y))
    return stats.norm.logpdf(error.astype(float), 0, variance.astype(float) ** 0.5)


@pytest.mark.parametrize(
    "rows, d, scale",
    [
        (20, 200, 1e4),
        (6, 6, 1e7),
        (5, 5000, 1e6),
        (6, 9, np.geomspace(1, 1e12, 9)),
        (8, 2, np.c_[[1e8] + [1] * 7]),
    ],
)
def test_leverages_close_to_1_are_exact(rows, d, scale):
    X, y = regression(0, rows, d)
    X = np.round(X * scale)
    found = linear_leave_one_out(X, y, 1, 1).pointwise
    np.testing.assert_allclose(found, exactly(X, y), rtol=1e-6)


def test_a_flat_prior_ignores_units_copies_and_empty_columns():
    X, y = regression(0)
    awkward = np.column_stack([X * [1e-100, 1, 1e100], X[:, 1], np.zeros(len(X))])
    found = linear_leave_one_out(awkward, y, 0, 1).pointwise
    np.testing.assert_allclose(found, refitted(X, y, 0, 1))


@pytest.mark.parametrize("seed", range(4))
def test_importance_sampling_agrees_with_refitting(seed):
    X, y = regression(seed)
    result = importance_leave_one_out(log_likelihood(X, y))
    np.testing.assert_allclose(result.pointwise, refitted(X, y, 1, 1), atol=0.1)
    assert result.converged and "NOT" not in repr(result)


@pytest.mark.parametrize("draws", [100, 2000])
@pytest.mark.filterwarnings("ignore")
def test_importance_sampling_agrees_with_arviz(draws):
    arviz = pytest.importorskip("arviz")
    X, y = regression(1, rows=15)
    X[0] *= 10
    logs = log_likelihood(X, y, draws)
    data = arviz.from_dict(log_likelihood={"y": logs[None]})
    theirs = arviz.loo(data, pointwise=True, reff=1)
    ours = importance_leave_one_out(logs)
    np.testing.assert_allclose(ours.pointwise, theirs.loo_i)
    np.testing.assert_allclose(ours.pareto_k, theirs.pareto_k)
    np.testing.assert_allclose(ours.pareto_k, [pareto_k(-row) for row in logs.T])
    # ArviZ divides the variance by N, and we divide it by N - 1.
    assert ours.standard_error == pytest.approx(theirs.se * np.sqrt(15 / 14))


def test_an_influential_row_is_reported_once():
    X, y = regression(2)
    X[7] *= 50
    with pytest.warns(ConvergenceWarning, match="position 7") as caught:
        result = importance_leave_one_out(log_likelihood(X, y))
    assert len(caught) == 1 and caught[0].filename == __file__
    assert result.doubtful == [7] and not result.converged
    assert "NOT converged" in repr(result)


def test_tiny_and_constant_likelihoods_are_safe_and_left_unchanged():
    logs = log_likelihood(*regression(3), draws=1000)
    logs[:, 0] = -2
    kept = logs.copy()
    with warnings.catch_warnings(action="error"):
        plain, tiny = map(importance_leave_one_out, (logs, logs - 5000))
    np.testing.assert_allclose(tiny.pointwise + 5000, plain.pointwise)
    np.testing.assert_array_equal(logs, kept)
    assert plain.pointwise[0] == pytest.approx(-2)


@pytest.mark.parametrize("distinct", [1, 20, 60])
def test_a_few_draws_repeated_are_not_enough(distinct):
    logs = log_likelihood(*regression(0), draws=distinct).repeat(200, axis=0)
    with pytest.warns(ConvergenceWarning, match="draws that differ"):
        assert not importance_leave_one_out(logs).converged


@pytest.mark.filterwarnings("ignore:Not converged")
def test_repeats_do_not_raise_the_limit_on_k():
    logs = np.tile(log_likelihood(*regression(0), draws=100), (40, 1))
    assert importance_leave_one_out(logs).k_limit == 0.5


def test_likelihoods_that_span_more_than_a_float_can_hold():
    logs = -np.linspace(0, 3000, 1000)[:, None] * [1, 0.5]
    with pytest.warns(ConvergenceWarning):
        found = importance_leave_one_out(logs).pointwise
    np.testing.assert_allclose(found, logs.min(axis=0), rtol=0.05)


def test_labels_are_matched():
    a, b = pd.Series({"x": 1, "y": 5}), pd.Series({"y": 2, "x": 0})
    assert compare(a, b) == compare([1, 5], [0, 2]) == compare(dict(a), dict(b))
    assert compare(a.set_axis([7, 7]), b.set_axis([7, 7])) == compare([1, 5], [2, 0])
    for replicates in [b], b.to_frame().T:
        assert predictive_p_value(lambda y: y[0], a, replicates) == 0
    table = pd.DataFrame([[1, 2], [3, 4]])
    assert predictive_p_value(lambda y: y[0, 0], table, [table.iloc[::-1, ::-1]]) == 0.5
    ranks = calibration_ranks(
        lambda rng: (a, None), lambda *_: b.to_frame().T, seed=0, trials=1
    )
    assert ranks.tolist() == [[1, 1]]


def test_no_callback_changes_the_data():
    def median(data, *_):
        data.sort()
        return data[1]

    y, replicates = np.array([3.0, 1, 2]), np.array([[9.0, 8, 7], [1, 0, 0]])
    assert predictive_p_value(median, y, replicates) == 0.5
    calibration_ranks(
        lambda rng: (y, y),
        lambda data, rng: replicates + median(data),
        quantity=lambda w, data: median(w) + median(data),
        seed=0,
        trials=1,
    )
    assert y.tolist() == [3, 1, 2] and replicates.tolist() == [[9, 8, 7], [1, 0, 0]]


def test_a_comparison_is_paired():
    first, second = np.random.default_rng(0).normal(size=(2, 30))
    lead, error = compare(first, second)
    assert lead / error == pytest.approx(stats.ttest_rel(first, second).statistic)


def test_a_p_value_counts_half_of_the_ties():
    replicates = np.random.default_rng(0).random((5000, 6)) < 0.5
    exact = stats.binom.sf(4, 6, 0.5) + stats.binom.pmf(4, 6, 0.5) / 2
    found = predictive_p_value(np.sum, [1, 1, 1, 1, 0, 0], replicates)
    assert found == pytest.approx(exact, abs=0.02)


@pytest.mark.parametrize("statistic", [np.mean, np.std])
def test_rounding_does_not_break_a_tie(statistic):
    rng = np.random.default_rng(0)
    y = rng.exponential(size=20)
    shuffles = [rng.permutation(y) for _ in range(200)]
    assert predictive_p_value(statistic, y, shuffles) == 0.5


@pytest.mark.parametrize("unit", [1e-20, 1, 1e20])
def test_ties_at_zero_are_ties_and_small_differences_are_not(unit):
    sets = np.random.default_rng(0).normal(size=(200, 30))
    y, *replicates = unit * (sets - sets.mean(axis=1, keepdims=True))
    for statistic in np.mean, np.sum:
        assert predictive_p_value(statistic, y, replicates) == 0.5
    above = np.mean(sets[1:].var(axis=1) > sets[0].var())
    assert predictive_p_value(np.var, y, replicates) == above


@pytest.mark.parametrize("seed", range(5))
def test_a_statistics_own_rounding_is_a_tie_and_a_far_origin_makes_none(seed):
    sets = np.random.default_rng(seed).normal(size=(200, 30))
    for data in sets, (3 * sets).round():
        p = predictive_p_value(lambda v: np.mean(v - v.mean()), data[0], data[1:])
        assert p == 0.5
    assert predictive_p_value(np.std, 1.7e12 + 3 * sets[0], 1.7e12 + sets[1:]) == 0


def test_counts_that_differ_are_never_tied():
    def ones(data):
        return np.sum(data == 1)

    def lookup(data):
        return {0: 0, 1: 1}[data[0]]

    assert predictive_p_value(ones, [1] * 999 + [0], np.ones((3, 1000))) == 1
    assert predictive_p_value(lookup, [0], [[1], [1]]) == 1


def test_few_draws_lower_the_limit_on_k():
    quantiles = (np.arange(100) + 0.5) / 100
    logs = np.log(quantiles)[:, None] * [0.65, 0.1]  # ratios whose k are these
    with pytest.warns(ConvergenceWarning, match="above 0.5 .* more draws"):
        result = importance_leave_one_out(logs)
    assert result.doubtful == [0] and result.pareto_k[0] < 0.7


def simulate(rng):
    w = rng.normal(size=2)
    return w, w + rng.normal(size=2)


def uniform(sample, **options):
    ranks = calibration_ranks(simulate, sample, seed=0, trials=500, **options)
    return stats.chisquare(np.bincount(ranks.ravel(), minlength=10)).pvalue > 0.001


def test_calibration_passes_right_code_and_catches_wrong():
    def right(y, rng):
        return rng.normal(y / 2, np.sqrt(0.5), (9, 2))

    def prior(y, rng):
        return rng.normal(size=(9, 2))

    assert uniform(right) and uniform(right, quantity=lambda w, y: w > 0)
    assert not uniform(lambda y, rng: rng.normal(y / 2, 0.5, (9, 2)))
    assert uniform(prior)
    assert not uniform(prior, quantity=lambda w, y: np.sum((y - w) ** 2))


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: predictive_p_value(max, [1, 2], [1, 2]), "shape of y"),
        (lambda: predictive_p_value(np.sort, [1, 2], [[1, 2]]), "one number"),
        (lambda: predictive_p_value(lambda y: np.nan, [1], [[1]]), "missing"),
        (lambda: linear_leave_one_out([[1], [1]], [1, 2], -1, 1), "prior_precision"),
        (lambda: linear_leave_one_out([[1], [1]], [1, 2], 1, 0), "noise_variance"),
        (lambda: linear_leave_one_out([[1], [1]], [1, np.nan], 1, 1), "missing"),
        (lambda: linear_leave_one_out([[1]], [1], 1, 1), "two rows"),
        (lambda: linear_leave_one_out([[0], [1]], [1, 2], 0, 1), "position 1"),
        (lambda: importance_leave_one_out(np.zeros(100)), "draws, rows"),
        (lambda: importance_leave_one_out(np.zeros((5, 100))), "25 or more"),
        (lambda: importance_leave_one_out(np.full((30, 2), -np.inf)), "finite"),
        (lambda: compare([1, 2], [1, 2, 3]), "same"),
        (lambda: compare(pd.Series([1, 2]), pd.Series([1, 2], [1, 2])), "labels"),
        (lambda: compare({"a": 1, "b": 2}, {"a": 1, "c": 2}), "labels"),
        (lambda: predictive_p_value(max, {"a": 1}, [{"b": 1}]), "labels"),
        (lambda: compare([1, 2], [1, -np.inf]), "finite"),
        (lambda: calibration_ranks(simulate, lambda y, r: y, seed=0), "one to a row"),
        (lambda: calibration_ranks(simulate, max, seed=0, trials=0), "trials"),
    ],
)
def test_bad_input_gets_a_clear_error(call, words):
    with pytest.raises(ValueError, match=words):
        call()
