"""Chained equations: fill each column in turn by regressing it on the others.

A chain records the lines that it used on the training rows. To fill other rows it
goes through the same lines again, so nothing is learnt from those rows. The chains
advance together: ``Z[c]`` is the table as chain c has completed it so far.
"""

import zlib
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np

from helpers._input import Array
from helpers.missing_values import _input
from helpers.missing_values.regression import Line, best_line, draw_line, times
from helpers.missing_values.summaries import observed_mean, observed_spread


class Chains(NamedTuple):
    """Gaps start at ``N(mean, spread^2)``; ``lines[j]`` lists column j's lines."""

    mean: Array
    spread: Array
    size: int  # the number of chains
    sweeps: int
    lines: list[list[Line]]


def start(X: Array, chains: Chains, noise: np.random.Generator) -> Array:
    """Return a copy of X for each chain, with a first guess in each gap."""
    Z = np.tile(X, (chains.size, 1, 1))
    i, j = np.nonzero(np.isnan(X))
    Z[:, i, j] = noise.normal(chains.mean[j], chains.spread[j], (chains.size, len(j)))
    return Z


def schedule(gaps: np.ndarray, sweeps: int) -> list[tuple[int, int]]:
    """List each (sweeps left, column) to visit. One column with gaps needs one."""
    columns = np.flatnonzero(gaps.any(axis=0)).tolist()
    sweeps = sweeps if len(columns) > 1 else 1
    return [(left, j) for left in range(sweeps, 0, -1) for j in columns]


def others(Z: Array, j: int) -> Array:
    """Every column but j."""
    return np.delete(Z, j, axis=-1)


def refill(
    Z: Array, rows: np.ndarray, j: int, line: Line, noise: np.random.Generator
) -> None:
    """Overwrite column j in the given rows with the line's prediction plus noise."""
    prediction = line.beta[:, :1] + times(others(Z[:, rows], j), line.beta[:, 1:])
    Z[:, rows, j] = prediction + line.sigma * noise.standard_normal(prediction.shape)


def learn_chains(
    X: Array,
    blank: Chains,
    regress: Callable[[Array, Array], Line],
    noise: np.random.Generator,
    names: Any,
) -> Chains:
    """Sweep over the columns with gaps, and record each line that is used."""
    gaps, Z = np.isnan(X), start(X, blank, noise)
    lines: list[list[Line]] = [[] for _ in names]

    def learn(j: int) -> Line:
        if gaps[:, j].all():
            return Line(np.zeros((1, len(names))), np.zeros(1))
        seen = Z[:, ~gaps[:, j]]
        try:
            return regress(others(seen, j), seen[..., j])
        except ValueError as error:
            raise ValueError(f"In column {names[j]!r}: {error}") from None

    for _, j in schedule(gaps, blank.sweeps):
        lines[j].append(learn(j))
        refill(Z, gaps[:, j], j, lines[j][-1], noise)
    # A column that is complete here may have gaps later, so it needs a line too.
    return blank._replace(lines=[used or [learn(j)] for j, used in enumerate(lines)])


def follow_chains(X: Array, chains: Chains, noise: np.random.Generator) -> Array:
    """Fill the gaps of X with the recorded lines, ending on each column's last."""
    gaps, Z = np.isnan(X), start(X, chains, noise)
    for left, j in schedule(gaps, chains.sweeps):
        refill(Z, gaps[:, j], j, chains.lines[j][-left:][0], noise)
    return Z


def noise_for(X: Array, seed: int) -> np.random.Generator:
    """A generator that depends on the seed and on the leading digits of X.

    The training rows thus meet the noise of the fit again, which reproduces its
    chains, while rows that arrive one at a time do not all get the same noise.
    """
    digits = np.frexp(np.where(np.isnan(X), 0, X) + 0.0)[0].astype("<f2")
    return np.random.default_rng([seed, zlib.crc32(digits.tobytes()), 1])


class RegressionImputer(_input.Imputer):
    """Fill each gap with its least-squares prediction from the other columns.

    Gaps start at the mean, and ten sweeps follow. The filled values have no noise, so
    they overstate correlations. All columns must be numeric. One with no observed
    value in training is filled with 0 and predicts nothing.

    Examples
    --------
    >>> RegressionImputer().fit([[0, 1], [1, 3]]).transform([[4, None]]).round(2)
    array([[4., 9.]])
    """

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the lines. ``y`` is ignored."""
        table = _input.read_table(X)
        X, names = _input.read_numbers(table), table.names.tolist()
        blank = Chains(
            observed_mean(X), np.zeros(len(names)), size=1, sweeps=10, lines=[]
        )
        self.chain_ = learn_chains(X, blank, best_line, noise_for(X, 0), names)
        self._remember(table)
        return self

    def transform(self, X: Any) -> Any:
        """Return a copy of X with its gaps filled."""
        table = self._match(X)
        X = _input.read_numbers(table)
        filled = follow_chains(X, self.chain_, noise_for(X, 0))
        return _input.from_numbers(list(filled), table)[0]


class MICE(_input.Imputer):
    """Multiple imputation by chained equations.

    Each step draws ``sigma^2``, then the coefficients, then the noise, as
    ``draw_regression`` does. Analyse each completion from ``draw`` and combine the
    results with ``pool``. For valid intervals, X must hold every variable of that
    analysis, the outcome included.

    All columns must be numeric. One with no observed value in training is filled
    with 0 and predicts nothing.

    Parameters
    ----------
    imputations : int
        The number of independent chains, each of which gives one completion.
    sweeps : int
        The number of passes over the columns, if more than one has gaps.
    seed : int
        The same seed and data always give the same completions.

    Examples
    --------
    >>> X = [[0, 1.1], [1, 2.8], [2, 5.3], [3, 6.9], [4, None]]
    >>> completions = MICE(imputations=200).fit(X).draw(X)
    >>> len(completions), round(np.median([Z[4, 1] for Z in completions]))
    (200, 9)
    """

    def __init__(self, imputations: int = 20, sweeps: int = 10, seed: int = 0) -> None:
        self.imputations = imputations
        self.sweeps = sweeps
        self.seed = seed

    def fit(self, X: Any, y: Any = None) -> Self:
        """Run the chains on the training rows. ``y`` is ignored."""
        _input.require_whole(self.imputations, "imputations")
        _input.require_whole(self.sweeps, "sweeps")
        _input.require_whole(self.seed, "seed", least=0)
        table = _input.read_table(X)
        X, names = _input.read_numbers(table), table.names.tolist()
        mean, spread = observed_mean(X), observed_spread(X)
        blank = Chains(mean, spread, self.imputations, self.sweeps, lines=[])
        noise = noise_for(X, self.seed)
        regress = partial(draw_line, rng=noise.spawn(1)[0])
        self.chains_ = learn_chains(X, blank, regress, noise, names)
        self._seed = self.seed
        self._remember(table)
        return self

    def draw(self, X: Any) -> list[Any]:
        """Return a list of completed copies of X, one from each chain."""
        return self._completions(X, None)

    def transform(self, X: Any) -> Any:
        """Return one completed copy of X: the first that ``draw`` gives."""
        return self._completions(X, 1)[0]

    def _completions(self, X: Any, count: int | None) -> list[Any]:
        table = self._match(X)
        X = _input.read_numbers(table)
        drawn = follow_chains(X, self.chains_, noise_for(X, self._seed))
        return _input.from_numbers([Z.copy() for Z in drawn[:count]], table)
