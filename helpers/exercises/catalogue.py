"""Finding a self-checking exercise by its number."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from helpers.exercises.exercise import Exercise


@cache
def catalogue() -> dict[str, Exercise]:
    """The `EXERCISES` of every `chapterNN` module in this package."""
    found: dict[str, Exercise] = {}
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name.startswith("chapter"):
            found |= import_module(f"helpers.exercises.{module.name}").EXERCISES
    return found


def of_chapter(chapter: int | str) -> dict[str, Exercise]:
    """The exercises of one chapter, without loading the others."""
    module = f"helpers.exercises.chapter{str(chapter).partition('.')[0]:0>2}"
    return import_module(module).EXERCISES if find_spec(module) else {}


def find(number: str) -> Exercise:
    """The exercise with a number such as "2.1"."""
    found = of_chapter(number)
    if number not in found:
        raise ValueError(
            f"{number!r} is not a self-checking exercise. Give its number as text, "
            f"one of: {', '.join(map(repr, catalogue()))}"
        )
    return found[number]
