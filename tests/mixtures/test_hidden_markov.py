"""Forward-backward, Viterbi and Baum-Welch, against enumeration and hmmlearn."""

from itertools import product

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hmmlearn.hmm import CategoricalHMM
from numpy.testing import assert_allclose, assert_array_equal

from helpers.datasets import load_persuasion
from helpers.mixtures import HiddenMarkov, baum_welch
from helpers.mixtures.hidden_markov import one_round


def at_random(rng, K, D):
    start, moves = rng.dirichlet(np.ones(K)), rng.dirichlet(np.ones(K), K)
    return HiddenMarkov(start, moves, rng.dirichlet(np.ones(D), K))


def peer(model, **settings):
    K, D = model.emissions.shape
    theirs = CategoricalHMM(K, n_features=D, init_params="", **settings)
    theirs.startprob_, theirs.transmat_ = model.start, model.moves
    theirs.emissionprob_ = model.emissions
    return theirs


@pytest.mark.parametrize("length", [2, 3, 6])
def test_against_every_path(length):
    model = at_random(rng := np.random.default_rng(length), 3, 4)
    batch = rng.integers(4, size=(5, length))
    paths = np.array(list(product(range(3), repeat=length)))
    for x, posterior, best in zip(batch, model.posterior(batch), model.viterbi(batch)):
        p = model.start[paths[:, 0]] * model.emissions[paths, x].prod(axis=1)
        p *= model.moves[paths[:, :-1], paths[:, 1:]].prod(axis=1)
        assert_allclose(model.log_likelihood(x), np.log(p.sum()))
        assert_allclose(posterior, [np.bincount(z, p / p.sum()) for z in paths.T])
        assert_array_equal([best, model.viterbi(x)], 2 * [paths[p.argmax()]])


@pytest.mark.parametrize(
    ("states", "count"), [(1, 1), (3, 2), (3, 90), (12, 1), (20, 1)]
)
@pytest.mark.parametrize("length", [2, 3, 64, 65, 333])
def test_steps_taken_in_pairs_or_singly_agree_with_hmmlearn(states, count, length):
    """Many of the moves are impossible."""
    model = at_random(rng := np.random.default_rng(length), states, 4)
    moves = model.moves * (rng.random(model.moves.shape) < 0.5) + np.eye(states) / 9
    model = HiddenMarkov(model.start, (moves.T / moves.sum(axis=1)).T, model.emissions)
    x, theirs = rng.integers(4, size=(count, length)), peer(model)
    flat = x.reshape(-1, 1), [length] * count
    assert_allclose(model.log_likelihood(x), theirs.score(*flat))
    posterior = model.posterior(x).reshape(-1, states)
    assert_allclose(posterior, theirs.predict_proba(*flat), atol=1e-10)
    z = model.viterbi(x)
    terms = (
        model.start[z[:, 0]],
        model.moves[z[:, :-1], z[:, 1:]],
        model.emissions[z, x],
    )
    assert_allclose(sum(np.log(p).sum() for p in terms), theirs.decode(*flat)[0])


def test_one_symbol_is_bayes_theorem():
    model = HiddenMarkov([0.25, 0.75], np.eye(2), [[0.8, 0.2], [0.2, 0.8]])
    assert_allclose(model.log_likelihood([0]), np.log(0.35))
    assert_allclose(model.posterior([0]), [[4 / 7, 3 / 7]])
    assert_array_equal(model.viterbi([0]), [0])


def test_a_whole_novel_does_not_underflow():
    novel, model = load_persuasion(), at_random(np.random.default_rng(0), 2, 128)
    x, theirs = np.array(list(novel))[:, None], peer(model)
    assert_allclose(model.log_likelihood(novel), theirs.score(x))
    assert_allclose(model.posterior(novel), theirs.predict_proba(x), atol=1e-7)
    assert_array_equal(model.viterbi(novel), theirs.predict(x))


