"""The value of a typed answer, such as "3/4", "75%" or "0.48 / (0.48 + 0.16)".

The text is parsed, and never run. The web page has a twin of `Parser`, in
``_ext/live_exercises``, and is handed the patterns below as data.
"""

import math
import re
import unicodedata
from collections.abc import Callable

LONGEST = 200  # characters

# These are made before Unicode's own folding, which would turn 3² into 32.
POWERS = [("([⁻⁺]?[⁰¹²³⁴-⁹]+)", r"^(\1)"), ("([0-9])([¼-¾⅐-⅞])", r"\1 \2")]
REWRITES = [
    ("[ \t\r\n]+", " "),
    ("^.*[=≈~]", ""),  # "P(ripe) = 0.75"
    ("^ | ?[.。]? ?$", ""),
    (" ?(bits?|nats?|parameters?|doublings?|(times )?(a|per) day)$", ""),
    ("per ?cent", "%"),
    ("[−–—]", "-"),
    ("^([0-9./]+%?) [(][0-9./]+%?[)]$", r"\1 ?"),  # a product, or the same thing twice?
    ("^(-?[0-9]+)·([0-9]+%?)$", r"\1.\2"),  # a raised decimal point
    ("(^|[^0-9.])0·([0-9])", r"\1 0.\2"),
    ("! ?([0-9]+)", r"!(\1)"),
    ("[×·⋅∗]|\\bx\\b", "*"),
    ("([0-9)])x", r"\1*"),
    ("[÷⁄∕]| (in|out of|over) ", "/"),
    ("[*][*]", "^"),
    ("√", "sqrt "),
    ("π", "pi"),
    ("[\\[{]", "("),
    ("[\\]}]", ")"),
    ("\\b(np|numpy|math)[.]", ""),
    # A comma or a space marks thousands in 5,039 and 1 234 567, but not in 0,753.
    ("(^|[^0-9.,])([1-9][0-9]{0,2})[, ]([0-9]{3})[, ]([0-9]{3})\\b", r"\1\2\3\4"),
    ("(^|[^0-9.,])([1-9][0-9]{0,2})[, ]([0-9]{3})\\b", r"\1\2\3"),
    ("([0-9]),([0-9])", r"\1.\2"),
]
TOKEN = "(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:e[-+]?[0-9]+)?|log2|log10|[a-z]+|[^ ]"

CONSTANTS = {"e": math.e, "pi": math.pi}
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
}
FACTORS = ("(", *CONSTANTS, *FUNCTIONS)  # these multiply what is before them


def finite(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError("not a finite number")
    return value


def factorial(value: float) -> float:
    if value not in range(171):
        raise ValueError("no factorial")
    return math.prod(map(float, range(1, int(value) + 1)))


class Parser:
    """One method for each level of precedence, from the loosest to the tightest."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = [*tokens, ""]

    def take(self, *wanted: str) -> str:
        """The next token, if it is one of those wanted."""
        return self.tokens.pop(0) if self.tokens[0] in wanted else ""

    def sum(self) -> float:
        value = self.product()
        while sign := self.take("+", "-"):
            value = finite(value + (1 if sign == "+" else -1) * self.product())
        return value

    def product(self) -> float:
        value = self.signed()
        while True:
            if self.take("/"):
                value = finite(value / self.signed())
                if self.tokens[0] in FACTORS:
                    raise ValueError("a/b(c) may be read in two ways")
            elif self.take("*") or self.tokens[0] in FACTORS:
                value = finite(value * self.signed())
            else:
                return value

    def signed(self) -> float:
        if sign := self.take("+", "-"):
            return (1 if sign == "+" else -1) * self.signed()
        value = self.atom()
        while suffix := self.take("%", "!"):
            value = value / 100 if suffix == "%" else factorial(value)
        return math.pow(value, self.signed()) if self.take("^") else value

    def atom(self) -> float:
        if self.take("("):
            value = self.sum()
            if not self.take(")"):
                raise ValueError("a bracket is not closed")
            return value
        if name := self.take(*CONSTANTS):
            return CONSTANTS[name]
        if name := self.take(*FUNCTIONS):
            return FUNCTIONS[name](self.atom())
        if not re.match("[.]?[0-9]", self.tokens[0]):
            raise ValueError("a number is missing")
        return finite(float(self.tokens.pop(0)))


def rewritten(text: str, rules: list[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text, flags=re.ASCII | re.DOTALL)
    return text


def evaluate(text: str) -> float | None:
    """The value of plain arithmetic, or None if `text` is anything else.

    Examples
    --------
    >>> evaluate("75%"), evaluate("0.48 / 0.64"), evaluate("5,039"), evaluate("most")
    (0.75, 0.75, 5039.0, None)
    """
    if len(text) > LONGEST:
        return None
    folded = unicodedata.normalize("NFKC", rewritten(text, POWERS)).lower()
    parser = Parser(re.findall(TOKEN, rewritten(folded, REWRITES)))
    try:
        value = parser.sum()
    except (ValueError, ArithmeticError, RecursionError):
        return None
    return value if parser.tokens == [""] else None
