"""Hamiltonian Monte Carlo, on targets whose answers are known."""

import autograd.numpy as anp
import numpy as np
import pytest
from scipy import stats
from sklearn.exceptions import ConvergenceWarning

from helpers._numerics.leapfrog_tuning import Tuning
from helpers.approximate_inference import Samples, hamiltonian_monte_carlo
from helpers.approximate_inference._gradients import Gradients
from helpers.approximate_inference._target import Target
from helpers.approximate_inference.sampling import Run

EFFECTS = np.array([28.0, 8, -3, 7, -1, 1, 18, 12])
ERRORS = np.array([15.0, 10, 16, 11, 9, 11, 10, 18])


def assert_right(draws, mean, sd):
    assert (abs(draws.mean(axis=0) - mean) < 0.1 * sd).all()
    assert (abs(draws.std(axis=0) / sd - 1) < 0.1).all()


def bowl(w):
    return -anp.sum(w**2, axis=-1) / 2


def brief(log_density, start, **settings):
    """A run too short to converge."""
    settings = {"seed": 0, "draws": 80, "warmup": 20} | settings
    with pytest.warns(ConvergenceWarning) as caught:
        result = hamiltonian_monte_carlo(log_density, start, **settings)
    assert len(caught) == 1 and caught[0].filename == __file__
    return result


def test_a_hundred_scales_that_differ_ten_thousandfold():
    mean, sd = np.linspace(-20, 20, 100), np.geomspace(0.01, 100, 100)
    result = hamiltonian_monte_carlo(
        lambda w: bowl((w - mean) / sd), np.zeros(100), seed=0, chains=4
    )
    assert result.converged and result.batched and result.divergences == 0
    assert_right(result.draws, mean, sd)


def test_a_correlated_gaussian_takes_few_steps():
    d = 20
    axes = stats.ortho_group.rvs(d, random_state=0)
    root = axes * np.geomspace(0.1, 100, d)
    whiten = np.linalg.inv(root).T
    result = hamiltonian_monte_carlo(
        lambda w: bowl(anp.dot(w - 3, whiten)),
        np.zeros(d),
        seed=0,
        target_acceptance=0.85,
    )
    assert result.converged and result.leapfrog_steps < 6 * len(result.draws)
    assert len(result.chains) == 64
    assert 0.8 < result.acceptance_rate < 0.9
    assert_right(result.draws, 3, np.linalg.norm(root, axis=1))
    assert_right((result.draws - 3) @ whiten, 0, 1)


def test_a_positive_parameter_by_name():
    result = hamiltonian_monte_carlo(
        lambda w: 2 * anp.log(w[0]) - w[0], [0], seed=0, positive="rate", names=["rate"]
    )
    assert isinstance(result, Samples) and result.converged
    assert list(result.summary().index) == ["rate"]
    assert_right(result.draws, 3, 3**0.5)
    assert stats.kstest(result.draws[:, 0], stats.gamma(3).cdf).statistic < 0.03


@pytest.mark.parametrize("seed", range(3))
def test_the_default_step_is_small_enough_for_a_steep_side(seed):
    result = hamiltonian_monte_carlo(lambda w: -w[..., 0], [1], seed=seed, positive=[0])
    assert result.converged
    assert_right(result.draws, 1, 1)


