"""Input handling: class labels, declared classes and a given prior."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import column_or_1d

from helpers._input import aligned, as_distribution


def read_labels(y: Any, name: str = "y") -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes, and the position among them of each label."""
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None.")
    y = np.asarray(y) if hasattr(y, "__array__") else np.array(y, dtype=object)
    if y.ndim != 1:
        y = column_or_1d(y, warn=True)
    codes, labels = pd.factorize(y)
    if (codes < 0).any():
        raise ValueError(f"{name} has a missing label (NaN) in row {codes.argmin()}.")
    classes, order = np.unique(_as_classes(labels, name), return_inverse=True)
    return classes, order[codes]


def all_classes(known: np.ndarray, new: np.ndarray, declared: Any) -> np.ndarray:
    """Return the sorted classes so far, which must lie among any declared ones."""
    if len(known):
        both = np.concatenate([known.astype(object), new.astype(object)])
        new = read_labels(both)[0] if set(new) - set(known) else known
    if declared is None:
        return new
    if outside := [label for label in new.tolist() if label not in set(declared)]:
        raise ValueError(
            f"The labels {outside} are not among the declared classes "
            f"{declared.tolist()}."
        )
    return declared


def declared_classes(classes: Any, earlier: Any, class_prior: Any) -> Any:
    """Return the classes that this call, an earlier one or the prior's labels fix."""
    if classes is None and earlier is None and _is_labelled(class_prior):
        classes = class_prior.keys()
    if classes is None:
        return earlier
    classes = read_labels(list(classes), "classes")[0]
    if earlier is not None and classes.tolist() != earlier.tolist():
        raise ValueError(
            f"classes is {classes.tolist()}, but was declared as {earlier.tolist()}."
        )
    return classes


def read_prior(class_prior: Any, classes: np.ndarray) -> np.ndarray:
    """Return a given prior as a distribution in the order of the classes."""
    if _is_labelled(class_prior):
        class_prior = aligned(pd.Series(0.0, index=classes), class_prior, "class_prior")
    prior = as_distribution(class_prior, "class_prior")
    if len(prior) != len(classes):
        raise ValueError(
            f"class_prior has {len(prior)} values for the classes {classes.tolist()}. "
            "If more classes are to come, give `classes` to partial_fit."
        )
    return prior.copy()


def _is_labelled(values: Any) -> bool:
    return isinstance(values, pd.Series | Mapping)


def _as_classes(labels: np.ndarray, name: str) -> np.ndarray:
    """Check that distinct labels are all strings or all whole numbers."""
    if labels.dtype.kind in "OUT":
        is_text = [isinstance(label, str) for label in labels]
        if all(is_text):
            return labels.astype(object)
        if any(is_text):
            raise ValueError(f"The labels in {name} mix strings with other types.")
        labels = np.array(labels.tolist())
    if labels.dtype.kind not in "biuf" or labels.ndim != 1:
        raise ValueError(f"Unknown label type in {name}: use strings or integers.")
    if np.isinf(labels).any():
        raise ValueError(f"Input {name} contains infinity, which is not a class.")
    if labels.dtype.kind == "f" and (labels % 1).any():
        raise ValueError(f"Unknown label type: {name} is continuous, not classes.")
    return labels
