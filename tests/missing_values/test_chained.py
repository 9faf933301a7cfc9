import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special, stats
from sklearn.datasets import load_breast_cancer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer
from sklearn.linear_model import LinearRegression

from helpers.datasets import load_nhanes, load_votes
from helpers.missing_values import (
    MICE,
    RegressionImputer,
    draw_regression,
    least_squares,
    pool,
)
from helpers.missing_values.box_cox import POWERS, ROOTS, Scales, Unskewer, box_cox
from helpers.missing_values.draws import Equation, donors
from helpers.missing_values.regression import draw_curve, hinges, regress


def sample(rng, n=200):
    """Columns x, z and y = x + z + noise, each with mean 0."""
    x, z, noise = rng.normal(size=(3, n))
    return np.column_stack([x, z, x + z + noise])


def hide(X, column, rng, odds):
    """Missing at random: the chance of a gap rises with x, which is always seen."""
    X[rng.random(len(X)) < 1 / (1 + np.exp(-X[:, 0]) / odds), column] = np.nan


def covers(completions):
    """Whether the pooled intervals hold the mean of y, 0, and the slope of x, 1."""
    Z = np.array(completions)
    y, n = Z[..., 2], Z.shape[1]
    A = np.dstack([np.ones_like(y), Z[..., :2]])
    inverse = np.linalg.inv(A.mT @ A)
    beta = inverse @ A.mT @ y[..., None]
    noise = ((y - (A @ beta)[..., 0]) ** 2).sum(axis=1) / (n - 3)
    low, high = pool(
        np.column_stack([y.mean(axis=1), beta[:, 1, 0]]),
        np.column_stack([y.var(axis=1, ddof=1) / n, noise * inverse[:, 1, 1]]),
    ).interval()
    return (low < [0, 1]) & (high > [0, 1])


def mean_is_covered(X, truth, imputations, seed, rows=None):
    """Whether the pooled interval for the mean of the second column holds the truth."""
    v, n = np.array(MICE(imputations, seed=seed).fit(X).draw(X))[..., 1], len(X)
    variances = v.var(axis=1, ddof=1 if rows else 0) / n
    low, high = pool(v.mean(axis=1), variances, rows=rows).interval()
    return low < truth < high


def improper(X, rng):
    """Twenty completions with fresh noise, but all about the least-squares line."""
    gaps, A = np.isnan(X[:, 2]), np.column_stack([np.ones(len(X)), X[:, :2]])
    beta, rss, *_ = np.linalg.lstsq(A[~gaps], X[~gaps, 2])
    Z, sigma = np.tile(X, (20, 1, 1)), np.sqrt(rss / (sum(~gaps) - 3))
    Z[:, gaps, 2] = rng.normal(A[gaps] @ beta, sigma, (20, sum(gaps)))
    return Z


def test_intervals_cover_under_mar_and_improper_ones_do_not():
    rng, results = np.random.default_rng(0), []
    for seed in range(300):  # a standard error of 0.013
        X = sample(rng)
        hide(X, 2, rng, odds=3)
        results.append(
            [covers(MICE(5, seed=seed).fit(X).draw(X)), covers(improper(X, rng))]
        )
    proper, too_sure = np.mean(results, axis=0)
    assert_allclose(proper, 0.95, atol=0.038)
    assert (too_sure < 0.91).all()


def test_intervals_cover_when_two_columns_have_gaps():
    rng, results = np.random.default_rng(0), []
    for seed in range(100):  # a standard error of 0.022
        X = sample(rng)
        hide(X, 1, rng, odds=0.5)
        hide(X, 2, rng, odds=0.5)
        results.append(covers(MICE(4, 3, seed).fit(X).draw(X)))
    assert_allclose(np.mean(results, axis=0), 0.95, atol=0.065)


def test_draws_follow_the_exact_predictive_t():
    rng = np.random.default_rng(0)
    X = sample(rng, n=6) + 5
    A, new = np.column_stack([np.ones(6), X[:, :2]]), np.array([1, 8.0, 2.0])
    beta, rss, *_ = np.linalg.lstsq(A, X[:, 2])
    scale = np.sqrt(rss[0] / 3 * (1 + new @ np.linalg.inv(A.T @ A) @ new))
    exact = stats.t(3, new @ beta, scale)
    plain = [
        draw_regression(X[:, :2], X[:, 2], new[None, 1:], rng)[0] for _ in range(1000)
    ]
    chained = np.array(MICE(1000, method="gaussian").fit(X).draw([[8, 2, np.nan]]))[
        :, 0, 2
    ]
    assert stats.kstest(plain, exact.cdf).pvalue > 0.001
    assert stats.kstest(chained, exact.cdf).pvalue > 0.001


