"""The one base of every estimator: its settings, its columns, and a safe `fit`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, TypeVar, cast

import numpy as np
from sklearn.base import BaseEstimator, is_classifier
from sklearn.exceptions import NotFittedError

from helpers._input.distributions import labels_of
from helpers._input.rows import beside, read_classes, read_targets, read_weights
from helpers._input.settings import Rule, checked
from helpers._input.table import Table, matched, read_table
from helpers._input.types import Array, Column, Rows

Method = TypeVar("Method", bound=Callable[..., Any])
Training = tuple[Table, Any, Array | None]  # no weights, if each row counts once


def read_training(X: Any, y: Any, sample_weight: Any, needs_y: bool = True) -> Training:
    """The rows, with their targets and weights. A row of weight 0 is left out."""
    table = read_table(X)
    index = labels_of(y) if table.index is None else table.index
    y = beside(y, "y", len(table), index) if needs_y else None
    if sample_weight is None:
        return table, y, None
    weights = read_weights(sample_weight, len(table), index)
    if weights.all():
        return table, y, weights
    kept = np.flatnonzero(weights)
    return table.take(kept), y[kept] if needs_y else None, weights[kept]


def learns(method: Method) -> Method:
    """Check the settings, and learn on a copy, so that an error changes nothing.

    The method must give attributes new values, and never change the old in place.
    """

    @wraps(method)
    def safely(self: "Estimator", *arguments: Any, **options: Any) -> Any:
        for name, rule in self._settings.items():
            checked(getattr(self, name), name, rule)
        draft = object.__new__(type(self))
        draft.__dict__.update(self.__dict__)
        method(draft, *arguments, **options)
        self.__dict__ = draft.__dict__
        return self

    return cast(Method, safely)


class Estimator(BaseEstimator):
    """Remembers the columns that it was fitted on, and matches later ones by name."""

    _settings: ClassVar[dict[str, Rule]] = {}
    _accepts: ClassVar[tuple[str, ...]] = ()  # as scikit-learn's input tags name them

    def _training(
        self, X: Any, y: Any, weights: Any, afresh: bool = True, needs_y: bool = True
    ) -> Training:
        """Rows to learn from. Unless `afresh`, they join those of any earlier fit."""
        table, y, weights = read_training(X, y, weights, needs_y)
        if self.__sklearn_is_fitted__() and not afresh:
            return self._matched(table), y, weights
        self._names, self._by_name = table.names, table.named
        self.n_features_in_ = len(table.names)
        self.__dict__.pop("feature_names_in_", None)
        if table.named and table.names.inferred_type == "string":
            self.feature_names_in_ = table.names.to_numpy(dtype=object)
        return table, y, weights

    def _table(self, X: Any) -> Table:
        """Rows to predict for, with their columns in the order of the fit."""
        self._require_fit()
        return self._matched(read_table(X))

    def _matched(self, table: Table) -> Table:
        return matched(table, self._names, self._by_name, type(self).__name__)

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet.")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        for kind in self._accepts:
            setattr(tags.input_tags, kind, True)
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return "n_features_in_" in self.__dict__


class Supervised(Estimator):
    """Goes before scikit-learn's mixin, so that `score` reads y as `fit` does."""

    def score(self, X: Rows, y: Column, sample_weight: Column | None = None) -> float:
        """Return a classifier's accuracy on these rows, or a regression's R squared."""
        table, raw, weights = read_training(X, y, sample_weight)
        y = np.take(*read_classes(raw)) if is_classifier(self) else read_targets(raw)
        return super().score(table.values, y, weights)
