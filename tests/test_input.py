"""The reader, the checks and the base that every estimator shares."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

from helpers import _input
from helpers._input import kind_of, read_levels, read_numbers, read_table

CLEAN = [[1.0, 0.0], [np.nan, 1.0]]
GAPPED = {
    "array": np.array(CLEAN),
    "lists": [[1, False], [None, True]],
    "masked": np.ma.masked_equal([[1, 0], [9, 1]], 9),
    "dict": {"a": [1, None], "b": [False, True]},
    "nullable": pd.DataFrame({"a": [1, None], "b": [False, True]}).convert_dtypes(),
    "objects": pd.DataFrame({"a": [Decimal(1), pd.NA], "b": ["0", "1"]}),
    "polars": pl.DataFrame({"a": [1, None], "b": [False, True]}),
}


@pytest.mark.parametrize("form", GAPPED)
def test_every_form_of_a_table_gives_the_same_numbers(form):
    table = read_table(GAPPED[form])
    np.testing.assert_array_equal(read_numbers(table, gaps=True), CLEAN)
    with pytest.raises(ValueError, match=r"missing value \(NaN\) in column .*, row 1"):
        read_numbers(table)


@pytest.mark.parametrize("form", [np.array, np.asfortranarray, sparse.csr_array])
def test_a_bad_entry_is_found(form):
    X = np.ones((3, 4))
    X[2, 1] = np.inf
    with pytest.raises(ValueError, match="infinity in column 1, row 2"):
        read_numbers(read_table(form(X)), keep_sparse=True)


@pytest.mark.parametrize("form", [list, np.array, pd.DataFrame, pl.DataFrame])
def test_whole_numbers_that_floats_would_blur_are_refused(form):
    rows = [[2**60 + k] for k in (0, 2, 4, 6)]
    with pytest.raises(ValueError, match="Subtract a constant"):
        read_numbers(read_table(form(np.array(rows) if form is not list else rows)))


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        ([1, None], "number"),
        ([True, None], "truth"),
        ([True, False], "truth"),
        (["1", None], "level"),
        (pd.Categorical([1, 2]), "level"),
        ([None, None], "empty"),
        ([datetime.date(2020, 3, 1), None], "time"),
        (pd.to_timedelta([1, None], unit="D"), "time"),
        (pd.to_datetime(["2020-03-01"], utc=True), "time"),
    ],
)
def test_the_kind_of_a_column(values, kind):
    assert kind_of(pd.Series(values)) == kind


@pytest.mark.parametrize(
    ("known", "new"),
    [
        (["1", "2"], [2, 1]),
        ([1, 2], ["2", "x"]),
        ([False, True], ["True"]),
        (["01"], [1.0]),
        ([float(np.float32(0.2))], [0.2]),
        ([datetime.date(2020, 3, 1)], pd.to_datetime(["2020-03-01"])),
    ],
)
def test_text_is_not_taken_for_an_unseen_number_or_the_reverse(known, new):
    with pytest.raises(ValueError, match="same type"):
        read_levels(pd.Series(new), "column 0").among(known)


def test_an_unseen_level_is_a_gap():
    column = read_levels(pd.Series(["b", "z", None, "a"]), "column 0")
    assert column.among(["a", "b"]).tolist() == [1, -1, -1, 0]


def test_rows_pair_by_position_unless_their_labels_disagree():
    X, y = pd.DataFrame({"a": [1, 2, 3]}), pd.Series([10, 20, 30])
    assert _input.read_training(X.to_numpy(), y[::-1], None)[1].tolist() == [30, 20, 10]
    with pytest.raises(ValueError, match="other labels"):
        _input.read_training(X, y.set_axis([1, 2, 3]), None)
    for y_, weights in [(y[::-1], None), (y, y[::-1])]:
        with pytest.raises(ValueError, match="in another order"):
            _input.read_training(X, y_, weights)


def test_labels_count_wherever_they_are_given():
    x = pd.Series([1, 2, 3], list("cba"))
    for X, y, weights in [
        ({"x": x}, x[::-1], None),
        ([row for _, row in x.to_frame().iterrows()], x[::-1], None),
        (np.eye(3), x, x[::-1]),
    ]:
        with pytest.raises(ValueError, match="in another order"):
            _input.read_training(X, y, weights)
    assert _input.read_training({"x": [4, 5, 6]}, x, x)[1].tolist() == [1, 2, 3]


@pytest.mark.parametrize("row", [dict, pd.Series])
def test_a_list_of_labelled_rows_is_matched_by_name(row):
    model = Mean().fit({"a": [1], "b": [2]})
    table = model._table([row({"b": 0, "a": 9}), row({"a": 8, "b": 1})])
    assert read_numbers(table).tolist() == [[9, 0], [8, 1]]


def test_a_series_in_a_list_is_read_by_position_only_beside_plain_rows():
    model, row = Mean().fit({"a": [1], "b": [2]}), pd.Series({"b": 0, "a": 9})
    assert read_numbers(model._table(_input.as_one_row([row]))).tolist() == [[9, 0]]
    assert read_numbers(model._table([row, [7, 8]])).tolist() == [[0, 9], [7, 8]]


def test_names_may_replace_a_tables_own_but_not_reorder_them():
    own = pd.Index(["a", "b"])
    assert _input.feature_names(["x", "y"], own).tolist() == ["x", "y"]
    with pytest.raises(ValueError, match="in another order"):
        _input.feature_names(["b", "a"], own)


def test_positive_weights_do_not_copy_the_table():
    table, _, _ = _input.read_training(X := np.eye(3), [0, 1, 1], [1, 2, 0.5])
    assert np.shares_memory(table.values, X)


def test_a_row_of_no_weight_is_left_out():
    table, y, weights = _input.read_training([[1], [2], [3]], list("abc"), [2, 0, 1])
    assert (table.values.tolist(), y.tolist()) == ([[1], [3]], ["a", "c"])
    assert weights.tolist() == [2, 1]


class Mean(_input.Estimator):
    _settings = {"scale": _input.POSITIVE}

    def __init__(self, scale=1):
        self.scale = scale

    @_input.learns
    def fit(self, X, y=None):
        table, _, _ = self._training(X, y, None, needs_y=False)
        self.mean_ = self.scale * read_numbers(table).mean(axis=0)


def test_an_error_leaves_an_estimator_as_it_was():
    model = Mean().fit({"a": [1, 3], "b": [0, 0]})
    with pytest.raises(ValueError, match="column 'c'"):
        model.fit({"c": ["text"]})
    with pytest.raises(ValueError, match="scale must be a finite number above 0"):
        model.set_params(scale=0).fit([[1]])
    assert model.feature_names_in_.tolist() == ["a", "b"] and model.mean_[0] == 2
    swapped = model._table(pl.DataFrame({"b": [6], "a": [0]}))
    assert read_numbers(swapped).tolist() == [[0, 6]]