def test_a_drawn_spline_varies_as_the_sandwich_formula_says():
    """The prior is a row of imaginary data for each bend. Row 0 is alone in a group."""
    rng = np.random.default_rng(0)
    x, z, _ = sample(rng, 40).T
    Z = np.c_[np.ones(40), x + 2, z, np.arange(40) == 0]
    y = x + z + np.exp(z) * rng.normal(size=40)
    weights = (x < np.sort(x)[-6]) * rng.integers(1, 3, 40).astype(float)
    line = regress(Z, y, weights)
    B = hinges(Z, line, weights, 1.0 * (weights == 0))
    A, copies = np.c_[Z, B.T], np.arange(40).repeat(weights.astype(int))
    smoother = A @ np.linalg.pinv(np.vstack([A[copies], np.eye(A.shape[1])[4:]]))
    hat = Z[copies] @ np.linalg.pinv(Z[copies])
    squares = (y[copies] - hat @ y[copies]) ** 2
    variance = squares.sum() / (len(copies) - 4 - 2)  # the posterior mean
    noise = np.r_[squares + variance * hat.diagonal(), len(B) * [variance]]
    curves = np.array([draw_curve(Z, B, y, line, weights, rng) for _ in range(4000)])
    assert weights[0] > 0
    assert_allclose(curves[0, 0], smoother @ np.pad(y[copies], (0, len(B))))
    moves = curves[:, 1] - curves[:, 0]
    assert_allclose((moves**2).mean(axis=0), smoother**2 @ noise, rtol=0.1)


def test_a_slope_is_covered_when_the_noise_grows_towards_the_gaps():
    rng, hits, n = np.random.default_rng(0), [], 200
    for seed in range(200):  # a standard error of 0.02
        x, z = rng.gamma(2, size=(2, n))
        X = np.c_[x, z, x + z / 2 + x * rng.normal(size=n)]
        X[x - 2.5 > rng.logistic(size=n), 2] = np.nan
        y = np.array(MICE(10, seed=seed).fit(X).draw(X))[..., 2]
        solve = np.linalg.pinv(A := np.c_[np.ones(n), x, z])
        robust = (y - y @ A @ solve) ** 2 @ solve[1] ** 2
        low, high = pool(y @ solve[1], robust, rows=n, parameters=3).interval()
        hits.append(low < 1 < high)
    assert np.mean(hits) >= 0.87


@pytest.mark.parametrize("method", ["auto", "gaussian"])
@pytest.mark.parametrize("sites", [[0, 1], list("abc")])
@pytest.mark.parametrize("blank", [0, 1])
def test_a_site_that_never_answered_is_filled_like_the_others(method, sites, blank):
    rng = np.random.default_rng(0)
    x, _, y = sample(rng, 600).T
    site = rng.choice(sites, 600)
    gaps = site == sites[blank]
    X = pd.DataFrame({"x": x, "site": site, "y": np.where(gaps, np.nan, 50 + y)})
    drawn = [Z["y"][gaps].mean() for Z in MICE(method=method).fit(X).draw(X)]
    assert np.mean(drawn) == pytest.approx(50 + x[gaps].mean(), abs=0.3)


def test_least_squares_agrees_with_the_normal_equations():
    X = sample(np.random.default_rng(0), n=20) * [1, 100, 1] + 3
    A, fit = np.column_stack([np.ones(20), X[:, :2]]), least_squares(X[:, :2], X[:, 2])
    assert_allclose(fit.beta, np.linalg.solve(A.T @ A, A.T @ X[:, 2]))
    assert_allclose(fit.root @ fit.root.T, np.linalg.inv(A.T @ A))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_regression_imputer_agrees_with_scikit_learn_on_one_column():
    rng = np.random.default_rng(0)
    X = sample(rng)
    hide(X, 2, rng, odds=1)
    theirs = IterativeImputer(LinearRegression(), imputation_order="roman", tol=0)
    assert_allclose(
        RegressionImputer().fit(X[:100]).transform(X[100:]),
        theirs.fit(X[:100]).transform(X[100:]),
        atol=1e-9,
    )


def test_units_and_origin_do_not_matter():
    rng = np.random.default_rng(0)
    X = np.where(rng.random((200, 3)) < 0.2, np.nan, sample(rng))
    unit, origin = np.array([1e-12, 1e12, 1]), np.array([0, 0, 1e6])
    moved = RegressionImputer().fit_transform(X * unit + origin)
    expected = RegressionImputer().fit_transform(X)
    assert_allclose((moved - origin) / unit, expected, atol=1e-6)


@pytest.mark.parametrize("Imputer", [RegressionImputer, MICE])
def test_collinear_and_constant_predictors(Imputer):
    x = np.random.default_rng(0).normal(size=30)
    full = np.column_stack([x, x, 3 * x + 1, np.full(30, 0.1), np.zeros(30), 2 - x])
    X = full.copy()
    X[:5, 5] = X[5:9, 3] = np.nan
    imputer = Imputer().fit(X)
    assert_allclose(imputer.transform(X), full, atol=1e-9)
    assert_allclose(imputer.transform([[1, 1, 4, 50, 50, np.nan]])[0, 5], 1)


def test_the_seed_fixes_the_completions():
    X = sample(np.random.default_rng(0))
    X[:50, 1] = X[30:80, 2] = np.nan
    first, again, other = (MICE(3, seed=seed).fit(X) for seed in [0, 0, 1])
    assert_array_equal(first.draw(X), again.draw(X))
    assert_array_equal(first.transform(X), first.draw(X)[0])
    assert len({Z[0, 1] for Z in first.draw(X) + other.draw(X)}) == 6


