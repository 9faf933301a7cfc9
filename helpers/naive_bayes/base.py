"""What all naive Bayes classifiers share: the prior, and Bayes' theorem in logs."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags

from helpers._input import (
    NON_NEGATIVE,
    Array,
    Column,
    Function,
    Numbers,
    Rows,
    Supervised,
    Table,
    as_one_row,
    feature_names,
    learns,
    read_classes,
)
from helpers._input.classes import all_classes, declared_classes, read_class_prior
from helpers._numerics.grouping import Grouping
from helpers.smoothing import additive_smoothing

Tables = dict[Hashable, pd.DataFrame]
ROUNDING = 1e-12  # a relative difference that the rounding of a long sum can produce


@np.errstate(divide="ignore")
def log(p: Array) -> Array:
    """The natural logarithm, with ``log 0 = -inf``."""
    return np.log(p)


def sum_logs(total: Function, log_p: Array) -> Array:
    """Evaluate a weighted sum ``total(log_p)`` by the rule ``0 log 0 = 0``."""
    if log_p.min() > -np.inf:
        return total(log_p)
    zero = np.isneginf(log_p)
    ruled_out = total(zero.astype(float)) > 0
    return np.where(ruled_out, -np.inf, total(np.where(zero, 0, log_p)))


def smoothed(counts: np.ndarray, alpha: float) -> Array:
    """``(count + alpha) / (N + alpha D)``. No counts give 1 / D, even if alpha is 0."""
    if counts.size == 0:
        return np.zeros(counts.shape)
    if alpha == 0:
        counts = np.where(counts.any(axis=-1, keepdims=True), counts, 1)
    return np.asarray(additive_smoothing(counts, alpha))


class NaiveBayes(Supervised, ClassifierMixin, BaseEstimator, ABC):
    """Score each class by ``log P(c) + sum over features of log P(x_j | c)``.

    A subclass supplies ``P(x_j | c)``. A gap (NaN, None or ``pd.NA``) is left out of
    the sums, both in learning and in predicting. A row whose `sample_weight` is w
    counts as w copies of that row. A row is refused if it is impossible in every
    class, or so improbable that rounding hides which class leads.

    Attributes
    ----------
    classes_ : ndarray
        The classes, sorted.
    class_count_ : ndarray
        How many rows of each class have been seen.
    class_prior_, class_log_prior_ : ndarray
        ``P(c)`` and its logarithm: the frequencies, unless `class_prior` was given.

    Examples
    --------
    >>> from helpers.naive_bayes import CategoricalNB
    >>> model = CategoricalNB().fit([["rain"], ["rain"], ["sun"]], [1, 1, 0])
    >>> model.explain(["rain"], names=["weather"]).round(2)
               0     1
    prior   -1.1 -0.41
    weather -1.1 -0.29
    """

    class_prior: Numbers | None
    classes_: np.ndarray
    class_count_: np.ndarray
    _declared: np.ndarray | None
    _accepts: ClassVar[tuple[str, ...]] = ("allow_nan",)

    @learns
    def fit(self, X: Rows, y: Column, sample_weight: Column | None = None) -> Self:
        """Learn from the rows X and their classes y, forgetting any earlier rows."""
        declared = declared_classes(None, None, self.class_prior)
        self._learn(*self._count_classes(X, y, sample_weight, declared, afresh=True))
        return self

    @learns
    def partial_fit(
        self,
        X: Rows,
        y: Column,
        classes: Column | None = None,
        sample_weight: Column | None = None,
    ) -> Self:
        """Add a batch of rows. Any split into batches gives the model of one `fit`.

        Once `classes` is given, or `class_prior` has labels, any other label is an
        error. Otherwise a class may first appear in any batch.
        """
        afresh = not self.__sklearn_is_fitted__()
        earlier = None if afresh else self._declared
        declared = declared_classes(classes, earlier, self.class_prior)
        self._learn(*self._count_classes(X, y, sample_weight, declared, afresh))
        return self

    def predict(self, X: Rows) -> np.ndarray:
        """Return the most probable class of each row."""
        best = self._possible_scores(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Rows) -> Array:
        """Return ``P(c | x) = P(c, x) / P(x)``, as rows x classes."""
        return softmax(self._possible_scores(X), axis=1)

    def predict_log_proba(self, X: Rows) -> Array:
        """Return ``log P(c | x)``, as rows x classes."""
        return log_softmax(self._possible_scores(X), axis=1)

    def predict_joint_log_proba(self, X: Rows) -> Array:
        """Return ``log P(c) + sum_j log P(x_j | c)``, as rows x classes."""
        rows = self._read(self._table(X))
        return self._log_likelihood(rows) + self.class_log_prior_

    def prior_table(self) -> pd.DataFrame:
        """Return each class's `count` of rows and its `prior` probability."""
        self._require_fit()
        columns = {"count": self.class_count_, "prior": self.class_prior_}
        return pd.DataFrame(columns, index=self.classes_)

    def tables(self, names: Column | None = None) -> Tables:
        """Return the learnt likelihoods as tables with one column for each class.

        `names` labels the features, for a model fitted on unnamed columns.
        """
        self._require_fit()
        tables = self._tables(feature_names(names, self._names))
        return {
            key: table.set_axis(self.classes_, axis=1).copy()
            for key, table in tables.items()
        }

    def explain(self, row: Rows | Numbers, names: Column | None = None) -> pd.DataFrame:
        """Return the natural-log terms of one row's score: the prior, then features.

        Each class's column sums to ``log P(c, x)``, and a skipped feature adds 0.
        `names` labels the features, for a model fitted on unnamed columns. A word
        may itself be "prior", so pick out the features with ``.iloc[1:]``.
        """
        terms = self._log_terms(self._read(self._table(as_one_row(row))))
        return pd.DataFrame(
            np.vstack([self.class_log_prior_, terms.T]) + 0.0,  # never show -0.0
            index=["prior", *feature_names(names, self._names)],
            columns=self.classes_,
        )

    def _count_classes(
        self, X: Any, y: Any, weights: Any, declared: Any, afresh: bool
    ) -> tuple[Any, Grouping]:
        """Read new rows, group them by class, and estimate ``P(c) = N_c / N``."""
        table, y, weights = self._training(X, y, weights, afresh)
        if afresh:
            self.classes_, self.class_count_ = np.empty(0), np.empty(0, dtype=int)
            self._start(self.n_features_in_)
        rows, (labels, codes) = self._read_new(table), read_classes(y)
        classes = all_classes(self.classes_, labels, declared)
        y = classes.searchsorted(labels)[codes]
        earlier = classes.searchsorted(self.classes_)
        by_class = Grouping(y, weights, len(classes), earlier)
        self.classes_, self._declared = classes, declared
        sizes = np.bincount(y, weights, len(classes))
        self.class_count_ = by_class.add(self.class_count_, sizes)
        if self.class_prior is None:
            self.class_prior_ = self.class_count_ / self.class_count_.sum()
        else:
            self.class_prior_ = read_class_prior(self.class_prior, classes)
        self.class_log_prior_ = log(self.class_prior_)
        return rows, by_class

    @abstractmethod
    def _start(self, n_features: int) -> None:
        """Set up the statistics of no rows and no classes."""

    @abstractmethod
    def _learn(self, X: Any, by_class: Grouping) -> None:
        """Add rows to the statistics, and estimate ``P(x_j | c)`` from those."""

    @abstractmethod
    def _read(self, table: Table) -> Any:
        """Check a table and convert it to the form that the methods below take."""

    def _read_new(self, table: Table) -> Any:
        """Read rows that are about to be learnt from."""
        return self._read(table)

    @abstractmethod
    def _log_likelihood(self, X: Any) -> Array:
        """Return ``sum_j log P(x_j | c)``, as rows x classes."""

    @abstractmethod
    def _log_terms(self, row: Any) -> Array:
        """Return ``log P(x_j | c)`` for a table of one row, as classes x features."""

    @abstractmethod
    def _tables(self, names: pd.Index) -> Tables:
        """Return the likelihoods as tables whose columns are the classes."""

    def _possible_scores(self, X: Rows) -> Array:
        """Score the rows, refusing any whose posterior is 0/0 or lost in rounding."""
        scores = np.asfortranarray(self.predict_joint_log_proba(X))
        best = scores.max(axis=1)
        for i in np.flatnonzero(best < -1 / ROUNDING):
            rivals = np.isclose(scores[i], best[i], rtol=ROUNDING).sum() - 1
            if rivals or best[i] == -np.inf:
                raise ValueError(
                    f"Every class gives probability 0 to row {i}, or too nearly 0 to "
                    "compare, so it has no posterior. Look for a wild value in it, or "
                    "use smoothing: set alpha above 0."
                )
        return scores


class Smoothed(NaiveBayes):
    """Naive Bayes that adds the pseudo-count `alpha` to whatever it counts."""

    _settings: ClassVar = {"alpha": NON_NEGATIVE}

    def __init__(
        self, alpha: float = 1.0, *, class_prior: Numbers | None = None
    ) -> None:
        self.alpha = alpha
        self.class_prior = class_prior


class OfWords(Smoothed):
    """Naive Bayes whose columns are counts of words, which may be sparse."""

    feature_count_: Array
    feature_prob_: Array
    _accepts = ("allow_nan", "sparse", "positive_only")

    def _tables(self, names: pd.Index) -> Tables:
        return {"words": pd.DataFrame(self.feature_prob_.T, index=names)}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on data that are not counts
        return tags
