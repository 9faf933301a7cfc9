"""Functions, as students write them."""

import numpy as np
import pytest
from scipy.special import rel_entr

from helpers.exercises import Implementation, check, check_form

LN2 = np.log(2)


def normalised(values):
    return values / values.sum()


def log_joint(prior, table):
    return np.log(prior) + np.log(table).sum(axis=1)


def infinite_at_any_zero_of_q(p, q):
    return np.inf if (q == 0).any() else p[p > 0] @ np.log2(p[p > 0] / q[p > 0])


def flags_only_gaps(train, new):
    gaps = np.isnan(new)
    filled = np.where(gaps, np.nanmedian(train, axis=0), new)
    return np.hstack([filled, gaps[:, gaps.any(axis=0)]])


def always_one_step(today, change, days):
    today = today @ change
    for _ in range(days - 1):
        today = today @ change
    return today


@pytest.mark.parametrize(
    ("number", "function", "words"),
    [
        ("2.4", lambda p, t: normalised(p * (t * 1e4).prod(1)), "underflow|rescaling"),
        ("2.4", lambda p, t: normalised(np.exp(log_joint(p, t) + 700)), "largest"),
        ("2.4", lambda p, t: normalised(p * (t / t.max(0)).prod(1)), "largest"),
        (
            "2.4",
            lambda p, t: normalised(p * t.astype(np.longdouble).prod(1)),
            "largest",
        ),
        ("9.4", infinite_at_any_zero_of_q, "both 0"),
        ("9.4", lambda p, q: rel_entr(p[p > 0], q[: sum(p > 0)]).sum() / LN2, "p = 0"),
        ("8.4", lambda *arguments: [], "returned a sequence of 0"),
        ("6.4", flags_only_gaps, "Every column"),
        ("1.4", always_one_step, "equal to 0"),
    ],
)
def test_a_function_is_tried_on_the_edge_that_its_exercise_is_about(
    number, function, words
):
    for seed in [None, *range(10)]:
        verdict = check(number, function, seed)
        assert verdict.status == "wrong"
        assert any(word in verdict.message for word in words.split("|"))


def one_clue_at_a_time(prior, table):
    for likelihood in table.T:
        prior = normalised(prior * likelihood)
    return list(prior)


def in_place(today, change, days):
    today = today.astype(float, copy=False)
    for _ in range(days):
        today[:] = today @ change
    return today


def merged_by_name(n, means, variances):
    mean = np.average(means, weights=n)
    spread = np.average(variances + (means - mean) ** 2, weights=n)
    return {"variance": spread, "mean": mean}


@pytest.mark.parametrize(
    ("number", "function"),
    [("2.4", one_clue_at_a_time), ("1.4", in_place), ("3.6", merged_by_name)],
)
def test_another_right_method_passes(number, function):
    assert all(check(number, function, seed) for seed in [None, *range(10)])


def test_no_return_is_not_a_blank():
    for verdict in check("1.4", lambda *a: None), check_form(print, arguments=[]):
        assert "returned nothing" in verdict.message
    assert check("1.4", lambda *a: ...).status == "not attempted"


def test_an_error_names_the_line_and_the_input():
    def forecast(today, change, days):
        return np.linalg.solve(change, today[:1])

    verdict = check("1.4", forecast)
    line = forecast.__code__.co_firstlineno + 1
    assert f"ValueError at line {line}, `return np.linalg.solve(" in verdict.message
    assert "today = [0.5, 0.5]" in verdict.detail and "days = 2" in verdict.detail


def test_a_function_that_is_just_wrong_is_shown_a_small_case():
    verdict = check("9.4", lambda p, q: abs(p - q).max())
    assert verdict.detail.splitlines() == [
        "p = [0.5, 0.5]",
        "q = [0.25, 0.75]",
        "you returned: 0.25",
        f"it should be: {1 - np.log2(3) / 2:.7g}",
    ]


def test_a_result_in_place_of_a_function_is_the_wrong_form():
    assert check("1.4", 0.3).status == "wrong form"


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda x: -normalised(x), "sign"),
        (lambda x: normalised(x)[::-1], "opposite order"),
        (lambda x: normalised(x).round(2), "rounded"),
        (lambda x: x, "`x` unchanged"),
        (lambda x: normalised(x)[1:], "a sequence of 3 numbers"),
        (lambda x: x / x.max(), "Divide by their sum"),
        (lambda x: 3 * normalised(x), "3 times"),
        (lambda x: np.log(x - 9), "NaN"),
        (lambda x: "x", "should return numbers"),
    ],
)
def test_common_faults_are_named_in_any_exercise(function, words):
    exercise = Implementation(
        lambda rng: [rng.uniform(1, 2, 3)], lambda x: normalised(x)
    )
    assert words in exercise.key(exercise.numbers(0)).mark(function).message
