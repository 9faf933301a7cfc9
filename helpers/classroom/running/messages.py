"""What is asked of a submission, and what may come back."""

from dataclasses import dataclass
from typing import Any

TEXT = 200  # characters in a string or a message
DEPTH = 8  # lists within lists
NO_TIME, NO_MEMORY = "ran out of time", "ran out of memory"


@dataclass(frozen=True)
class Limits:
    """What a submission may use. The output limit is for each cell and each reply."""

    cell_seconds: float = 30
    total_seconds: float = 300
    memory_mb: int = 2048
    output_bytes: int = 1_000_000

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not 0 < value < float("inf"):
                raise ValueError(f"{name} must be positive and finite, not {value}")


@dataclass(frozen=True)
class Question:
    """Read the variable `name`, or call it on each argument list in `inputs`."""

    name: str
    inputs: list[list[Any]] | None = None

    def blanks(self) -> list[Any]:
        """None for each value that is asked for."""
        return [None] * (1 if self.inputs is None else len(self.inputs))


@dataclass(frozen=True)
class Reply:
    """A variable's value, or the result of each call. All are None after an error."""

    values: list[Any]
    error: str = ""
    used_helpers: bool = False


@dataclass(frozen=True)
class Run:
    """A reply to every question, and a line for each cell that failed."""

    replies: dict[str, Reply]
    failures: list[str]


def is_plain(value: Any, depth: int = DEPTH) -> bool:
    """Whether `value` is numbers, short strings and None, in shallow containers."""
    if isinstance(value, list):
        return depth > 0 and all(is_plain(item, depth - 1) for item in value)
    if isinstance(value, dict):
        return bool(value) and is_plain([*value, *value.values()], depth)
    if isinstance(value, str):
        return value == short(value)
    return value is None or isinstance(value, int | float)


def short(text: Any) -> str:
    """The start of `text`, as one line that can be printed and saved."""
    return "".join(c if c.isprintable() else " " for c in str(text)[:TEXT])


def read_reply(message: dict[str, Any], question: Question) -> Reply:
    """The reply in a message from the student's side, if it has the right shape."""
    values, blanks = message.get("values"), question.blanks()
    used_helpers = message.get("used_helpers") is True
    if message["error"]:
        return Reply(blanks, message["error"], used_helpers)
    if isinstance(values, list) and len(values) == len(blanks) and is_plain(values):
        return Reply(values, "", used_helpers)
    return Reply(blanks, "the value cannot be read as numbers", used_helpers)