def tables_with_ties():
    """Categories, truth values and whole numbers, each with several kinds of gap."""
    rng = np.random.default_rng(0)
    whole = np.where(rng.random((500, 3)) < 0.2, np.nan, sample(rng, 500).round())
    return [load_nhanes()[:1000], load_votes(), pd.DataFrame(whole)]


def completions(table):
    mice = MICE(3, sweeps=3).fit(table)
    return pd.concat(mice.draw(table) + mice.draw(table[:200]))


def test_the_signs_and_rounding_of_eigenvectors_do_not_matter(monkeypatch):
    def backwards(A, eigh=np.linalg.eigh):
        values, vectors = eigh(A[::-1, ::-1])
        return values, vectors[::-1] * (-1) ** np.arange(len(A))

    expected = [completions(table) for table in tables_with_ties()]
    monkeypatch.setattr(np.linalg, "eigh", backwards)
    for table, same in zip(tables_with_ties(), expected):
        pd.testing.assert_frame_equal(completions(table), same, rtol=1e-9)


def test_an_older_processor_gives_the_same_completions(tmp_path):
    """On x86, these settings select other code for products and for sorting."""
    older = {
        "OPENBLAS_CORETYPE": "Nehalem",
        "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
    }
    program = (
        "import runpy, sys, pandas; tests = runpy.run_path(sys.argv[1]);"
        "found = map(tests['completions'], tests['tables_with_ties']());"
        "pandas.to_pickle(list(found), sys.argv[2])"
    )
    command = [sys.executable, "-c", program, __file__, tmp_path / "found"]
    subprocess.run(command, env=os.environ | older, check=True, timeout=120)
    for table, theirs in zip(tables_with_ties(), pd.read_pickle(tmp_path / "found")):
        pd.testing.assert_frame_equal(completions(table), theirs, rtol=1e-9)


def test_rows_that_come_singly_get_their_own_noise():
    rng = np.random.default_rng(0)
    mice = MICE(1).fit(sample(rng, n=2000))
    rows = rng.normal(size=(300, 2))
    noise = [mice.transform([[x, z, np.nan]])[0, 2] - x - z for x, z in rows]
    assert np.std(noise) == pytest.approx(1, abs=0.15)


def test_too_few_rows_to_learn_the_noise():
    X = sample(np.random.default_rng(0))
    with pytest.raises(ValueError, match="column 'b'.*noise"):
        MICE().fit_transform(pd.DataFrame({"a": [1, 2, 3], "b": [1, 5, None]}))
    with pytest.raises(ValueError, match="noise"):
        draw_regression(X[:3, :2], X[:3, 2], X[:, :2], np.random.default_rng(0))


def test_regression_imputer_uses_the_gaussian_of_greatest_likelihood():
    rng = np.random.default_rng(0)
    X = np.where(rng.random((400, 3)) < 0.25, np.nan, sample(rng, 400))
    seen = ~np.isnan(X)
    patterns = [o for o in np.unique(seen, axis=0) if o.any()]

    def gaussian(theta):
        root = np.zeros((3, 3))
        root[np.tril_indices(3)] = theta[3:]
        return theta[:3], root @ root.T

    def loss(theta):
        mean, S = gaussian(theta)
        return -sum(
            stats.multivariate_normal(mean[o], S[o][:, o])
            .logpdf(X[(seen == o).all(axis=1)][:, o])
            .sum()
            for o in patterns
        )

    best = optimize.minimize(lambda t: loss(t) / 400, [0, 0, 0, 1, 0, 1, 1, 1, 1])
    mean, S = gaussian(best.x)
    expected = np.where(seen, X, mean)
    for row, o in zip(expected, seen):
        row[~o] += S[~o][:, o] @ np.linalg.solve(S[o][:, o], row[o] - mean[o])
    assert_allclose(RegressionImputer().fit_transform(X), expected, atol=1e-3)


def test_labels_are_matched_or_refused_in_a_regression():
    X = pd.DataFrame(sample(np.random.default_rng(0), 30), columns=list("xzy"))
    y, before = X.pop("y"), X.copy()
    drawn = [
        draw_regression(X, y, new, np.random.default_rng(0))
        for new in (X, X[["z", "x"]], X.to_numpy())
    ]
    assert_allclose(drawn[1:], [drawn[0]] * 2)
    pd.testing.assert_frame_equal(X, before)
    with pytest.raises(ValueError, match="another order"):
        least_squares(X, y[::-1])
    with pytest.raises(ValueError, match="Missing: .'z'"):
        draw_regression(X, y, X.rename(columns={"z": "w"}), np.random.default_rng(0))
    with pytest.raises(ValueError, match="missing value"):
        least_squares(X.mask(X > 1), y)


@pytest.mark.parametrize("power", [0, 0.25, 1, 2])
def test_the_powers_agree_with_scipy(power):
    z = np.random.default_rng(0).normal(size=50)
    assert_allclose(box_cox(np.exp(z), power), stats.boxcox(np.exp(z), power))


