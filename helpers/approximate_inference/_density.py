"""The reader's log density, with its calls counted and its values checked."""

from collections.abc import Callable
from math import inf
from typing import Any

import numpy as np
from autograd import value_and_grad

from helpers._input import Array

LogDensity = Callable[[Any], Any]


class Density:
    """A log density that counts its calls and refuses NaN."""

    def __init__(self, log_density: LogDensity) -> None:
        if not callable(log_density):
            raise ValueError("log_density must be a function of a vector of parameters")
        self.function = log_density
        self.evaluations = 0

    def unchecked(self, point: Any) -> Any:
        """The value as it comes, which `autograd` can differentiate."""
        self.evaluations += 1
        return self.function(point)

    def __call__(self, point: Array) -> float:
        value = self.unchecked(point.copy())
        if not isinstance(value, float):
            if value is None or np.size(value) != 1:
                raise ValueError(f"log_density must return one number, not {value!r}")
            value = float(np.asarray(value).item())
        if not value < inf:
            raise ValueError(
                f"log_density returned {'+inf' if value == inf else 'NaN'} at {point}. "
                "It must return a number, or -inf outside the support."
            )
        return value

    def check_start(self, start: Array) -> None:
        """Refuse a start that the density rules out."""
        if self(start) == -inf:
            raise ValueError(
                f"The start {start} is outside the support: log_density is -inf there."
            )

    def check_differentiable(self, start: Array) -> None:
        """Refuse a density that `autograd` cannot follow."""
        try:
            value_and_grad(self.unchecked)(start)
        except (TypeError, ValueError, AttributeError, NotImplementedError) as error:
            raise ValueError(
                "log_density cannot be differentiated: write it with autograd.numpy "
                f"and autograd.scipy ({error})"
            ) from error

    def refuse(self, point: Array) -> None:
        """Say why the value or a derivative at `point` is not finite."""
        if self(point) == -inf:
            raise ValueError(
                f"log_density is -inf at {point}, but a Gaussian reaches everywhere. "
                "List the positive parameters in `positive`, and transform any other "
                "bounded ones."
            )
        raise ValueError(f"A derivative of log_density is NaN or infinite at {point}.")
