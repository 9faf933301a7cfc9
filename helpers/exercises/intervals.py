"""The number line, cut into intervals that each carry a verdict.

This is the whole of the marking of a number. The web page is handed the same intervals.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from helpers.exercises.closeness import gap, reach, rounded
from helpers.exercises.reading import UNREADABLE, WrongForm, is_blank, number
from helpers.exercises.slips import Kind, impossible, slips_of
from helpers.exercises.verdict import Verdict

Wrong = list[tuple[float, str]]  # wrong values, each with what to say of it

CLOSE = Verdict("close", "Give another digit, and keep more digits as you work.")
COARSE = Verdict("wrong", "That has only one significant figure. Give two or more.")
NOT_EXACT = Verdict("close", "The answer is a whole number, and must be exact.")
UNKNOWN = Verdict("wrong", "That is not a mistake that we know. Go over each step.")
CANNOT_READ = Verdict("wrong form", UNREADABLE)


class Interval(NamedTuple):
    low: float
    high: float
    verdict: Verdict


def around(centre: float, width: float, verdict: Verdict) -> Interval:
    """An interval with ends that are short to write, and a hair too far out."""
    width += abs(centre) * 1e-7
    return Interval(rounded(centre - width, 9), rounded(centre + width, 9), verdict)


def within(wrong: Wrong, drift: float) -> Iterator[Interval]:
    """Each wrong value, to three figures or more, give or take a share of it."""
    for value, message in wrong:
        width = max(abs(rounded(value, 3) - value), drift * abs(value))
        width = 0 if isinstance(value, int) else width
        yield around(value, width, Verdict("wrong", message))


def to_two_figures(wrong: Wrong) -> Iterator[Interval]:
    """Each wrong value, rounded. Nobody rounds a count."""
    for value, message in wrong:
        if not isinstance(value, int):
            yield around(rounded(value, 2), 0, Verdict("wrong", message))


def joined(wrong: Wrong) -> Wrong:
    """Where different mistakes give the same number, mention the first two."""
    groups: dict[str, Wrong] = {}
    for value, message in wrong:
        groups.setdefault(f"{value:.9g}", []).append((value, message))
    return [
        (group[0][0], " Or else: ".join([*dict.fromkeys(m for _, m in group)][:2]))
        for group in groups.values()
    ]


@dataclass(frozen=True)
class Part:
    """One number of an answer, and the wrong numbers that might stand for it."""

    name: str
    truth: float
    kind: Kind
    width: float  # right answers lie this far on either side of the truth
    mistakes: Wrong = field(default_factory=list)
    slips: Wrong = field(default_factory=list)

    def intervals(self) -> Iterator[Interval]:
        """The intervals in order of precedence: the first that holds a number wins."""
        truth, whole = self.truth, isinstance(self.truth, int)
        right = Interval(truth - self.width, truth + self.width, Verdict("correct"))
        if self.kind in ("probability", "unknown") and 0 < truth < 0.999:
            # "Very likely" never rounds to "certain".
            right = right._replace(high=min(right.high, 0.9995))
        yield right

        named = joined(self.mistakes + self.slips)
        count = len(joined(self.mistakes))
        usual = self.outside(right, named[:count])
        rare = self.outside(right, [*named[count:], *slips_of(truth, self.kind)])
        yield from within(usual + rare, 0)
        yield from to_two_figures(usual)
        coarse, near = rounded(truth, 1), abs(truth) * 0.03
        if abs(coarse - truth) <= abs(truth) / 10 and not whole:
            near = max(near, abs(coarse - truth))
            yield around(coarse, 0, CLOSE)
        yield from within(usual + rare, 0.005)
        yield from to_two_figures(rare)
        for low, high, message in impossible(truth, self.kind):
            yield Interval(low, high, Verdict("wrong", message))
        if whole:
            yield around(truth, 0.5, NOT_EXACT)
        else:
            yield around(truth, max(near, 1.5 * self.width), CLOSE)
            yield around(coarse, 0, COARSE)

    @staticmethod
    def outside(right: Interval, wrong: Iterable[tuple[float, str]]) -> Wrong:
        return [
            (value, message)
            for value, message in wrong
            if math.isfinite(value) and not right.low <= value <= right.high
        ]

    def judge(self, entry: Any) -> Verdict:
        """The verdict on what a student gave for this part."""
        if is_blank(entry):
            return Verdict("not attempted")
        try:
            value = number(entry)
        except WrongForm:
            return CANNOT_READ
        if value == self.truth:  # which may be infinite
            return Verdict("correct")
        if math.isnan(value):
            return Verdict("wrong", "That is NaN. Look for 0/0, or a negative's log.")
        holding = (v for low, high, v in self.intervals() if low <= value <= high)
        return next(holding, UNKNOWN)


def widths(
    truths: Sequence[float], mistakes: Iterable[Sequence[float]], slack: float
) -> list[float]:
    """How far each part may stray: never so far that a known mistake is nearer."""
    found = [max(reach(t), slack) if math.isfinite(t) else 0.0 for t in truths]
    for mistake in mistakes:
        k = max(range(len(truths)), key=lambda k: gap(truths[k], mistake[k]))
        if distance := abs(truths[k] - mistake[k]):
            found[k] = min(found[k], distance / 2)
    return found