def test_every_scale_can_be_undone():
    z = np.random.default_rng(0).normal(size=50)
    for y in [np.exp(z), -np.exp(z), stats.logistic.cdf(z), z, np.maximum(z, 0)]:
        scales = Scales(y, np.ones(50))
        for k, values in enumerate(scales.values.T):
            assert_allclose(scales.undo(values, k), y, atol=1e-12)


@pytest.mark.parametrize("unit", [1, -1])
def test_a_skewed_column_is_covered_wherever_its_origin_lies(unit):
    rng, covered = np.random.default_rng(0), []
    for seed in range(40):
        x, e = rng.normal(size=(2, 500))
        y = np.where(3 * x > rng.logistic(size=500), np.nan, np.exp(x + e / 2))
        X = np.c_[x, 100 + unit * y]
        covered.append(mean_is_covered(X, 100 + unit * np.exp(5 / 8), 10, seed))
    assert np.mean(covered) >= 0.8


def test_a_skewed_column_is_covered_when_its_predictor_is_skewed_too():
    rng, covered = np.random.default_rng(0), []
    for seed in range(100):  # a standard error of 0.026
        x, e = rng.normal(size=(2, 500))
        X = np.exp(np.c_[x, x + e / 2])
        X[3 * x > rng.logistic(size=500), 1] = np.nan
        covered.append(mean_is_covered(X, np.exp(5 / 8), 8, seed))
    assert np.mean(covered) >= 0.85


def test_a_column_with_two_long_tails_is_covered():
    rng, covered = np.random.default_rng(0), []
    for seed in range(60):
        x, e = rng.normal(size=(2, 500))
        y = np.where(3 * x > rng.logistic(size=500), np.nan, np.sinh(x + e / 2))
        covered.append(mean_is_covered(np.c_[x, y], 0, 10, seed))
    assert np.mean(covered) >= 0.85


@pytest.mark.parametrize("extra_zeros, masses", [(0, []), (1000, [0])])
def test_a_count_has_a_point_mass_only_if_its_zeros_are_inflated(extra_zeros, masses):
    y = np.r_[np.random.default_rng(0).poisson(0.7, 1000), np.zeros(extra_zeros)]
    assert Equation(y, np.ones(len(y)), "auto", "y").masses.tolist() == masses


@pytest.mark.parametrize("unit", [1, -1])
def test_one_refund_does_not_hide_the_zeros_of_spending(unit):
    rng = np.random.default_rng(0)
    x, e, buys = rng.normal(size=(3, 1000))
    y, gaps = np.where(buys > 0, np.exp(x + e), 0), rng.random(1000) < 0.4
    y[gaps.argmin()] = -5
    X = np.c_[x, np.where(gaps, np.nan, unit * y)]
    drawn = np.array(MICE(10).fit(X).draw(X))[:, gaps, 1]
    assert abs(np.mean(drawn == 0) - 0.5) < 0.1


def test_with_only_a_binary_predictor_every_row_can_be_a_donor():
    rng = np.random.default_rng(0)
    x, gaps = rng.integers(2, size=2000), rng.random(2000) < 0.4
    X = np.c_[x, np.where(gaps, np.nan, x + rng.normal(size=2000))]
    for completed in MICE(5).fit(X).draw(X):
        assert len(np.unique(completed[gaps, 1].round(9))) > 300


@pytest.mark.parametrize("n", [25, 200])
def test_a_share_that_never_reaches_0_or_1_is_not_filled_with_them(n):
    for seed in range(20):
        rng = np.random.default_rng(seed)
        x, e = rng.normal(size=(2, n))
        y = stats.logistic.cdf(x + e / 2).round(2).clip(0.01, 0.99)
        X = np.c_[x, np.where(abs(x) > 1, np.nan, y)]
        drawn = np.array(MICE(5, seed=seed).fit(X).draw(X))[..., 1]
        assert 0 < drawn.min() < drawn.max() < 1


@pytest.mark.parametrize("code", [-1, 99])
def test_a_share_beside_a_code_for_no_answer_stays_a_share(code):
    rng = np.random.default_rng(0)
    x, e = rng.normal(size=(2, 1000))
    y = np.where(rng.random(1000) < 0.2, code, (0.5 + x / 5 + e / 20).clip(0.01, 0.99))
    X = np.c_[x, np.where(abs(x) > 1.2, np.nan, y)]
    drawn = np.array(MICE(5).fit(X).draw(X))[..., 1]
    assert (((drawn >= 0) & (drawn <= 1)) | (drawn == code)).all()


@pytest.mark.parametrize(
    "shape",
    [lambda q, rng: rng.poisson(np.exp(q)), lambda q, rng: np.sinh(2 * q)],
    ids=["counts", "two long tails"],
)
def test_long_tailed_columns_get_no_wild_value(shape):
    for seed in range(20):
        rng = np.random.default_rng(seed)
        x = rng.normal(size=(200, 1))
        Y = shape(x + 0.6 * rng.normal(size=(200, 3)), rng)
        X = np.c_[x, np.where(x - 1 > rng.logistic(size=Y.shape), np.nan, Y)]
        assert np.abs(MICE(3, sweeps=5).fit(X).draw(X)).max() < 5 * abs(Y).max()


