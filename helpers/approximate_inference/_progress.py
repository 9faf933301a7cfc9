"""The progress of a long run, shown only on request."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Report = Callable[[str, int], object]


@contextmanager
def reporting(progress: bool | Report) -> Iterator[Report]:
    """A function of a stage and its steps so far: the caller's, a display or silent."""
    if callable(progress) or not progress:
        yield progress or (lambda stage, steps: None)
        return
    try:
        yield show
    finally:
        sys.stderr.write("\n")


def show(stage: str, steps: int) -> None:
    """Rewrite one line of the standard error stream."""
    sys.stderr.write(f"\r{stage}: {steps:,} steps".ljust(32))
    sys.stderr.flush()
