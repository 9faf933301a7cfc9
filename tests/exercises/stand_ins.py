"""The least helpful function that passes a milestone, to try in the later steps."""

import contextlib
import io
import re
from dataclasses import replace
from functools import cache

import nbformat
import numpy as np
import pytest

from helpers.exercises import Implementation, steps
from helpers.exercises.catalogue import find
from tests.exercises.test_every_exercise import PROJECTS, parts, set_in
from tests.notebooks.reading import FENCE, tags

EXPECTED = re.compile(r"^(?:print\(.*  )?# (.*)", re.MULTILINE)  # what a step promises
FORMS = [  # for a result, from the least helpful
    lambda result: {f"part {k}": part for k, part in enumerate(result)},
    lambda result: np.array([result]),
    lambda result: np.array(result, float).tolist(),
    lambda result: np.array(result).tolist(),
    lambda result: np.array(result, float),
    lambda result: result,
]
shares_worked = pytest.mark.xdist_group("projects")  # so that each is worked only once


def name_in(number):
    return re.search(r"def (\w+)", parts(number.split(".")[0])[number]["answer"])[1]


def printed_solution(number, old="", new=""):
    """The function in an exercise's solution, with one change to its code."""
    code = FENCE.findall(parts(number.split(".")[0])[number]["solution"])[0]
    assert old in code
    exec(code.replace(old, new), space := {"np": np})
    return space[name_in(number)]


def sort_of(value):
    """What a function could rely on in an argument."""
    if isinstance(value, np.ndarray):
        return value.dtype.kind, value.ndim
    return next((t for t in (float, int) if isinstance(value, t)), type(value))


def stand_in(space, number):
    """Replace a milestone's function in `space` by one that does only what is checked.

    It refuses any sort of argument that the check never passed, and returns its result
    in the first of the `FORMS` that the check accepts.
    """
    exercise = find(number)
    solution, key = space[name_in(number)], exercise.key(exercise.numbers(None))
    key = replace(key, demands=[d for d in key.demands if d != "unchanged"])
    tried, learning = set(), True

    def function(*arguments):
        sorts = set(enumerate(map(sort_of, arguments)))
        tried.update(sorts if learning else ())
        assert sorts <= tried, f"{number} is never checked on {sorts - tried}"
        return form(solution(*arguments))

    form = next(forms := iter(FORMS))
    while not key.mark(function):
        form = next(forms)
    learning, space[name_in(number)] = False, function


@cache
def worked(project):
    """Each step's code with what it prints, and the names that they all leave."""
    (path,) = (path for path in PROJECTS if set_in(path) == project)
    space, printed, numbers = {}, {}, iter(parts(project))
    for cell in nbformat.read(path, as_version=4).cells:
        code = cell.source.removeprefix(steps.MARK)
        with contextlib.redirect_stdout(io.StringIO()) as output:
            if "solution" in tags(cell):
                if isinstance(find(number := next(numbers)), Implementation):
                    exec(FENCE.findall(cell.source)[0], space)
                    stand_in(space, number)
            elif cell.cell_type == "code":
                exec(code, space)
        if code != cell.source:
            printed[code] = output.getvalue()
    return printed, space