def test_non_centred_eight_schools_against_quadrature():
    def log_density(w):
        mu, tau = w[..., :1], w[..., 1:2]
        misses = (EFFECTS - mu - tau * w[..., 2:]) / ERRORS
        prior = anp.sum(-(mu**2) / 50 - anp.log1p(tau**2 / 25), axis=-1)
        return bowl(misses) + bowl(w[..., 2:]) + prior

    grid = np.meshgrid(np.linspace(-20, 30, 101), np.arange(0.05, 80, 0.1))
    mu, tau = (x.reshape(-1, 1) for x in grid)
    variance = tau**2 + ERRORS**2
    weight = stats.norm.pdf(EFFECTS, mu, variance**0.5).prod(axis=1, keepdims=True)
    weight = (weight * stats.norm.pdf(mu, 0, 5) * stats.cauchy.pdf(tau, 0, 5)).ravel()
    given = np.hstack([mu, tau, mu + tau**2 / variance * (EFFECTS - mu)])
    within = np.hstack([0 * mu, 0 * tau, (tau * ERRORS) ** 2 / variance])
    mean = np.average(given, 0, weight)
    sd = np.average((given - mean) ** 2 + within, 0, weight) ** 0.5

    result = hamiltonian_monte_carlo(
        log_density,
        np.zeros(10),
        seed=0,
        positive=[1],
        chains=32,
        draws=9600,
        warmup=200,
    )
    w = result.draws
    assert result.converged
    assert_right(np.hstack([w[:, :2], w[:, :1] + w[:, 1:2] * w[:, 2:]]), mean, sd)


def test_the_centred_funnel_says_that_it_is_wrong():
    def funnel(w):
        v = w[..., 0]
        return -v * (v / 18 + 4.5) + bowl(w[..., 1:]) * anp.exp(-v)

    result = brief(funnel, np.zeros(10), draws=400, warmup=100)
    assert not result.converged


def test_divergences_are_counted_and_end_the_run():
    def cliff(w):
        return anp.where(w[..., 0] > -1, bowl(w), -np.inf)

    result = brief(cliff, [1], draws=None, chains=8, warmup=0)
    assert result.divergent.shape == result.chains.shape[:2] == (8, 500)
    assert result.problem.startswith(f"{result.divergences:,} of 4,000 paths diverged")
    assert (np.diff(result.chains[0, :, 0])[result.divergent[0, 1:]] == 0).all()
    truth = stats.truncnorm(-1, np.inf)
    assert result.draws.min() > -1
    assert result.draws.mean() == pytest.approx(truth.mean(), abs=0.15)


@pytest.mark.parametrize("seed", range(3))
def test_a_lone_chain_that_is_stuck_says_so(seed):
    age, visits = np.array([20.0, 35, 50, 65, 80]), np.array([1, 2, 2, 4, 6])

    def poisson(w):
        log_rate = w[0] + w[1] * age
        return anp.sum(visits * log_rate - anp.exp(log_rate)) + bowl(w / 10)

    with pytest.warns(ConvergenceWarning):
        result = hamiltonian_monte_carlo(
            poisson, [1, 1], seed=seed, chains=1, draws=20, warmup=100
        )
    assert not result.converged


def test_a_missed_mode_is_reported():
    def two_modes(w):
        return anp.logaddexp(bowl(w), bowl(w - 40))

    assert "another mode" in brief(two_modes, [0], draws=1600, warmup=100).problem


def test_rows_columns_and_single_vectors_give_the_same_draws():
    sd = np.array([1.0, 2, 3, 4])  # as many parameters as chains
    rows, columns, single = (
        brief(f, np.ones(4), positive=[2], warmup=0)
        for f in (
            lambda w: bowl(w / sd),
            lambda w: -sum((w[j] / sd[j]) ** 2 for j in range(4)) / 2,
            lambda w: -anp.sum((w / sd) ** 2) / 2,
        )
    )
    assert (rows.batched, columns.batched, single.batched) == (True, True, False)
    np.testing.assert_allclose(rows.draws, single.draws, rtol=1e-6)
    np.testing.assert_allclose(columns.draws, single.draws, rtol=1e-6)
    assert rows.evaluations < single.leapfrog_steps / 2 < single.evaluations / 2


@pytest.mark.parametrize(
    "log_density",
    [
        lambda w: -(w[0] ** 2) - anp.sum(w[1:] ** 2),
        lambda w: bowl(w) - 1e-4 * anp.sum(w**2),
        lambda w: bowl(w - anp.mean(w)) + bowl(w),
        lambda w: bowl(w) - anp.sum(w**2) + 1e14,
        lambda w: bowl(anp.dot(np.tri(4), w)),
        lambda w: bowl(w) - w[0] ** 2,
    ],
)
def test_a_density_that_mixes_up_rows_is_not_taken_for_a_batched_one(log_density):
    z = np.random.default_rng(0).normal(size=(4, 4))
    assert np.shape(log_density(z)) == (4,)
    target = Target(log_density, z, (), None, 4)
    f = Gradients(target, z)
    assert not f.batched
    expected = [target.value_and_gradient(row)[1] for row in z]
    np.testing.assert_allclose(f(z)[1], expected)


