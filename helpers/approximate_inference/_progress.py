"""The progress of a long run, shown only on request."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from helpers._input import Array

Report = Callable[[str, int], object]


@contextmanager
def reporting(progress: bool | Report) -> Iterator[Report]:
    """A function of a stage and its steps so far: the caller's, a display or silent."""
    if callable(progress):
        yield progress
    elif progress:
        try:
            yield show
        finally:
            sys.stderr.write("\n")
    else:
        yield lambda stage, steps: None


def show(stage: str, steps: int) -> None:
    """Rewrite one line of the standard error stream."""
    sys.stderr.write(f"\r{stage}: {steps:,} steps".ljust(32))
    sys.stderr.flush()


def counted(states: Iterator[Array], stage: str, report: Report) -> Iterator[Array]:
    """The same states, with a report at the first and at every 500th."""
    for steps, state in enumerate(states, start=1):
        if steps == 1 or steps % 500 == 0:
            report(stage, steps)
        yield state