def test_rounded_shares_stay_shares_and_a_negative_column_stays_negative():
    rng = np.random.default_rng(0)
    x, e = rng.normal(size=(2, 200))
    X = np.c_[x, stats.logistic.cdf(2 * x + e).round(2), -np.exp(e - x)]
    X[x.argmin(), 1], X[2 * x - 1 > rng.logistic(size=200), 1:] = 0, np.nan
    _, shares, negative = np.transpose(MICE().fit(X).draw(X))
    assert 0 <= shares.min() < shares.max() <= 1 and negative.max() < 0


@pytest.mark.parametrize("n", [25, 200])
def test_a_column_rescaled_to_run_from_0_to_1_is_filled_as_well_as_before(n):
    errors = []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        x = rng.normal(size=(n, 2))
        y = x.sum(axis=1) + 0.2 * rng.normal(size=n)
        gaps = (rng.random(n) < 0.3) & (y.min() < y) & (y < y.max())
        for column in y, (y - y.min()) / np.ptp(y):
            X = np.c_[x, np.where(gaps, np.nan, column)]
            drawn = np.array(MICE(5, seed=seed).fit(X).draw(X))[:, gaps, 2]
            errors.append(np.mean((drawn - column[gaps]) ** 2) / column.var())
    before, rescaled = np.reshape(errors, (-1, 2)).mean(axis=0)
    assert rescaled < 1.5 * before


def test_the_scales_are_compared_by_their_likelihoods():
    y = np.random.default_rng(0).gamma(2, size=50)
    z = (y - y.mean()) / y.std()
    start, h = np.median(np.diff(np.sort(z))) / 6, 1e-7

    def modulus_llf(power, unit):
        """A Gaussian's log density, with slopes found by differences."""
        low, t, high = special.boxcox1p((abs(z) + [[-h], [0], [h]]) / unit, power)
        return -25 * np.log(np.var(np.sign(z) * t)) + np.log((high - low) / h / 2).sum()

    modulus = [modulus_llf(power, abs(z).mean()) for power in POWERS]
    for column, theirs in [
        (y, [stats.boxcox_llf(power, y) for power in POWERS]),
        (z, modulus + [modulus_llf(power, start) for power in ROOTS]),
        (y / (1 + y), [stats.boxcox_llf(p, y) + 2 * np.log1p(y).sum() for p in POWERS]),
    ]:
        scales = Scales(column, np.ones(50))
        ours = -25 * np.log((np.ptp(column) * scales.values).var(axis=0))
        origins = column.min() + np.ptp(column) * scales.origins
        shifted = [stats.boxcox_llf(0, abs(column - origin)) for origin in origins]
        assert_allclose(ours, [-25 * np.log(column.var()), *theirs, *shifted], 0, 1e-7)


@pytest.mark.parametrize("shape", [np.positive, np.exp, lambda q: -np.exp(q), np.sinh])
def test_a_predictor_is_put_back_on_the_scale_where_it_is_gaussian(shape):
    q = np.random.default_rng(0).normal(size=2000)
    z = stats.zscore(shape(q))
    unskew = Unskewer(z, np.ones(2000))
    assert abs(np.corrcoef(q, unskew(z))[0, 1]) > 0.995
    assert (np.diff(unskew(np.linspace(-50, 50, 1000))) > 0).all()


def shop(rng, n=900, shape=lambda price: price):
    """Total is nearly a copy of price, whose slope on x is 3."""
    x = rng.normal(size=n)
    price = shape(3 * x + rng.normal(size=n))
    return np.column_stack([x, price, 1.2 * price + 0.01 * rng.normal(size=n)])


@pytest.mark.parametrize("imputer", [RegressionImputer(), MICE(10)])
@pytest.mark.parametrize("scattered", [0, 0.1])
@pytest.mark.parametrize("shape", [np.positive, np.round])
def test_near_copies_that_are_blank_together(imputer, scattered, shape):
    rng = np.random.default_rng(0)
    X = shop(rng, shape=shape)
    X[::3, 1:] = X[rng.random(X.shape) < scattered] = np.nan
    imputer.fit(X)
    Z = np.vstack(imputer.draw(X)) if type(imputer) is MICE else imputer.transform(X)
    assert np.polyfit(Z[:, 0], Z[:, 1], 1)[0] == pytest.approx(3, abs=0.15)
    assert np.median(abs(Z[:, 2] - 1.2 * Z[:, 1])) < 0.05


def test_a_new_row_with_two_gaps():
    X, new = shop(np.random.default_rng(0)), [[1, np.nan, np.nan]]
    assert_allclose(RegressionImputer().fit(X).transform(new), [[1, 3, 3.6]], atol=0.15)
    x = np.linspace(-2, 2, 400)
    rows = np.column_stack([x, np.full((400, 2), np.nan)])
    noise = np.array(MICE(3).fit(X).draw(rows))[..., 1] - 3 * x
    assert_allclose([noise.mean(), noise.std()], [0, 1], atol=0.2)


