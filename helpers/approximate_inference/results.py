"""What the methods return: draws, with the means to judge them."""

import warnings
from dataclasses import dataclass

from sklearn.exceptions import ConvergenceWarning

from helpers._input import Array


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """Draws from a posterior, or from an approximation to it.

    Attributes
    ----------
    draws : array of shape (n, parameters)
    evaluations : int
        Calls of the log density, with or without derivatives. A Gibbs sampler makes
        none, and counts its draws from a conditional distribution instead.
    problem : str or None
        Why the run has not converged, or None if it has.
    """

    draws: Array
    evaluations: int
    problem: str | None

    @property
    def converged(self) -> bool:
        """Whether the run passed its tests. No test can see a mode it never visited."""
        return self.problem is None

    def __repr__(self) -> str:
        verdict = "converged" if self.converged else f"NOT converged: {self.problem}"
        return f"<{type(self).__name__}: draws of shape {self.draws.shape}, {verdict}>"


@dataclass(frozen=True, repr=False, eq=False)
class Samples(Result):
    """The result of a Markov chain sampler. `draws` pools the chains.

    Attributes
    ----------
    chains : array of shape (chains, n, parameters)
    acceptance_rate : float
        The share of steps after warm-up that moved.
    r_hat, ess : arrays of shape (parameters,)
        Split R-hat and the effective sample size.
    """

    chains: Array
    acceptance_rate: float
    r_hat: Array
    ess: Array


@dataclass(frozen=True, repr=False, eq=False)
class LassoSamples(Samples):
    """Draws of the coefficients, and the `noise_variance` drawn with each."""

    noise_variance: Array


@dataclass(frozen=True, repr=False, eq=False)
class Gaussian(Result):
    """A Gaussian approximation.

    `mean` and `covariance` describe the logarithm of any positive parameter, whereas
    `draws` holds the parameter itself.
    """

    mean: Array
    covariance: Array


@dataclass(frozen=True, repr=False, eq=False)
class LaplaceFit(Gaussian):
    """The Gaussian at the mode, and the `log_evidence` that it implies."""

    log_evidence: float


@dataclass(frozen=True, repr=False, eq=False)
class VariationalFit(Gaussian):
    """The Gaussian of highest ELBO. `elbo` holds an estimate for each step."""

    elbo: Array


def warn_of(problem: str | None) -> None:
    """Warn the caller of a method if its run has a problem."""
    if problem is not None:
        warnings.warn(f"Not converged: {problem}.", ConvergenceWarning, stacklevel=3)
