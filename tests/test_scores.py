"""Every supervised estimator's `score` reads y as its `fit` does."""

import numpy as np
import pandas as pd
import pytest

from helpers.bayesian_regression import BayesianLinearRegression
from helpers.linear_models import LinearRegression, LogisticRegression
from helpers.naive_bayes import GaussianNB

CLASSIFIERS = [GaussianNB, LogisticRegression]
REGRESSIONS = [LinearRegression, BayesianLinearRegression]
X = pd.DataFrame({"x": [0.0, 1, 2, 3, 4, 5]})
Y = pd.Series([0, 0, 1, 0, 1, 1])
WEIGHTS = np.array([1, 0, 3, 1, 2, 1])


@pytest.mark.parametrize("Model", CLASSIFIERS + REGRESSIONS)
def test_labels_that_disagree_are_refused(Model):
    model = Model().fit(X, Y)
    for y, weights in (Y[::-1], None), (Y, pd.Series(WEIGHTS)[::-1]):
        with pytest.raises(ValueError, match="in another order"):
            model.score(X, y, weights)


@pytest.mark.parametrize("Model", CLASSIFIERS)
@pytest.mark.parametrize(
    "y",
    [
        Y,
        Y.astype(object),
        Y.astype(bool).astype(object),
        np.array(list("aababb"), dtype=np.dtypes.StringDType()),
    ],
)
def test_accuracy_on_any_labels_that_fit_takes(Model, y):
    model = Model().fit(X, y)  # which is wrong about the middle two rows
    assert model.score(X, y) == pytest.approx(4 / 6)
    assert model.score(X, y, WEIGHTS) == pytest.approx(4 / 8)


@pytest.mark.parametrize("Model", REGRESSIONS)
def test_r_squared_counts_a_weight_as_copies(Model):
    model, rows = Model().fit(X, Y), X.index.repeat(WEIGHTS)
    errors = Y[rows] - model.predict(X.loc[rows])
    expected = 1 - np.mean(errors**2) / np.var(Y[rows])
    assert model.score(X, Y, WEIGHTS) == pytest.approx(expected)


def test_a_missing_label_is_not_counted_as_a_mistake():
    with pytest.raises(ValueError, match="missing label"):
        GaussianNB().fit(X, list("aababb")).score(X, [*"aabab", np.nan])