def test_gaps_in_a_one_hot_category():
    imputer, rng = RegressionImputer(), np.random.default_rng(0)
    level = rng.integers(3, size=3000)
    X = np.column_stack([np.eye(3)[level], 2 * level + rng.normal(size=3000)])
    full, X[::3, :3] = X.copy(), np.nan
    Z = imputer.fit_transform(X)
    assert_allclose(Z[:, :3].sum(axis=1), 1, atol=1e-6)
    assert_allclose(np.cov(Z[::3].T)[3], np.cov(full[::3].T)[3], atol=0.1)
    assert_allclose(imputer.transform([[0, np.nan, 0, 4]]), [[0, 1, 0, 4]], atol=1e-6)


@pytest.mark.parametrize(
    ("shape", "possible"),
    [
        (lambda y: y.round().clip(-2, 2), lambda v: np.isin(v, range(-2, 3))),
        (lambda y: y.round().clip(-3, 3) ** 3, lambda v: np.cbrt(v).round() ** 3 == v),
        (lambda y: np.exp(y).round(2) + 0.01, lambda v: v > 0),
        (lambda y: y.round(1), lambda v: v.round(1) == v),
        (lambda y: (20 * y).round() * 86_400, lambda v: v % 86_400 == 0),
        (lambda y: (20 * y).round() / 4, lambda v: v % 0.25 == 0),
        (lambda y: y.clip(0), lambda v: v >= 0),
        (lambda y: y.clip(-1, 2), lambda v: (v >= -1) & (v <= 2)),
        (stats.logistic.cdf, lambda v: (v > 0) & (v < 1)),
        (lambda y: np.exp(y) - 5, np.isfinite),
    ],
)
def test_only_possible_values_are_drawn(shape, possible):
    X = sample(np.random.default_rng(0), 900)
    X[:, 2] = shape(X[:, 2])
    X[::3, 2] = X[::7, 1] = np.nan
    mice = MICE(3, 3).fit(X)
    for Z in mice.draw(X) + mice.draw([[-9, np.nan, np.nan]]):
        assert possible(Z[:, 2]).all()


@pytest.mark.parametrize("mass", [0, 40])
def test_a_point_mass_keeps_its_share(mass):
    rng = np.random.default_rng(0)
    X = sample(rng, 3000)
    X[:, 2] = np.where(X[:, 1] > rng.logistic(size=3000), mass, 40 * np.exp(X[:, 0]))
    X[::2, 2] = np.nan
    assert (MICE().fit_transform(X)[::2, 2] == mass).mean() == pytest.approx(0.5, 0.1)


def test_a_column_that_is_nearly_all_zeros_gets_no_wild_value():
    X = np.random.default_rng(0).normal(size=(200, 8))
    X[:, 0] = [2.5, 7.1, 30.9, 1.2, *[0] * 96, *[np.nan] * 100]
    assert np.isin(np.array(MICE().fit(X).draw(X))[..., 0], X[:100, 0]).all()


@pytest.mark.parametrize("positives", [13, 19, 40])
def test_a_few_skewed_values_beside_the_zeros_are_only_copied(positives):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 8))
    X[:, 0] = [
        *rng.lognormal(size=positives),
        *[0] * (100 - positives),
        *[np.nan] * 100,
    ]
    assert np.isin(np.array(MICE(5).fit(X).draw(X))[..., 0], X[:100, 0]).all()


@pytest.mark.parametrize("observed", [15, 25])
def test_a_skewed_column_with_few_rows_gets_no_wild_value(observed):
    X = np.random.default_rng(0).normal(size=(observed + 50, 8))
    X[:, 0], X[observed:, 0] = np.exp(X[:, 0]), np.nan
    assert np.array(MICE().fit(X).draw(X))[..., 0].max() < 5 * np.nanmax(X[:, 0])


def test_skewed_columns_do_not_drive_one_another_away():
    rng = np.random.default_rng(0)
    for n in [30, 30, 30, 300]:
        full = np.exp(0.8 * rng.normal(size=(n, 1)) + 0.6 * rng.normal(size=(n, 4)))
        X = np.where(rng.random(full.shape) < 0.25, np.nan, full)
        assert np.max(MICE(3).fit(X).draw(X)) < 10 * full.max()


def test_nearly_collinear_measurements_do_not_drive_one_another_away():
    full = load_breast_cancer().data[:, [0, 3, 4, 6, 10, 13, 16, 23]]
    rng = np.random.default_rng(0)
    for j in range(8):
        z = stats.norm.ppf(stats.rankdata(full[:, [j]], axis=0) / (len(full) + 1))
        gaps = (1.5 * z - 1 > rng.logistic(size=full.shape)) & (np.arange(8) != j)
        X = np.where(gaps, np.nan, full)
        assert (np.array(MICE(3).fit(X).draw(X)) < 10 * full.max(axis=0)).all()


def test_a_far_gap_is_drawn_no_higher_than_a_parabola_goes():
    x, e = np.random.default_rng(0).normal(size=(2, 200))
    y, far = np.exp(x + e / 2), np.array([1e1, 1e6])
    mice = MICE().fit(np.c_[x, y])
    drawn = [np.max(np.array(mice.draw([[v, np.nan]]))[..., 1]) for v in far]
    assert (y.max() < np.array(drawn)).all()
    assert (drawn < 2 * y.max() * (far / x.max()) ** 2).all()