def test_a_density_that_mixes_up_rows_only_far_from_the_start():
    def log_density(w):
        return bowl(w) - anp.sum(anp.maximum(w - 1, 0) ** 2)

    start = np.zeros((4, 1))
    assert Gradients(Target(log_density, start, (), None, 4), start).batched
    result = hamiltonian_monte_carlo(log_density, start, seed=0, draws=2000, warmup=50)
    x = np.linspace(-8, 8, 1601)
    p = np.exp([log_density(np.array([w])) for w in x])
    mean = np.average(x, weights=p)
    assert not result.batched
    assert_right(result.draws, mean, np.average((x - mean) ** 2, weights=p) ** 0.5)


def test_tuning_learns_a_gaussian_from_a_corner_of_it_and_then_stops():
    rng, covariance = np.random.default_rng(0), np.array([[4, 1.8], [1.8, 1]])
    tuning = Tuning(np.ones(2), chains=4, warmup=300, target=0.85)
    for _ in range(2):
        for w in 5 + rng.random((300, 4, 2)):
            tuning.learn(w, -w @ np.linalg.inv(covariance), rng.uniform(0.7, 1, 4))
        np.testing.assert_allclose(tuning.root @ tuning.root.T, covariance, rtol=0.02)
        assert not tuning.windows and (tuning.sizes == tuning.step).all()


@pytest.mark.parametrize("warmup", [0, 1, 2, 7])
@pytest.mark.parametrize("chains", [1, 3])
def test_short_runs_have_the_right_shapes_and_repeat(warmup, chains):
    a, b = (brief(bowl, [0, 0], draws=20, chains=chains, warmup=warmup) for _ in "ab")
    assert a.draws.shape == (20, 2) and a.divergent.shape == a.chains.shape[:2]
    np.testing.assert_array_equal(a.draws, b.draws)


@pytest.mark.parametrize(
    "log_density, start, draws, chains",
    [
        (bowl, [0], 3999, 4),
        (bowl, [0], 9000, 9),
        (bowl, [0], 10**6, 64),
        (bowl, np.zeros((7, 1)), None, 7),
        (lambda w: -w @ w, [0], None, 4),
    ],
)
def test_how_many_chains_run(log_density, start, draws, chains, monkeypatch):
    def one_state(run, states, *_):
        raise StopIteration(len(next(states)), run.chains)

    monkeypatch.setattr(Run, "sample", one_state)
    with pytest.raises(StopIteration, match=f"{chains}, {chains}"):
        hamiltonian_monte_carlo(log_density, start, seed=0, draws=draws)


def test_progress_is_reported_on_request():
    stages = set()
    brief(bowl, [0], progress=lambda stage, n: stages.add(stage))
    assert stages == {"warm-up", "sampling"}


@pytest.mark.parametrize(
    "log_density, settings, message",
    [
        (bowl, {"target_acceptance": 1}, "target_acceptance must be"),
        (bowl, {"warmup": 2.5}, "warmup must be"),
        (bowl, {"chains": 0}, "chains must be"),
        (bowl, {"positive": ["sd"]}, "positive must be"),
        (lambda w: stats.norm.logpdf(w).sum(), {}, "cannot be differentiated"),
        (lambda w: -(w**2), {}, "one number"),
        (lambda w: anp.log(w[0] - 9), {}, "NaN"),
        (lambda w: -np.inf, {}, "outside the support"),
    ],
)
def test_bad_input(log_density, settings, message):
    with pytest.raises(ValueError, match=message):
        hamiltonian_monte_carlo(log_density, [0, 0], seed=0, **settings)
