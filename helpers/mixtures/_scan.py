"""Run through a long chain in few calls to NumPy. Time is always the last axis."""

from collections.abc import Callable

import numpy as np

from helpers._numerics.blocks import CACHE

Then = Callable[[np.ndarray, np.ndarray], np.ndarray]


def scan(first: np.ndarray, steps: np.ndarray, then: Then) -> np.ndarray:
    """``then(first, steps[0])``, and then that with ``steps[1]``, and so on.

    `then` must be associative. So the steps can be joined in pairs, all at once, which
    leaves a chain of half the length. That gives every other result.
    """
    if steps.shape[-1] <= 1:
        return then(first, steps)
    after = np.empty((*first.shape[:-1], steps.shape[-1]), first.dtype)
    after[..., 1::2] = scan(first, then(steps[..., :-1:2], steps[..., 1::2]), then)
    before = np.concatenate([first, after[..., 1:-1:2]], axis=-1)
    after[..., ::2] = then(before, steps[..., ::2])
    return after


def stride(states: int, sequences: int) -> int:
    """How many steps to scan at once.

    Joining two steps takes ``states^3`` sums for each sequence. That pays only while it
    costs less than the calls that it saves.
    """
    sums = states**3 * sequences
    return 2 * CACHE // sums if sums < 2000 else 1
