"""What every imputer promises."""

import datetime as dt

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal
from scipy import sparse
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils.estimator_checks import parametrize_with_checks

from helpers.missing_values import (
    MICE,
    ConstantImputer,
    IndicatorImputer,
    KNNImputer,
    RegressionImputer,
    SimpleImputer,
)

MODEL_BASED = [RegressionImputer, KNNImputer, MICE]
IMPUTERS = [SimpleImputer, ConstantImputer, IndicatorImputer, *MODEL_BASED]
every_imputer = pytest.mark.parametrize("Imputer", IMPUTERS)


def sample(seed=0, n=60):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(n, 3)) + rng.normal(size=(n, 1)))
    X = X.mask(rng.random(X.shape) < 0.2).set_axis(["p", "q", "r"], axis=1)
    return X.set_axis(rng.integers(20, size=n))  # unsorted, with repeats


@parametrize_with_checks([Imputer() for Imputer in IMPUTERS])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@every_imputer
def test_labels_observed_values_and_input_survive(Imputer):
    X = sample()
    imputer = Imputer().fit(X)
    filled = imputer.transform(X)
    assert filled.notna().all(axis=None)
    assert list(filled) == list(imputer.get_feature_names_out())
    assert_frame_equal(filled[list(X)].mask(X.isna().to_numpy()), X, check_exact=True)
    filled.iloc[:] = 0
    assert_frame_equal(X, sample())


@every_imputer
def test_array_in_array_out(Imputer):
    X = sample().to_numpy(copy=True)
    filled = Imputer().fit_transform(X)
    assert isinstance(filled, np.ndarray) and filled.flags.writeable
    assert_array_equal(filled, Imputer().fit_transform(sample()))
    assert_array_equal(X, sample())


@every_imputer
def test_columns_are_matched_by_name(Imputer):
    X = sample()
    imputer = Imputer().fit(X)
    assert_frame_equal(imputer.transform(X[["r", "q", "p"]]), imputer.transform(X))
    with pytest.raises(ValueError, match="Missing: .'p'"):
        imputer.transform(X.rename(columns={"p": "s"}))


@every_imputer
@pytest.mark.parametrize("gap", [np.nan, None, pd.NA])
@pytest.mark.parametrize("dtype", [object, "Int64", "Float64"])
def test_every_kind_of_gap_is_alike(Imputer, gap, dtype):
    def table(gap):
        return {"a": [1, 2, gap, 4, 7, 5], "b": [2, gap, 5, 9, 3, 4]}

    filled = Imputer().fit_transform(pd.DataFrame(table(gap), dtype=dtype))
    assert_frame_equal(filled, Imputer().fit_transform(pd.DataFrame(table(np.nan))))


@every_imputer
@pytest.mark.parametrize("gap", [np.nan, None, pd.NA])
def test_a_column_of_gaps_survives(Imputer, gap):
    imputer = Imputer().fit(pd.DataFrame({"a": [1, 3], "b": [gap, gap]}))
    a, b = imputer.transform(pd.DataFrame({"a": [gap], "b": [7]})).iloc[0, :2]
    assert b == 7 and np.isfinite(a)
    if Imputer is not MICE:
        assert a == (-999 if Imputer is ConstantImputer else 2)
    assert np.isfinite(imputer.transform([[gap, gap]])).all()


@every_imputer
def test_large_whole_numbers_are_not_blurred(Imputer):
    values = [2**60 + 1, None, 2**61 + 3, 2**62 + 5]
    filled = Imputer().fit_transform(pd.DataFrame({"a": values}, dtype="Int64"))
    assert filled["a"].tolist()[2:] == values[2:]
    with pytest.raises(ValueError, match="Subtract a constant"):
        Imputer().fit(pd.DataFrame({"a": [2**60 + 1, None, 2**60 + 3]}, dtype="Int64"))


@every_imputer
def test_nothing_is_learnt_from_new_rows(Imputer):
    imputer, new = Imputer().fit(sample()), sample(1)
    wild = pd.concat([new, (10 if Imputer is MICE else 1e6) + sample(2)])
    alone, together = imputer.transform(new), imputer.transform(wild)[: len(new)]
    assert_allclose(together, alone, atol=10 if Imputer is MICE else 1e-12)


@every_imputer
def test_works_in_a_pipeline(Imputer):
    X = sample(n=150)
    model = make_pipeline(Imputer(), LinearRegression()).set_output(transform="pandas")
    y = X["p"].fillna(-999 if Imputer is ConstantImputer else 0)
    assert cross_val_score(model, X, y, cv=3).mean() > 0.5


@every_imputer
def test_a_failed_fit_changes_nothing(Imputer):
    imputer = Imputer().fit(sample())
    before = imputer.transform(sample())
    with pytest.raises(ValueError, match="infinity in column 'z'"):
        imputer.fit(pd.DataFrame({"y": [1, 2], "z": [1, np.inf]}))
    assert_frame_equal(imputer.transform(sample()), before)


