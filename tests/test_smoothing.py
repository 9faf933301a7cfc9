from fractions import Fraction
from itertools import product
from math import log

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.integrate import quad

from helpers.smoothing import additive_smoothing, log_evidence, m_estimate


def test_the_subway_weather_keeps_its_labels():
    counts = {"rain": 2, "sunny": 1, "cloudy": 0}
    expected = pd.Series({"rain": 1 / 2, "sunny": 1 / 3, "cloudy": 1 / 6})
    pd.testing.assert_series_equal(additive_smoothing(counts), expected)
    pd.testing.assert_series_equal(additive_smoothing(pd.Series(counts)), expected)


def test_each_row_of_a_table_is_smoothed_by_itself():
    counts = pd.DataFrame([[3, 0], [1, 1]], index=["p", "q"], columns=["a", "b"])
    expected = pd.DataFrame({"a": [0.8, 0.5], "b": [0.2, 0.5]}, index=["p", "q"])
    pd.testing.assert_frame_equal(additive_smoothing(counts), expected)


@pytest.mark.parametrize("alpha", [0.01, Fraction(1, 2), 1, np.float32(8)])
def test_smoothing_is_the_dirichlet_posterior_mean(alpha):
    counts = np.random.default_rng(0).poisson(2, size=7)
    expected = stats.dirichlet(counts + float(alpha)).mean()
    assert_allclose(additive_smoothing(counts, alpha), expected)


def test_small_integer_types_do_not_wrap_round():
    counts = np.array([255, 255, 0], dtype=np.uint8)
    assert_allclose(additive_smoothing(counts), np.array([256, 256, 1]) / 513)


@pytest.mark.parametrize(
    ("counts", "alpha", "message"),
    [
        ([[1, 2], [0, 0]], 0, "all zero"),
        ([], 1, "empty"),
        (3, 1, "single number"),
        ([1, -1], 1, "negative"),
        ([1, None], 1, "missing"),
        ([1, np.inf], 1, "infinity"),
        ([1e308, 1e308], 1, "overflows"),
        *[([1, 2], alpha, "alpha") for alpha in (-1, np.nan, np.inf, "1", None)],
    ],
)
def test_bad_input_is_refused(counts, alpha, message):
    with pytest.raises(ValueError, match=message):
        additive_smoothing(counts, alpha)


def test_m_estimate_aligns_labels():
    prior = {"b": 0.75, "a": 0.25}
    result = m_estimate({"a": 3, "b": 0}, prior, m=2)
    assert result.to_dict() == pytest.approx({"a": 0.7, "b": 0.3})
    table = pd.DataFrame({"a": [3, 0], "b": [0, 0]})
    assert_allclose(m_estimate(table, prior, m=2), [[0.7, 0.3], [0.25, 0.75]])


@pytest.mark.parametrize(
    ("prior", "m", "message"),
    [
        ({"a": 0.5, "c": 0.5}, 1, "labels"),
        ([0.5, 0.4], 1, "not a distribution"),
        ([1.0], 1, "1 values but counts has 2"),
        ([0.5, 0.5], -1, "m must"),
    ],
)
def test_m_estimate_refuses_a_bad_prior(prior, m, message):
    with pytest.raises(ValueError, match=message):
        m_estimate({"a": 3, "b": 0}, prior, m)


@pytest.mark.parametrize("alpha", [1e-12, 0.5, 1, 30, 1e14])
def test_evidence_is_the_product_of_one_step_predictions(alpha):
    counts, p, a = [0, 0, 0, 0], Fraction(1), Fraction(alpha)
    for value in np.random.default_rng(1).integers(3, size=12):
        p *= (counts[value] + a) / (sum(counts) + 4 * a)
        counts[value] += 1
    assert log_evidence(counts, alpha) == pytest.approx(log(p), rel=1e-10)


def test_evidence_sums_to_one_over_ordered_sequences():
    counts = [np.bincount(s, minlength=3) for s in product(range(3), repeat=4)]
    assert sum(np.exp(log_evidence(c, 0.3)) for c in counts) == pytest.approx(1)


def test_evidence_of_a_table_multiplies_the_rows_integrals():
    first = quad(lambda p: p**3 * (1 - p) * stats.beta.pdf(p, 2, 2), 0, 1)[0]
    second = quad(lambda p: (1 - p) ** 5 * stats.beta.pdf(p, 2, 2), 0, 1)[0]
    table = [[3, 1], [0, 5], [0, 0]]
    assert log_evidence(table, 2) == pytest.approx(log(first * second))


def test_evidence_needs_a_proper_prior():
    with pytest.raises(ValueError, match="above 0"):
        log_evidence([1, 2], 0)


def test_a_prior_is_matched_to_a_list_of_labelled_rows():
    rows = [pd.Series({"a": 3, "b": 0}), pd.Series({"b": 2, "a": 1})]
    found = m_estimate(rows, {"b": 0.9, "a": 0.1}, 10)
    assert_allclose(found, np.array([[4, 9], [2, 11]]) / 13)
    tables = m_estimate([pd.DataFrame(rows)] * 2, {"b": 0.9, "a": 0.1}, 10)
    assert_allclose(tables, [found, found])
