"""Checks of the arguments that the methods take."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils import check_X_y

from helpers._input import Array, as_floats
from helpers.approximate_inference._density import Density
from helpers.approximate_inference.transform import Unconstrained


def read_finite(values: Any, name: str) -> Array:
    """A copy of `values` as finite floats."""
    array = as_floats(values, name)
    if np.isinf(array).any():
        raise ValueError(f"{name} contains infinity")
    return array.copy()


def read_start(start: Any) -> Array:
    """One vector of parameters. A single number is a vector of length 1."""
    point = np.atleast_1d(read_finite(start, "start"))
    if point.ndim != 1:
        raise ValueError(f"start must be a vector, not of shape {point.shape}")
    return point


def read_starts(start: Any, chains: int) -> Array:
    """One vector of parameters, or a table with a row for each chain."""
    points = np.atleast_1d(read_finite(start, "start"))
    if points.ndim > 2 or (points.ndim == 2 and len(points) != chains):
        raise ValueError(
            f"start must be a vector, or have a row for each of the {chains} chains, "
            f"but its shape is {points.shape}"
        )
    return points


def read_step(step: Any, parameters: int) -> Array:
    """A positive step size for each parameter."""
    steps = read_finite(step, "step")
    if steps.shape not in ((), (parameters,)) or (steps <= 0).any():
        raise ValueError(
            f"step must be a positive number, or one for each parameter, not {step!r}"
        )
    return np.broadcast_to(steps, parameters)


def read_positive_indices(positive: Any, parameters: int) -> Array:
    """A vector with 1 at the listed indices and 0 elsewhere."""
    mask = np.zeros(parameters)
    for index in np.atleast_1d(positive).tolist():
        if type(index) is not int or not -parameters <= index < parameters:
            raise ValueError(
                f"positive must list indices of the {parameters} parameters, "
                f"but it holds {index!r}"
            )
        mask[index] = 1
    return mask


def read_regression(X: Any, y: Any) -> tuple[Array, Array]:
    """A table of finite floats and a target for each of its rows."""
    X, y = check_X_y(X, y, dtype=np.float64, y_numeric=True)
    return X, read_finite(y, "y")


def read_centred(X: Any, y: Any) -> tuple[Array, Array]:
    """A table and its targets, each less its column means."""
    X, y = read_regression(X, y)
    if np.ptp(y) == 0:
        raise ValueError("y is constant, so the noise variance has no posterior")
    return X - X.mean(axis=0), y - y.mean()


def read_chains(chains: Any) -> Array:
    """An array of chains x draws, or of chains x draws x parameters."""
    array = read_finite(chains, "chains")
    if array.ndim not in (2, 3) or array.shape[1] < 4:
        raise ValueError(
            "chains must have the shape (chains, draws) or (chains, draws, "
            f"parameters), with at least 4 draws, not {array.shape}"
        )
    return array


def check_positive(**values: Any) -> None:
    """Refuse anything but finite numbers above 0."""
    for name, value in values.items():
        if not (isinstance(value, Real) and 0 < float(value) < np.inf):
            raise ValueError(f"{name} must be finite and positive, not {value!r}")


def check_count(value: Any, name: str, least: int) -> None:
    """Refuse anything but a whole number, `least` or more."""
    if not (isinstance(value, Integral) and int(value) >= least):
        raise ValueError(
            f"{name} must be a whole number, {least} or more, not {value!r}"
        )


def check_run(draws: Any, chains: Any, warmup: Any) -> None:
    """Refuse lengths that no sampler could run."""
    check_count(chains, "chains", 1)
    check_count(warmup, "warmup", 0)
    if draws is not None:
        check_count(draws, "draws", 4)


def read_target(
    log_density: Any, start: Any, positive: Any
) -> tuple[Unconstrained, Array]:
    """The unconstrained density and start. A positive parameter at 0 starts at 1."""
    density, point = Density(log_density), read_start(start)
    mask = read_positive_indices(positive, len(point))
    if (mask * point < 0).any():
        raise ValueError(
            f"The start is outside the support: parameter {(mask * point).argmin()} is "
            "listed as positive, but starts below 0."
        )
    logged = mask == 1
    point[logged & (point == 0)] = 1
    density.check_start(point)
    density.check_differentiable(point)
    point[logged] = np.log(point[logged])
    return Unconstrained(density, mask), point