@pytest.mark.parametrize(
    "shape", [lambda q: np.logaddexp(0, 4 * q), lambda q: q / 3 + 5 * np.sign(q)]
)
def test_a_hinge_or_a_step_is_not_taken_for_exponential_growth(shape):
    rng, ratios = np.random.default_rng(0), []
    for seed in range(20):
        x, e = rng.normal(size=(2, 500))
        y = shape(x + e / 2)
        X = np.c_[x, np.where(3 * x > rng.logistic(size=500), np.nan, y)]
        ratios.append(
            np.array(MICE(8, seed=seed).fit(X).draw(X))[..., 1].max() / y.max()
        )
    assert max(ratios) < 15


def test_gaps_among_the_observed_rows_stay_within_the_observed_range():
    rng = np.random.default_rng(0)
    for seed in range(10):
        x, e = rng.normal(size=(2, 100))
        y = np.where((abs(x) < 1) & (rng.random(100) < 0.5), np.nan, np.exp(x + e))
        drawn = np.array(MICE(seed=seed).fit(X := np.c_[x, y]).draw(X))[..., 1]
        assert drawn.max() <= np.nanmax(y) * (1 + 1e-9)


@pytest.mark.parametrize(
    "shape",
    [
        np.exp,
        lambda q: (100 + 15 * q).round(1),
        lambda q: ((4 + q) ** 3).round(1).clip(0.1),
        lambda q: q**3,
        lambda q: np.logaddexp(0, 4 * q),
        lambda q: q.clip(0),
        lambda q: q.clip(max=1),
        lambda q: 100 * stats.logistic.cdf(q - 1),
    ],
)
def test_intervals_cover_when_gaps_lie_beyond_the_donors(shape):
    rng, hits, n = np.random.default_rng(0), [], 500
    mean = shape(stats.norm.ppf(np.arange(0.5, 1e4) / 1e4, scale=1.25**0.5)).mean()
    for seed in range(100):  # a standard error of 0.025
        x, e = rng.normal(size=(2, n))
        X = np.column_stack([x, shape(x + e / 2)])
        X[3 * x > rng.logistic(size=n), 1] = np.nan
        hits.append(mean_is_covered(X, mean, 6, seed, rows=n))
    assert np.mean(hits) >= 0.87


def test_counts_may_be_drawn_above_the_few_largest_that_were_seen():
    x = np.linspace(-2, 2, 400)
    counts = np.floor(np.exp(x / 2 + 1 + np.random.default_rng(0).normal(0, 0.25, 400)))
    counts[:200] = np.minimum(counts[:200], 3)
    counts[198:200], counts[200:] = 4, np.nan
    drawn = np.array(MICE().fit(X := np.c_[x, counts]).draw(X))[:, 300:, 1]
    assert np.mean(drawn > 4) > 0.25
    assert (drawn % 1 == 0).all()


@pytest.mark.parametrize("step", [1, 10])
@pytest.mark.parametrize("seed", range(5))
def test_a_rating_scale_keeps_an_end_that_three_rows_reach(step, seed):
    x, e = np.random.default_rng(seed).normal(size=(2, 300))
    rating = (x + e / 2).round().clip(-2, 2)
    rating[::4] = np.nan
    rating[np.flatnonzero(rating == 2)[3:]] = np.nan
    drawn = np.array(MICE().fit(X := np.c_[x, step * rating]).draw(X))[..., 1]
    assert set(drawn.ravel() / step) == {-2, -1, 0, 1, 2}


def test_matching_keeps_its_doubt_where_donors_are_few():
    rng, hits, n = np.random.default_rng(0), [], 500
    for seed in range(150):  # a standard error of 0.035
        x, e = rng.normal(size=(2, n))
        y = np.where(3 * x > rng.logistic(size=n), np.nan, x + e / 2 > 1)
        share = stats.norm.sf(1, scale=1.25**0.5)
        hits.append(mean_is_covered(np.c_[x, y], share, 8, seed, rows=n))
    assert np.mean(hits) >= 0.7


def test_a_category_gets_the_level_of_linear_discriminant_analysis():
    x, z, _ = sample(np.random.default_rng(0), 900).T
    level = np.array(["lo", "mid", "hi"])[np.digitize(x, [-0.3, 0.3])]
    X, gaps = pd.DataFrame({"x": x, "z": z, "level": level}), np.arange(900) % 3 == 0
    new = X[gaps].assign(level=None)
    theirs = LinearDiscriminantAnalysis().fit(X[["x", "z"]], level)
    ours = RegressionImputer().fit(X).transform(new)["level"]
    assert (ours == theirs.predict(new[["x", "z"]])).mean() > 0.99
    X.loc[gaps, "level"] = None
    assert (RegressionImputer().fit_transform(X)["level"] == level)[gaps].mean() > 0.9


