"""The one check of a setting, and the rules that it applies."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple, TypeVar

import numpy as np
from pandas.api.types import is_bool, is_integer

T = TypeVar("T")


class Rule(NamedTuple):
    """What a setting must be, in words and as a test."""

    words: str
    allows: Callable[[Any], Any]


def checked(value: T, name: str, rule: Rule) -> T:
    """`value`, if the rule allows it."""
    if not rule.allows(value):
        raise ValueError(f"{name} must be {rule.words}, not {value!r}.")
    return value


def number(words: str, allows: Callable[[Any], bool]) -> Rule:
    return Rule(words, lambda x: isinstance(x, Real) and math.isfinite(x) and allows(x))


def whole(least: int, most: float = math.inf) -> Rule:
    span = f", {least} or more" if most == math.inf else f" from {least} to {most}"
    return Rule(f"a whole number{span}", lambda x: is_integer(x) and least <= x <= most)


def one_of(*choices: str) -> Rule:
    return Rule(
        f"one of {list(choices)}", lambda x: isinstance(x, str) and x in choices
    )


def optional(rule: Rule) -> Rule:
    return Rule(f"None or {rule.words}", lambda x: x is None or rule.allows(x))


FINITE = number("a finite number", lambda x: True)
NON_NEGATIVE = number("a finite number, not negative", lambda x: x >= 0)
POSITIVE = number("a finite number above 0", lambda x: x > 0)
SHARE = number("a number between 0 and 1", lambda x: 0 < x < 1)
FLAG = Rule("True or False", is_bool)
SEED = Rule(
    "a whole number, 0 or more, or a NumPy Generator",
    lambda x: isinstance(x, np.random.Generator) or whole(0).allows(x),
)
