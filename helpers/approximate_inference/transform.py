"""Take logarithms of positive parameters, so that a Gaussian can describe them."""

from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd import value_and_grad

from helpers._input import Array
from helpers.approximate_inference._density import Density


class Unconstrained:
    """The density of z, where a parameter is ``exp(z)`` if `positive` and z if not."""

    def __init__(self, density: Density, positive: Array) -> None:
        self.density, self.positive = density, positive

    def parameters(self, z: Any) -> Any:
        """The original parameters, for one z or a row of z for each draw."""
        if not self.positive.any():
            return z
        return anp.where(self.positive, anp.exp(self.positive * z), z)

    def __call__(self, z: Any) -> Any:
        """``log p(parameters) + log Jacobian``, where ``log(d exp(z) / dz) = z``."""
        return self.density.unchecked(self.parameters(z)) + anp.dot(self.positive, z)

    def value_and_gradient(self, z: Array) -> tuple[float, Array]:
        """The log density of z and its gradient, both finite."""
        value, gradient = value_and_grad(self.__call__)(z)
        if not (np.isfinite(value) and np.isfinite(gradient).all()):
            self.density.refuse(self.parameters(z))
        return np.asarray(value).item(), gradient
