"""What the methods return: draws, with the means to judge them."""

import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from helpers._input import Array
from helpers.approximate_inference import diagnostics


class Checked:
    """An estimate, with the `problem` that its checks found, if they found one."""

    problem: str | None

    @property
    def converged(self) -> bool:
        """Whether there is no `problem`. Checks can prove failure, never success."""
        return self.problem is None

    def _announced(self) -> Self:
        """Itself, after one warning to the method's caller if it has a problem."""
        if not self.converged:
            warnings.warn(f"Not converged: {self.problem}.", ConvergenceWarning, 3)
        return self


@dataclass(frozen=True, repr=False, eq=False)
class Result(Checked):
    """Draws from a posterior, or from an approximation to it. It prints as a table.

    Attributes
    ----------
    draws : array of shape (draws, parameters)
    names : tuple of str
    evaluations : int
        Calls of the log density, with or without derivatives, the checks included. A
        Gibbs sampler counts its draws from a conditional distribution instead.
    problem : str or None
        Why the draws cannot be taken for the posterior, or None if every check passed.
    """

    draws: Array
    names: tuple[str, ...]
    evaluations: int
    problem: str | None

    def by_name(self) -> dict[str, Array]:
        """An array of chains x draws for each parameter."""
        return dict(zip(self.names, self.draws.T[:, None]))

    def summary(self) -> pd.DataFrame:
        """Each parameter's mean, standard deviation and 95% credible interval."""
        rows = {name: self._row(x) for name, x in self.by_name().items()}
        return pd.DataFrame.from_dict(rows, orient="index")

    def _row(self, x: Array) -> dict[str, float]:
        low, high = np.quantile(x, [0.025, 0.975])
        return {"mean": x.mean(), "sd": x.std(), "2.5%": low, "97.5%": high}

    def to_arviz(self) -> Any:
        """The draws as ArviZ's ``InferenceData``. ArviZ must be installed."""
        import arviz

        return arviz.from_dict(posterior=self.by_name())

    def __repr__(self) -> str:
        verdict = "converged" if self.converged else f"NOT converged: {self.problem}"
        with np.errstate(all="ignore"):
            table = self.summary().to_string(float_format="{:.5g}".format, max_rows=60)
        return f"{type(self).__name__}: {len(self.draws):,} draws, {verdict}\n{table}"


@dataclass(frozen=True, repr=False, eq=False)
class Samples(Result):
    """The `Result` of a Markov chain sampler. `draws` pools the chains.

    Attributes
    ----------
    chains : array of shape (chains, n, parameters)
    acceptance_rate : float
        The share of steps after warm-up that moved.
    r_hat, ess, tail_ess : arrays of shape (parameters,)
        Rank-normalised R-hat, and the effective sample sizes of the bulk and the tails.
    """

    chains: Array
    acceptance_rate: float
    r_hat: Array
    ess: Array
    tail_ess: Array

    def by_name(self) -> dict[str, Array]:
        """An array of chains x draws for each parameter."""
        return dict(zip(self.names, np.moveaxis(self.chains, 2, 0)))

    def _row(self, x: Array) -> dict[str, float]:
        return super()._row(x) | {
            "MC error": diagnostics.monte_carlo_error(x),
            "bulk ESS": round(diagnostics.bulk_ess(x)),
            "tail ESS": round(diagnostics.tail_ess(x)),
            "R-hat": diagnostics.r_hat(x),
        }


@dataclass(frozen=True, repr=False, eq=False)
class HamiltonianSamples(Samples):
    """The `Samples` of Hamiltonian Monte Carlo, with a record of its paths.

    Attributes
    ----------
    divergent : array of shape (chains, n)
        True where a path diverged. It was refused, so ``chains[divergent]`` holds the
        points from which such paths set out.
    step : float
        The size of a leapfrog step, in units of the scales that warm-up learnt.
    leapfrog_steps : int
        How many were taken by all the chains, warm-up included. Each needs a gradient.
    batched : bool
        Whether the chains shared their gradient calls.
    """

    divergent: np.ndarray
    step: float
    leapfrog_steps: int
    batched: bool

    @property
    def divergences(self) -> int:
        """How many paths diverged after warm-up."""
        return int(self.divergent.sum())


@dataclass(frozen=True, repr=False, eq=False)
class LassoSamples(Samples):
    """`Samples` of the coefficients, and the `noise_variance` drawn with each."""

    noise_variance: Array
    _noise_chains: Array

    @classmethod
    def _from_joint(cls, joint: Samples) -> "LassoSamples":
        """Set apart the last parameter, which is the noise variance."""
        arrays = ("draws", "chains", "r_hat", "ess", "tail_ess")
        fields = vars(joint) | {key: getattr(joint, key)[..., :-1] for key in arrays}
        fields["names"] = joint.names[:-1]
        return cls(
            **fields,
            noise_variance=joint.draws[:, -1],
            _noise_chains=joint.chains[..., -1],
        )

    def by_name(self) -> dict[str, Array]:
        """An array of chains x draws for each coefficient and the noise variance."""
        return super().by_name() | {"noise variance": self._noise_chains}


@dataclass(frozen=True, repr=False, eq=False)
class GaussianFit(Result):
    """The `Result` of a Gaussian approximation, with its `pareto_k`.

    `mean` and `covariance` describe the logarithm of any positive parameter, whereas
    `draws` holds the parameter itself. `advi` says how `pareto_k` is found.
    """

    mean: Array
    covariance: Array
    pareto_k: float


@dataclass(frozen=True, repr=False, eq=False)
class LaplaceFit(GaussianFit):
    """The `GaussianFit` at the mode, and the `log_evidence` that it implies."""

    log_evidence: float


@dataclass(frozen=True, repr=False, eq=False)
class VariationalFit(GaussianFit):
    """The `GaussianFit` of highest ELBO. `elbo` holds an estimate for each step."""

    elbo: Array
