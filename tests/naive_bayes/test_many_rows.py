import numpy as np
import pytest
from scipy.stats import moment

from helpers.naive_bayes import CategoricalNB, GaussianNB


def test_blocks_of_rows_give_the_plain_moments_even_if_sorted_by_class():
    rng = np.random.default_rng(0)
    y = np.repeat([0, 1], [30_000, 15_000])
    X = rng.normal(y[:, None], 1 + y[:, None], (len(y), 2))
    model = GaussianNB().fit(X, y)
    for c in (0, 1):
        assert model.mean_[c] == pytest.approx(X[y == c].mean(axis=0), abs=1e-12)
        assert model.variance_[c] == pytest.approx(X[y == c].var(axis=0), rel=1e-12)


def test_a_row_scores_the_same_in_any_block():
    X = np.tile([[0, 1], [1, 1], [2, 0]], (15_000, 1))
    p = CategoricalNB().fit(X[:3], [0, 1, 1]).predict_proba(X)
    assert (p == np.tile(p[:3], (15_000, 1))).all() and p[0, 0] != p[1, 0]


def test_strips_of_columns_give_the_plain_moments():
    X = np.random.default_rng(0).lognormal(size=(600, 1100))
    model = GaussianNB().fit(X, np.zeros(600))
    np.testing.assert_allclose(model.mean_[0], X.mean(axis=0))
    np.testing.assert_allclose(model.variance_[0], X.var(axis=0))


def test_batches_keep_the_higher_moments():
    X = np.random.default_rng(0).lognormal(size=(90, 3)) * [1, 1e3, 1e-3]
    model = GaussianNB()
    for rows in np.split(np.sort(X, axis=0), [1, 20, 70]):
        model.partial_fit(rows, np.zeros(len(rows)))
    *_, third, fourth = model._summary.moments
    np.testing.assert_allclose([third[0], fourth[0]], moment(X, [3, 4]))
