"""Chow and Liu's tree, and tree-augmented naive Bayes."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.utils.estimator_checks import parametrize_with_checks

from helpers.bayesian_networks import Network, TreeAugmentedNB, chow_liu
from helpers.datasets import load_votes

VOTES = load_votes()
PARTY = VOTES.pop("party")


def links(parents):
    return {frozenset([p, child]) for child, own in parents.items() for p in own}


@pytest.mark.parametrize("seed", range(3))
def test_no_tree_is_likelier(seed):
    rng = np.random.default_rng(seed)
    rows = pd.DataFrame((rng.normal(size=(25, 4)) @ rng.normal(size=(4, 4))) > 0)

    def likelihood(parents):
        try:
            network = Network.fit(rows, parents, alpha=0)
        except ValueError:  # a cycle
            return -np.inf
        return sum(map(network.log_probability, rows.to_dict("records")))

    every = [dict(zip([1, 2, 3], own)) for own in product(range(4), repeat=3)]
    assert_allclose(likelihood(chow_liu(rows)), max(map(likelihood, every)))


def test_the_tree_of_the_votes_is_pgmpys():
    from pgmpy.estimators import TreeSearch

    rows = VOTES.fillna("gap")
    theirs = TreeSearch(rows, root_node=rows.columns[0], n_jobs=1)
    arrows = theirs.estimate(show_progress=False).edges
    assert links(chow_liu(rows)) == set(map(frozenset, arrows))


def test_it_is_the_network_of_its_tree_and_sums_out_gaps():
    model = TreeAugmentedNB().fit(VOTES, PARTY)
    parents = {name: ["party", *own] for name, own in model.parents_.items()}
    network = Network.fit(VOTES.assign(party=PARTY), parents)
    rows = VOTES[VOTES.isna().any(axis=1)][:40]
    for (_, row), joint in zip(rows.iterrows(), model.predict_joint_log_proba(rows)):
        for party, prior, ours in zip(model.classes_, model.class_log_prior_, joint):
            assert_allclose(
                ours - prior, network.log_probability(row, {"party": party})
            )
        assert_allclose(model.explain(row).sum(), joint)
    name = list(parents)[1]
    assert_allclose(
        model.tables()[name].T.to_numpy().ravel(), network.table(name).stack()
    )
    unseen = model.predict_proba(VOTES.fillna("absent"))
    assert_allclose(unseen, model.predict_proba(VOTES))


def test_batches_and_weights_give_one_fit():
    twice = TreeAugmentedNB().fit(pd.concat([VOTES, VOTES[:99]]), [*PARTY, *PARTY[:99]])
    weighted = TreeAugmentedNB().fit(VOTES, PARTY, 1 + (VOTES.index < 99))
    batched = TreeAugmentedNB().partial_fit(VOTES[:1], PARTY[:1])
    batched.partial_fit(VOTES[1:99], PARTY[1:99]).partial_fit(VOTES, PARTY)
    for model in (weighted, batched):
        assert_allclose(model.predict_proba(VOTES), twice.predict_proba(VOTES))


def test_an_earlier_batch_keeps_its_weights_when_the_caller_reuses_them():
    weights, model = np.ones(200), TreeAugmentedNB()
    model.partial_fit(VOTES[:200], PARTY[:200], sample_weight=weights)
    weights[:] = 5
    model.partial_fit(VOTES[200:400], PARTY[200:400], sample_weight=weights)
    once = TreeAugmentedNB().fit(VOTES[:400], PARTY[:400], np.repeat([1, 5], 200))
    assert_allclose(model.predict_proba(VOTES), once.predict_proba(VOTES))


def test_an_empty_column_changes_nothing():
    rows = VOTES.assign(empty=None)
    plain = TreeAugmentedNB().fit(VOTES, PARTY).predict_proba(VOTES)
    assert_allclose(TreeAugmentedNB().fit(rows, PARTY).predict_proba(rows), plain)


@parametrize_with_checks([TreeAugmentedNB()])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)
