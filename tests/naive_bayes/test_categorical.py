import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import cross_val_predict

from helpers.datasets import folds, load_votes
from helpers.naive_bayes import CategoricalNB, MixedNB

SUBWAY = pd.DataFrame(
    {
        "weather": ["rain", "sunny", "rain", "cloudy", "cloudy", "sunny"],
        "period": ["morning", "off", "evening", "morning", "evening", "evening"],
        "holiday": ["no", "yes", "no", "no", "yes", "no"],
    }
)
LATE = ["yes", "no", "yes", "no", "no", "yes"]
ROWS, y = [["a", "a"], ["a", "a"], ["b", "b"]], [0, 0, 1]


@pytest.mark.parametrize(("alpha", "scores"), [(0, [1 / 27, 0]), (1, [1 / 30, 1 / 90])])
def test_the_subway_scores(alpha, scores):
    model, row = CategoricalNB(alpha).fit(SUBWAY, LATE), ["sunny", "morning", "yes"]
    assert_allclose(np.exp(model.predict_joint_log_proba([row])[0]), scores)
    assert_allclose(np.exp(model.explain(row).sum()), scores)


def test_the_subway_table():
    table = CategoricalNB().fit(SUBWAY, LATE).tables()["weather"]
    expected = {"rain": 1 / 2, "sunny": 1 / 3, "cloudy": 1 / 6}
    assert table["yes"].to_dict() == pytest.approx(expected)


@pytest.mark.parametrize("level", ["c", None])
def test_an_unseen_level_is_skipped(level):
    model = CategoricalNB().fit(ROWS, y)
    assert model.predict_proba([[level, "a"]])[0, 0] == pytest.approx(9 / 11)


def test_declared_levels_count_and_keep_their_order():
    X = pd.DataFrame({"f": pd.Categorical(["a", "a", "b"], ["c", "b", "a"])})
    table = CategoricalNB().fit(X, y).tables()["f"]
    assert table.index.tolist() == ["c", "b", "a"]
    assert_allclose(table, [[1 / 5, 1 / 4], [1 / 5, 2 / 4], [3 / 5, 1 / 4]])


@pytest.mark.parametrize("dtype", [object, "string", "category", "boolean"])
def test_a_gap_is_not_a_level(dtype):
    X = pd.Series([True, True, None, False, None]).astype(dtype).to_frame("f")
    table = CategoricalNB().fit(X, [0, 0, 0, 1, 1]).tables()["f"]
    assert_allclose(table, [[1 / 4, 2 / 3], [3 / 4, 1 / 3]])


def test_numbers_and_strings_stay_apart():
    model = CategoricalNB().fit([["1"], [1], [1.0], [2**60], [2**60 + 1]], [0] * 5)
    assert model.levels_ == [[1, 2**60, 2**60 + 1, "1"]]


def test_a_class_with_only_gaps_is_uniform_even_unsmoothed():
    model = CategoricalNB(alpha=0).fit([["a"], ["a"], ["b"], [None]], [0, 0, 0, 1])
    assert_allclose(model.tables()[0], [[2 / 3, 1 / 2], [1 / 3, 1 / 2]])


def test_the_votes():
    X = load_votes()
    party = X.pop("party")
    predicted = cross_val_predict(CategoricalNB(), X, party, cv=folds(len(X)))
    assert ((predicted == party).sum(), len(X)) == (393, 435)


@pytest.mark.parametrize("form", [np.array, np.asfortranarray, pd.DataFrame])
@pytest.mark.parametrize(
    "values, dtype",
    [
        ([0, 7, 255], "uint8"),
        ([2, 5, 127], "int8"),
        ([1, 3, 200], "uint64"),
        ([-1, 0, 3], "int64"),
        ([0, 1, 3], ">i4"),
        ([0, 256, 10**12], "int64"),
    ],
)
def test_integer_levels_behave_like_any_others(form, values, dtype):
    rng = np.random.default_rng(0)
    X, labels = rng.choice(values, (40, 3)).astype(dtype), rng.integers(2, size=40)
    new = np.array([values, [4, values[2], 4]], dtype)  # 4 was never seen
    model = CategoricalNB().fit(form(X), labels)
    as_text = CategoricalNB().fit(X.astype(str), labels)
    assert model.levels_ == [values] * 3
    expected = as_text.predict_proba(new.astype(str))
    assert_allclose(model.predict_proba(form(new)), expected)


@pytest.mark.parametrize("Model", [CategoricalNB, MixedNB])
@pytest.mark.parametrize(
    ("seen", "new"),
    [
        (["1", "2"], [1, 2]),
        (["1", "2"], [2.0, np.nan]),
        (["1", "x"], [1, "x"]),
        (["no", "yes"], [0, 1]),
        (["no", "yes"], [False, True]),
        ([False, True], ["False", "True"]),
    ],
)
def test_levels_that_change_their_type_are_refused(Model, seen, new):
    model = Model().fit(pd.DataFrame({"f": seen}), [0, 1])
    with pytest.raises(ValueError, match="column 'f'.*same type"):
        model.predict(pd.DataFrame({"f": new}))