@every_imputer
def test_bad_input_is_refused(Imputer):
    with pytest.raises(NotFittedError):
        Imputer().transform(sample())
    with pytest.raises(TypeError, match="sparse"):
        Imputer().fit(sparse.eye_array(3))
    with pytest.raises(ValueError, match="numbers in column 'q'"):
        Imputer().fit(sample()).transform(sample().assign(q="text"))


@pytest.mark.parametrize("Imputer", MODEL_BASED)
@pytest.mark.parametrize("dtype", [object, "string", "category", bool, "boolean"])
def test_models_learn_from_levels_and_truth_values(Imputer, dtype):
    flag = np.arange(60) % 2 == 0
    X = pd.DataFrame({"flag": flag, "y": 10.0 * flag}).astype({"flag": dtype})
    assert_frame_equal(Imputer().fit_transform(X.assign(y=X["y"][6:])), X, atol=1e-6)


@pytest.mark.parametrize("Imputer", MODEL_BASED)
def test_models_fill_levels_and_refuse_an_identifier(Imputer):
    X = pd.DataFrame({"pet": list("abc") * 20, "size": [1.0, 5.0, 9.0] * 20})
    X["squared"] = X["size"] ** 2
    assert_frame_equal(Imputer().fit_transform(X.assign(pet=X["pet"][6:])), X)
    with pytest.raises(ValueError, match="60 levels in column 'name'"):
        Imputer().fit(X.assign(name=[f"n{i}" for i in range(60)]))


def mixed():
    days = pd.date_range("2024-03-01", periods=40, unit="s")
    return pd.DataFrame(
        {
            "small": np.arange(40, dtype="int8"),
            "single": np.linspace(0, 1, 40, dtype="float32"),
            "flag": np.arange(40) % 3 == 0,
            "boxed": pd.Series(range(40), dtype=object),
            "when": days,
            "zoned": days.tz_localize("Europe/Paris"),
            "day": days.date,
            "wait": days - days[0],
        }
    )


@every_imputer
def test_complete_columns_keep_their_dtype(Imputer):
    X = mixed().assign(y=[np.nan, *np.sin(range(39))])
    assert_frame_equal(Imputer().fit_transform(X)[list(mixed())], mixed())


@every_imputer
@pytest.mark.parametrize("name", ["when", "zoned", "day", "wait"])
def test_times_are_quantities(Imputer, name):
    full = mixed()[["small", name]][:21]
    X = full.assign(**{name: full[name].where(full["small"] != 10)})
    filled = (Imputer(k=4) if Imputer is KNNImputer else Imputer()).fit_transform(X)
    sentinel = full[name][0] - dt.timedelta(days=999)
    assert filled[name].dtype == full[name].dtype
    assert filled[name][10] == (
        sentinel if Imputer is ConstantImputer else full[name][10]
    )


@pytest.mark.parametrize("other", ["zoned", "wait", "boxed"])
def test_times_of_another_sort_are_refused(other):
    imputer = SimpleImputer().fit(mixed()[["when"]])
    with pytest.raises(ValueError, match="times like those of the fit"):
        imputer.transform(mixed()[other].to_frame("when"))


@every_imputer
def test_polars_in_polars_out(Imputer):
    days = [dt.date(2024, 3, 1 + i) for i in range(20)]
    X = pl.DataFrame(
        {
            "x": [None, *np.sin(range(19))],
            "n": pl.Series(range(20), dtype=pl.Int8),
            "day": [*days[:-1], None],
            "pet": pl.Series(["a", "b", None, "a"] * 5, dtype=pl.Categorical),
        }
    )
    imputer = Imputer().fit(X)
    filled = imputer.transform(X.select(X.columns[::-1]))
    assert filled.select(X.columns).schema == X.schema
    assert filled.columns == list(imputer.get_feature_names_out())
    assert not any(filled.null_count().row(0))
    assert filled["day"].to_list()[:-1] == days[:-1]


@pytest.mark.parametrize(
    "imputer",
    [
        *map(SimpleImputer, ["mean", "median", "mode"]),
        IndicatorImputer(),
        RegressionImputer(),
        KNNImputer(),
    ],
)
def test_weights_are_repeated_rows(imputer):
    X = sample().round(1).assign(pet=["a", "b", None, "c"] * 15)
    weights = np.random.default_rng(0).integers(4, size=len(X))
    weighted = imputer.fit(X, sample_weight=weights).transform(X)
    repeated = imputer.fit(X.iloc[np.arange(len(X)).repeat(weights)]).transform(X)
    assert_frame_equal(weighted, repeated, atol=1e-5)


@pytest.mark.parametrize(
    ("Imputer", "name", "value"),
    [
        (SimpleImputer, "strategy", "average"),
        (IndicatorImputer, "level", None),
        (ConstantImputer, "number", np.nan),
        (KNNImputer, "k", 0),
        (MICE, "imputations", 2.5),
        (MICE, "sweeps", 0),
        (MICE, "seed", -1),
        (MICE, "method", "pmm"),
    ],
)
def test_bad_settings_are_named(Imputer, name, value):
    with pytest.raises(ValueError, match=name):
        Imputer(**{name: value}).fit(sample())