def test_matched_intervals_cover_for_a_skewed_column_and_a_category():
    rng, hits, n = np.random.default_rng(0), [], 200
    truth = [np.exp(0.25), 0.5, stats.norm.sf(1, scale=2**0.5)]
    for seed in range(100):  # a standard error of 0.022
        x, e, f = rng.normal(size=(3, n))
        X = np.column_stack([x, np.exp((x + e) / 2), x + f < 0, x + f > 1])
        hide(X, slice(2, None), rng, odds=0.5)
        X[::3, 1] = np.nan
        Z = np.array(MICE(4, 2, seed).fit(X).draw(X))[..., 1:]
        low, high = pool(Z.mean(axis=1), Z.var(axis=1, ddof=1) / n, rows=n).interval()
        hits.append((low < truth) & (truth < high))
    assert_allclose(np.mean(hits, axis=0), 0.95, atol=0.075)


def test_levels_keep_their_link_with_another_category():
    rng = np.random.default_rng(0)
    home = rng.choice(list("abc"), 3000)
    work = np.where(rng.random(3000) < 0.7, home, rng.choice(list("abc"), 3000))
    X = pd.DataFrame({"home": home, "work": pd.Categorical(work)})
    X.loc[::2, "work"] = None
    Z = MICE(1).fit_transform(X)[::2]
    assert Z["work"].dtype == X["work"].dtype
    assert (Z["home"] == Z["work"]).mean() == pytest.approx(0.8, abs=0.05)


def test_donors_are_chosen_in_proportion_to_their_weights():
    y, weights = np.arange(400.0), np.tile([10, 30], 200)
    mice = MICE(50, method="matching").fit(y[:, None], sample_weight=weights)
    drawn = np.array(mice.draw(np.full((100, 1), np.nan)))
    assert np.mean(drawn % 2) == pytest.approx(0.75, abs=0.03)


def test_a_gap_midway_between_two_groups_leans_to_neither():
    rng, fitted = np.random.default_rng(0), np.r_[5 * [0, 1], 50 * [0.5]]
    weights, gaps = 1.0 * (fitted != 0.5), np.arange(10, 60)
    given = [fitted[donors(fitted, weights, gaps, rng)] for _ in range(4000)]
    assert np.mean(given) == pytest.approx(0.5, abs=0.015)


def test_weights_give_the_gaussian_draws_of_repeated_rows():
    rng, method = np.random.default_rng(0), "gaussian"
    X, new = sample(rng, 40), [[0.2, 0.3, np.nan]]
    weights = np.where(X[:, 2] > X[:, 0] + X[:, 1], 6, 1)
    weighted = MICE(300, method=method).fit(X, sample_weight=weights).draw(new)
    repeated = MICE(300, method=method).fit(X.repeat(weights, axis=0)).draw(new)
    a, b = (np.array(draws)[:, 0, 2].round(9) for draws in (weighted, repeated))
    assert stats.ks_2samp(a, b).pvalue > 0.001


def test_large_weights_leave_each_gap_its_noise():
    X = sample(np.random.default_rng(0))
    X[::3, 2] = np.nan
    drawn = np.array(MICE().fit(X, sample_weight=np.full(200, 100)).draw(X))
    assert drawn[:, ::3, 2].std(axis=0).mean() > 0.7  # the noise has an sd of 1


def test_large_weights_do_not_loosen_the_spline():
    X = sample(np.random.default_rng(0))
    hide(X, 2, np.random.default_rng(1), odds=1)
    Z, seen = np.c_[np.ones(200), X[:, :2]], 1.0 * ~np.isnan(X[:, 2])
    y, curves = np.nan_to_num(X[:, 2]), []
    for weights in seen, 1000 * seen:
        line = regress(Z, y, weights)
        B = hinges(Z, line, weights, weights.max() - weights)
        curves.append(draw_curve(Z, B, y, line, weights, np.random.default_rng(0))[0])
    assert_allclose(*curves, atol=1e-6)


def test_a_predictor_that_is_mostly_zero_gives_a_new_row_no_wild_bend():
    rng = np.random.default_rng(0)
    x = np.r_[0.01, -rng.exponential(size=35), np.zeros(264)]
    for _ in range(5):
        y = np.where(rng.random(300) < 0.3, np.nan, x + rng.normal(size=300))
        drawn = np.array(MICE().fit(np.c_[x, y]).draw([[0.5, np.nan]]))[:, 0, 1]
        assert drawn.std() < 2  # the noise has an sd of 1


def test_a_generator_is_a_seed():
    X = sample(np.random.default_rng(0))
    X[:50, 1] = np.nan
    drawn = MICE(2, seed=np.random.default_rng(3)).fit_transform(X)
    assert_array_equal(drawn, MICE(2, seed=3).fit_transform(X))


def test_a_wide_table_with_no_complete_row():
    rng = np.random.default_rng(0)
    full = rng.normal(size=(60, 1)) + 0.5 * rng.normal(size=(60, 40))
    gaps = rng.random(full.shape) < 0.15
    Z = RegressionImputer().fit_transform(np.where(gaps, np.nan, full))
    assert (Z - full)[gaps].std() < 0.62  # the noise alone gives 0.5, and the mean 1.1
