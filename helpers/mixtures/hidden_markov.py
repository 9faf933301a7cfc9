"""A mixture with a memory: each hidden state depends on the one before."""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import softmax

from helpers._input import SEED, Array, Function, Numbers, Seed, checked, whole
from helpers.mixtures._reading import read_chain, read_symbols
from helpers.mixtures._scan import scan, stride
from helpers.mixtures.em import CLOSELY, climb, responsibilities
from helpers.naive_bayes.base import log, smoothed


class HiddenMarkov:
    """``P(z, x) = P(z_1) product of P(z_t | z_t-1) product of P(x_t | z_t)``.

    States and symbols are numbered from 0. A method takes one sequence of symbols, or a
    table with a sequence in each row.

    Parameters
    ----------
    start : array-like
        The distribution of the first state.
    moves, emissions : array-like
        For each state, a row with the distribution of the next state, or of its symbol.

    Examples
    --------
    >>> moves, emissions = [[0.9, 0.1], [0.1, 0.9]], [[0.8, 0.2], [0.2, 0.8]]
    >>> model = HiddenMarkov([0.5, 0.5], moves, emissions)
    >>> model.viterbi([0, 0, 1, 0, 0, 1, 1, 1]).tolist()
    [0, 0, 0, 0, 0, 1, 1, 1]
    """

    def __init__(self, start: Numbers, moves: Numbers, emissions: Numbers) -> None:
        self.start, self.moves, self.emissions = read_chain(start, moves, emissions)

    def log_likelihood(self, symbols: Any) -> float:
        """Return ``log P(x)``, by summing out the states from the left."""
        forward = self._forward(self._fits(self._read(symbols)), log_sum)
        return float(log_sum(forward[..., -1]).sum())

    def posterior(self, symbols: Any) -> Array:
        """Return ``P(z_t | x)`` by forward-backward, with the states on a last axis."""
        forward, later = self._both_ways(self._fits(x := self._read(symbols)))
        return softmax(forward + later, axis=0).transpose(1, 2, 0).reshape(*x.shape, -1)

    def viterbi(self, symbols: Any) -> np.ndarray:
        """Return the most probable path of states: elimination, with max for sum.

        If several paths are equally probable, rounding decides which is returned.
        """
        best = self._forward(self._fits(x := self._read(symbols)), np.maximum.reduce)
        require_possible(best)
        into = log(self.moves.T)[..., None, None]
        winners = np.array([(best[..., -2::-1] + moves).argmax(0) for moves in into])
        # From the end backwards, winners[z] is the best state to come before state z.
        last = best[..., -1:].argmax(0, keepdims=True)
        earlier = scan(last, winners, lambda z, won: np.take_along_axis(won, z, 0))
        return np.dstack([earlier[..., ::-1], last]).reshape(x.shape)

    def _read(self, symbols: Any) -> np.ndarray:
        return read_symbols(symbols, self.emissions.shape[1])

    def _fits(self, x: np.ndarray) -> Array:
        """``log P(x_t | z_t)``, as states x sequences x steps."""
        return log(self.emissions).take(np.atleast_2d(x), axis=1)

    def _forward(self, fits: Array, total: Function) -> Array:
        """``log P(z_t, the symbols up to t)``."""
        return fits + messages(log(self.start), log(self.moves), fits, total)

    def _both_ways(self, fits: Array) -> tuple[Array, Array]:
        """That, and ``log P(the symbols after t | z_t)``."""
        forward, nothing = self._forward(fits, log_sum), np.zeros(len(self.start))
        require_possible(forward)
        later = messages(nothing, log(self.moves.T), fits[..., ::-1], log_sum)
        return forward, later[..., ::-1]


@np.errstate(invalid="ignore")
def log_sum(terms: Array) -> Array:
    """``log sum exp(terms)`` down the first axis, or -inf if every term is."""
    return np.fmax(responsibilities(terms)[1], -np.inf)


def messages(first: Array, moves: Array, fits: Array, total: Function) -> Array:
    """``m_t+1(j) = total over i of m_t(i) fits_t(i) moves(i, j)``, in logarithms.

    Logarithms let a state that has fallen far behind catch up. Each step is a table,
    from i to j, and two in a row make one table when the state between is taken out.
    The tables' axes are from, to, sequence and step.
    """

    def then(a: Array, b: Array) -> Array:
        """``c(i, k) = total over j of a(i, j) b(j, k)``. A message has one row."""
        return total(a.swapaxes(0, 1)[:, :, None] + b[:, None])

    m, size = np.empty((1, *fits.shape)), stride(*fits.shape[:2])
    m[..., 0] = first[:, None]
    fits, moves = fits[:, None, :, :-1], moves[..., None, None]
    for t in range(0, fits.shape[-1], size):
        steps = fits[..., t : t + size] + moves
        m[..., t + 1 : t + 1 + size] = scan(m[..., t, None], steps, then)
    return m[0]


def require_possible(forward: Array) -> None:
    if (forward[..., -1] == -np.inf).all(axis=0).any():
        raise ValueError("The model gives this sequence probability 0.")


def one_round(x: np.ndarray, model: HiddenMarkov) -> tuple[float, HiddenMarkov]:
    """The three tables, from expected counts in place of counts."""
    forward, later = model._both_ways(fits := model._fits(x))
    log_p = log_sum(forward[..., -1:])
    r, onward = softmax(forward + later, axis=0), (fits + later - log_p)[..., 1:]
    moves = [
        np.exp(so_far + row + onward).sum(axis=(1, 2))
        for so_far, row in zip(forward[..., :-1], log(model.moves)[..., None, None])
    ]
    D = model.emissions.shape[1]
    symbols = [np.bincount(x.ravel(), own.ravel(), D) for own in r]
    tables = (smoothed(np.array(n), 0) for n in (r[..., 0].sum(axis=1), moves, symbols))
    return log_p.sum() / x.size, HiddenMarkov(*tables)


def baum_welch(
    symbols: Any, states: int, *, restarts: int = 5, seed: Seed = 0
) -> HiddenMarkov:
    """Fit a `HiddenMarkov` by EM from several random starts, and return the likeliest.

    Nothing is smoothed, so a symbol that is not in `symbols` gets probability 0.

    Examples
    --------
    >>> baum_welch(20 * [0, 1], states=2).moves.round(2).tolist()
    [[0.0, 1.0], [1.0, 0.0]]
    """
    x, K = read_symbols(symbols), checked(states, "states", whole(1))
    rng, summits = np.random.default_rng(checked(seed, "seed", SEED)), []
    for _ in range(checked(restarts, "restarts", whole(1))):
        moves, emissions = (rng.dirichlet(np.ones(D), K) for D in (K, x.max() + 1))
        start = HiddenMarkov(np.full(K, 1 / K), moves, emissions)
        summits.append(climb(partial(one_round, x), start, CLOSELY))
    return max(summits, key=lambda summit: summit.objective).model
