"""The presidents' addresses, and what project 1 tells its reader to expect of them."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import mutual_info_score
from sklearn.naive_bayes import MultinomialNB

from helpers.datasets import load_speeches
from helpers.exercises.catalogue import find
from tests.exercises.stand_ins import shares_worked, worked


def test_each_address_has_one_president_and_the_rows_are_in_order():
    speeches = load_speeches()
    assert speeches.columns.tolist() == ["president", "address", "text"]
    assert speeches["address"].is_monotonic_increasing
    assert speeches["address"].iloc[[0, -1]].tolist() == ["1790-01-08", "1824-12-07"]
    addresses = speeches.drop_duplicates(["president", "address"])["president"]
    assert addresses.value_counts(sort=False).tolist() == [8, 4, 8, 8, 8]


def test_the_paragraphs_are_long_distinct_and_clean():
    texts = load_speeches()["text"]
    assert len(texts) == texts.nunique() == 1049
    assert min(len(text.split()) for text in texts) == 20
    assert all(text.isascii() and "APP Note" not in text for text in texts)


def test_the_answers_agree_with_scikit_learn():
    speeches = load_speeches()[::20]
    texts = speeches["text"].tolist()
    speakers = speeches["president"].factorize()[0]
    reader = CountVectorizer(token_pattern="[a-z]+", max_features=40).fit(texts)
    counts = reader.transform(texts).toarray()
    assert (find("P1.1").solve(texts, reader.get_feature_names_out()) == counts).all()
    scores = MultinomialNB(alpha=0.1).fit(counts, speakers).predict_joint_log_proba
    assert np.allclose(
        find("P1.3").solve(counts, speakers, counts, 0.1), scores(counts)
    )
    nats = [mutual_info_score(speakers, column > 0) for column in counts.T]
    assert np.allclose(find("P1.5").solve(counts, speakers) * np.log(2), nats)


@shares_worked
def test_the_case_by_hand_has_the_real_counts():
    _, space = worked("P1")
    pair, vocabulary = space["pair"], space["vocabulary"]
    assert pair.d == len(vocabulary)
    for k, president in enumerate(["Madison", "Washington"]):
        his = space["counts"][space["speeches"]["president"] == president]
        assert (len(his), his.sum()) == (pair.paragraphs[k], pair.words[k])
        for word in ["enemy", "upon"]:
            assert his[:, vocabulary.index(word)].sum() == getattr(pair, word)[k]
