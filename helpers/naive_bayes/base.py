"""What all naive Bayes classifiers share: the prior, and Bayes' theorem in logs."""

from abc import ABC, abstractmethod
from copy import copy
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from helpers._input import (
    Table,
    as_one_row,
    feature_names,
    matched,
)
from helpers._input import read_table as as_table
from helpers.naive_bayes._labels import (
    all_classes,
    declared_classes,
    read_labels,
    read_prior,
)
from helpers.naive_bayes._sums import Batch, log


class NaiveBayes(ClassifierMixin, BaseEstimator, ABC):
    """Score each class by ``log P(c) + sum over features of log P(x_j | c)``.

    A subclass supplies ``P(x_j | c)``. A gap (NaN, None or ``pd.NA``) is left out of
    the sums, both in learning and in predicting.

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

    class_prior: Any
    classes_: np.ndarray
    class_count_: np.ndarray
    _declared: np.ndarray | None

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from the rows X and their classes y, forgetting any earlier rows."""
        return self._update(X, y, declared=None, afresh=True)

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Add a batch of rows. Any split into batches gives the model of one `fit`.

        Once `classes` is given, or `class_prior` has labels, any other label is an
        error. Otherwise a class may first appear in any batch.
        """
        afresh = not hasattr(self, "classes_")
        earlier = None if afresh else self._declared
        declared = declared_classes(classes, earlier, self.class_prior)
        return self._update(X, y, declared, afresh)

    def predict(self, X: Any) -> np.ndarray:
        """Return the most probable class of each row."""
        best = self._possible_scores(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return ``P(c | x) = P(c, x) / P(x)``, as rows x classes."""
        return softmax(self._possible_scores(X), axis=1)

    def predict_log_proba(self, X: Any) -> np.ndarray:
        """Return ``log P(c | x)``, as rows x classes."""
        return log_softmax(self._possible_scores(X), axis=1)

    def predict_joint_log_proba(self, X: Any) -> np.ndarray:
        """Return ``log P(c) + sum_j log P(x_j | c)``, as rows x classes."""
        return self._log_likelihood(self._rows(X)) + self.class_log_prior_

    def prior_table(self) -> pd.DataFrame:
        """Return each class's `count` of rows and its `prior` probability."""
        check_is_fitted(self)
        columns = {"count": self.class_count_, "prior": self.class_prior_}
        return pd.DataFrame(columns, index=self.classes_)

    def tables(self, names: Any = None) -> dict[Any, pd.DataFrame]:
        """Return the learnt likelihoods as tables with one column for each class.

        `names` labels the features, for a model fitted on unnamed columns.
        """
        check_is_fitted(self)
        tables = self._tables(feature_names(names, self._names))
        return {
            key: table.set_axis(self.classes_, axis=1).copy()
            for key, table in tables.items()
        }

    def explain(self, row: Any, names: Any = None) -> pd.DataFrame:
        """Return the natural-log terms of one row's score: the prior, then features.

        Each class's column sums to ``log P(c, x)``, and a skipped feature adds 0.
        `names` labels the features, for a model fitted on unnamed columns. A word
        may itself be "prior", so pick out the features with ``.iloc[1:]``.
        """
        terms = self._log_terms(self._rows(as_one_row(row)))
        return pd.DataFrame(
            np.vstack([self.class_log_prior_, terms.T]) + 0.0,  # never show -0.0
            index=["prior", *feature_names(names, self._names)],
            columns=self.classes_,
        )

    @abstractmethod
    def _start(self, n_features: int) -> None:
        """Set up the statistics of no rows and no classes."""

    @abstractmethod
    def _read(self, table: Table) -> Any:
        """Check a table and convert it to the form that the methods below take."""

    @abstractmethod
    def _learn(self, X: Any, batch: Batch) -> None:
        """Add a batch to the statistics, by making new arrays, never in place."""

    @abstractmethod
    def _log_likelihood(self, X: Any) -> np.ndarray:
        """Return ``sum_j log P(x_j | c)``, as rows x classes."""

    @abstractmethod
    def _log_terms(self, row: Any) -> np.ndarray:
        """Return ``log P(x_j | c)`` for a table of one row, as classes x features."""

    @abstractmethod
    def _tables(self, names: pd.Index) -> dict[Any, pd.DataFrame]:
        """Return the likelihoods as tables whose columns are the classes."""

    def _scores(self, X: Any, log_prior: np.ndarray) -> np.ndarray:
        """Return ``log P(c, x)``, give or take a constant in each row."""
        return self._log_likelihood(X) + log_prior

    def _read_batch(self, table: Table) -> Any:
        """Read rows that are about to be learnt from."""
        return self._read(table)

    def _possible_scores(self, X: Any) -> np.ndarray:
        """Score the rows, refusing any whose posterior would be 0/0."""
        scores = self._scores(self._rows(X), self.class_log_prior_)
        if scores.min() == -np.inf:
            for i in np.flatnonzero(np.isneginf(scores).all(axis=1))[:1]:
                label = f" (index {X.index[i]})" if isinstance(X, pd.DataFrame) else ""
                raise ValueError(
                    f"Every class gives probability 0 to row {i}{label}, so it has "
                    "no posterior. Use smoothing: set alpha above 0."
                )
        return scores

    def _rows(self, X: Any) -> Any:
        """Read rows that are about to be scored."""
        check_is_fitted(self)
        return self._read(self._matched(as_table(X)))

    def _matched(self, table: Table) -> Table:
        return matched(table, self._names, self._by_name, type(self).__name__)

    def _update(self, X: Any, y: Any, declared: Any, afresh: bool) -> Self:
        """Learn on a copy, so that an error leaves this model as it was."""
        table, draft = as_table(X), copy(self)
        if afresh:
            draft._forget(table)
        rows = draft._read_batch(draft._matched(table))
        draft._learn(rows, draft._learn_prior(y, table.values.shape[0], declared))
        self.__dict__ = draft.__dict__
        return self

    def _forget(self, table: Table) -> None:
        """Become the model of no rows, with the columns of this table."""
        self._names = table.names
        self._by_name = isinstance(table.values, pd.DataFrame)
        self.n_features_in_ = len(table.names)
        self.__dict__.pop("feature_names_in_", None)
        if all(isinstance(name, str) for name in table.names):
            self.feature_names_in_ = table.names.to_numpy(dtype=object)
        self.classes_, self.class_count_ = np.empty(0), np.empty(0, dtype=int)
        self._start(self.n_features_in_)

    def _learn_prior(self, y: Any, n_rows: int, declared: Any) -> Batch:
        """Count the classes, and estimate ``P(c) = N_c / N``."""
        labels, codes = read_labels(y)
        if len(codes) != n_rows:
            raise ValueError(f"X has {n_rows} rows but y has {len(codes)} labels.")
        classes = all_classes(self.classes_, labels, declared)
        batch = Batch(
            y=classes.searchsorted(labels)[codes],
            n_classes=len(classes),
            earlier=classes.searchsorted(self.classes_),
        )
        self.classes_, self._declared = classes, declared
        self.class_count_ = batch.carry(self.class_count_) + batch.sizes
        if self.class_prior is None:
            self.class_prior_ = self.class_count_ / self.class_count_.sum()
        else:
            self.class_prior_ = read_prior(self.class_prior, classes)
        self.class_log_prior_ = log(self.class_prior_)
        return batch

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