def test_a_state_that_falls_far_behind_can_catch_up():
    model = HiddenMarkov([1, 0], [[0.99, 0.01], [0, 1]], [[0.9, 0.1], [0.1, 0.9]])
    x = np.repeat([1, 0], [400, 1000])
    assert_allclose(model.log_likelihood(x), peer(model).score(x[:, None]))
    assert_allclose(model.posterior(x), peer(model).predict_proba(x[:, None]))


def test_a_round_of_em_is_hmmlearns():
    model = at_random(rng := np.random.default_rng(0), 3, 4)
    batch = rng.integers(4, size=(6, 30))
    theirs = peer(model, n_iter=1).fit(batch.reshape(-1, 1), [30] * 6)
    ours = one_round(batch, model)[1]
    assert_allclose(ours.start, theirs.startprob_)
    assert_allclose(ours.moves, theirs.transmat_)
    assert_allclose(ours.emissions, theirs.emissionprob_)


def test_a_simulated_chain_is_recovered():
    truth = HiddenMarkov(
        [0.5, 0.5], [[0.9, 0.1], [0.2, 0.8]], [[0.7, 0.3, 0], [0.1, 0.2, 0.7]]
    )
    found = baum_welch(peer(truth).sample(8000, random_state=0)[0].reshape(200, 40), 2)
    order = np.argsort(found.emissions[:, 2])
    assert_allclose(found.moves[order][:, order], truth.moves, atol=0.03)
    assert_allclose(found.emissions[order], truth.emissions, atol=0.03)


def test_labels_that_disagree_are_refused():
    states = ["sun", "rain"]
    start = pd.Series([0.9, 0.1], states)
    moves = pd.DataFrame([[0.9, 0.1], [0.3, 0.7]], states, states)
    emissions = pd.DataFrame([[0.8, 0.2], [0.1, 0.9]], states)
    for table in moves, moves.to_numpy(), pd.DataFrame(moves.to_numpy()):
        found = HiddenMarkov(dict(start), table, emissions).log_likelihood([0])
        assert found == pytest.approx(np.log(0.9 * 0.8 + 0.1 * 0.1))
    for tables in [
        (dict(start[::-1]), moves, emissions),
        (start, {"rain": [0.3, 0.7], "sun": [0.9, 0.1]}, emissions),
        (start, [moves.loc[state][::-1] for state in states], emissions),
        (start, pl.DataFrame({"rain": [0.1, 0.7], "sun": [0.9, 0.3]}), emissions),
        (start, moves, emissions[[1, 0]]),
        (start, moves, emissions.rename({"rain": "Rain"})),
    ]:
        with pytest.raises(ValueError, match="same labels throughout"):
            HiddenMarkov(*tables)


def test_impossible_sequences_and_bad_tables_are_named():
    stuck = HiddenMarkov([1, 0], np.eye(2), np.eye(2))
    assert stuck.log_likelihood([0, 1]) == -np.inf
    assert_array_equal(stuck.posterior([0, 0]), [[1, 0], [1, 0]])
    start = pd.Series({"sun": 1, "rain": 0})
    moves = pd.DataFrame(np.eye(2), *2 * [["rain", "sun"]])
    for act, words in [
        (lambda: HiddenMarkov(start, moves, np.eye(2)), "different orders"),
        (lambda: stuck.viterbi([[0], [0]]), "ravel"),
        (lambda: stuck.posterior([0, 1]), "probability 0"),
        (lambda: stuck.viterbi([0, 1]), "probability 0"),
        (lambda: stuck.viterbi([0, -1]), "from 0 to 1"),
        (lambda: stuck.viterbi("ab"), "whole numbers"),
        (lambda: HiddenMarkov([1], [[0.5]], [[1]]), "row 0 of moves"),
        (lambda: HiddenMarkov([1], np.eye(2), [[1]]), "that many rows"),
    ]:
        with pytest.raises(ValueError, match=words):
            act()