@every_imputer
@pytest.mark.parametrize("dtype", ["string", "category", "boolean"])
def test_levels_that_were_never_observed_are_unknown(Imputer, dtype):
    X = sample().assign(pet=None).astype({"pet": dtype})
    assert set(Imputer().fit_transform(X)["pet"]) == {"Unknown"}
    later = X[:2].assign(pet=pd.array([True, None]).astype(dtype))
    assert Imputer().fit(X).transform(later)["pet"].tolist() == [
        later["pet"].iloc[0],
        "Unknown",
    ]


@every_imputer
@pytest.mark.parametrize("dtype", [pl.Date, pl.Datetime, pl.Duration])
def test_times_that_were_never_observed_are_filled_alike_in_polars(Imputer, dtype):
    X = pl.DataFrame({"age": [3, 4, 5], "left": pl.Series([None] * 3, dtype=dtype)})
    same = pd.DataFrame({"age": [3, 4, 5], "left": pd.NaT})
    filled = Imputer().fit_transform(X)["left"].to_list()
    assert filled == Imputer().fit_transform(same)["left"].tolist() == ["Unknown"] * 3


@every_imputer
def test_long_whole_numbers_beside_a_gap_keep_their_digits_in_polars(Imputer):
    codes = [2**60 + 1, 2**60 + 10**6, 2**60 + 10**9]
    X = pl.DataFrame({"age": [3, 4, 5, 6], "code": [*codes, None]})
    assert Imputer().fit_transform(X)["code"].to_list()[:3] == codes


@every_imputer
@pytest.mark.parametrize("others", [[], ["cat"]])
def test_an_observed_unknown_is_a_level_like_any_other(Imputer, others):
    def filled(word):
        X = sample().assign(pet=np.resize([word, None, *others], 60))
        return Imputer().fit(X).transform(X)[["p", "q", "r"]]

    assert_frame_equal(filled("Unknown"), filled("Unsure"))


@every_imputer
@pytest.mark.parametrize("empty", [None, np.nan])
@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_truth_values_survive_in_a_column_that_was_empty(Imputer, empty, frame):
    imputer = Imputer().fit(frame({"age": [3, 4, 5], "smokes": [empty] * 3}))
    later = frame({"age": [3, 4, 5, 6], "smokes": [True, None, False, True]})
    first, _, *rest = imputer.transform(later)["smokes"]
    assert [first, *rest] == [True, False, True]


@every_imputer
@pytest.mark.parametrize("gap", [None, np.nan])
@pytest.mark.parametrize(
    ("time", "dtype"),
    [
        (dt.datetime(2024, 3, 1), "datetime64[s]"),
        (dt.date(2024, 3, 1), object),
        (np.datetime64("2024-03-01"), object),
        (np.timedelta64(3, "D"), object),
    ],
)
def test_times_are_refused_where_the_fit_saw_numbers(Imputer, time, dtype, gap):
    imputer = Imputer().fit(pd.DataFrame({"when": [1.0, 2, 4]}))
    with pytest.raises(ValueError, match="Convert the times in column 'when'"):
        imputer.transform(pd.Series([gap, time], dtype=dtype, name="when").to_frame())


@every_imputer
@pytest.mark.parametrize(
    ("levels", "dtype"),
    [
        *(([True, False], dtype) for dtype in [object, "boolean", "category"]),
        ([3, 9], "category"),
        (list(pd.interval_range(0, 2)), "category"),
    ],
)
@pytest.mark.parametrize("gappy", ["training", "new rows"])
def test_levels_that_are_not_text_can_be_encoded(Imputer, levels, dtype, gappy):
    yes, no = levels
    holed = pd.DataFrame({"x": pd.Series([yes, None, no, yes, yes], dtype=dtype)})
    X, new = (holed, holed.dropna()) if gappy == "training" else (holed.dropna(), holed)
    model = make_pipeline(Imputer(), OneHotEncoder(handle_unknown="ignore"))
    old, later = model.fit_transform(X).toarray(), model.transform(new).toarray()
    assert_array_equal(later[-3:], old[-3:])
    assert (old[-3] != old[-2]).any()


def test_truth_values_are_spelt_alike_in_polars_with_gaps_or_without():
    imputer = IndicatorImputer().fit(pl.DataFrame({"x": [True, None, False]}))
    for values, spelt in [([True, None], ["True", "Unknown"]), ([False], ["False"])]:
        assert imputer.transform(pl.DataFrame({"x": values}))["x"].to_list() == spelt


@pytest.mark.parametrize("Imputer", MODEL_BASED)
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_units(Imputer, unit):
    X = sample().to_numpy()
    assert_allclose(
        Imputer().fit_transform(X * unit) / unit, Imputer().fit_transform(X), atol=1e-6
    )
