"""The notebooks that are handed out, and their keys."""

import re
from functools import cache
from typing import Any

import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.classroom.problems import Problem
from helpers.classroom.versions import Version
from helpers.exercises.values import to_working

SETUP = "import numpy as np\n\nfrom helpers.exercises import Given, check_form"
INSTRUCTIONS = (
    "Replace each `...` with your answer, keeping the names as they are. A fraction "
    "will do, and so will a decimal with two or more significant figures. "
    "`check_form` tells you whether an answer has the right form, and not whether it "
    "is right. Write your functions yourself: one that calls `helpers` earns no marks. "
    "Put written answers under their exercise's heading.\n\n"
    "Your notebook will be run from top to bottom. Before you hand it in, restart the "
    "kernel, run all the cells, and save it under the same file name."
)
KEY_NOTE = (
    "**This is the key.** Its code works on this version's numbers. Any numbers in "
    "the prose of a solution are those of the book."
)
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
GIVEN = re.compile(r"""given\(\s*["'][\w.]+["'](?:, seed=None)?\s*\)(?: +# seed.*)?""")
BOOK_LINK = re.compile(r"\[([^]]+)\]\([\w./]+\.(?:ipynb|md)(?:#[^)]*)?\)")


def as_text(text: str) -> str:
    """Text that Markdown will show as it is."""
    return re.sub(r"[^\w ]|_", lambda match: f"&#{ord(match[0])};", text)


def prose(text: str) -> NotebookNode:
    """A Markdown cell, less its links into the book, which a handout cannot reach."""
    return new_markdown_cell(BOOK_LINK.sub(r"\1", text))


def given_code(problem: Problem, version: Version) -> str:
    """The cell of given numbers, with the numbers written out."""
    lines = [f"    {name}={value!r}," for name, value in version.numbers.items()]
    literal = "\n".join(["Given(", *lines, ")"])
    return GIVEN.sub(lambda _: literal, problem.parts["given"])


def as_code(value: Any) -> str:
    """Source for one argument of a call, with the types that marking will pass."""
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()!r})".replace("nan", "np.nan")
    return (
        f"[{', '.join(map(as_code, value))}]"
        if isinstance(value, list)
        else repr(value)
    )


@cache
def form_code(problem: Problem) -> str:
    """A check of form that needs only the book's numbers, and none of the answers."""
    assert problem.exercise is not None
    key = problem.exercise.key(problem.exercise.numbers(None))
    call = f"check_form({problem.answer_name}"
    if key.options:
        return f"{call}, options={sorted(key.options)})"
    call += f", shape={np.shape(key.right[0])}"
    if key.inputs is None:
        return f"{call})"
    example = "".join(f"    {as_code(to_working(arg))},\n" for arg in key.inputs[0])
    return f"example = [\n{example}]\n{call}, arguments=example)"


def problem_cells(
    problem: Problem, version: Version | None, solved: bool
) -> list[NotebookNode]:
    """One exercise. Cells are built anew, so no output or metadata can come along."""
    parts, cells = problem.parts, [prose(problem.parts["statement"])]
    if "hint" in parts:
        cells.append(prose(parts["hint"]))
        cells[-1].metadata.editable = False  # or a double click would lay it open
    if version is None:
        cells += [new_code_cell(parts["work"])] if "work" in parts else []
        cells += [] if solved else [new_markdown_cell(parts["written"])]
    else:
        if "given" in parts:
            cells.append(new_code_cell(given_code(problem, version)))
        cells.append(
            new_code_cell(problem.solution_code if solved else parts["answer"])
        )
        cells.append(new_code_cell(form_code(problem)))
    if solved and "solution" in parts:
        cells.append(prose(parts["solution"].replace("<details>", "<details open>")))
    return cells


def assemble(heading: str, note: str, cells: list[NotebookNode]) -> NotebookNode:
    """A notebook with a heading, a note and the imports before its exercises."""
    opening = [
        new_markdown_cell(f"# {as_text(heading)}\n\n{note}"),
        new_code_cell(SETUP),
    ]
    return new_notebook(cells=opening + cells, metadata={"kernelspec": KERNEL})


def handout(
    heading: str, problems: list[Problem], versions: dict[str, Version], solved: bool
) -> NotebookNode:
    """One student's notebook, blank or solved."""
    cells = [
        c for p in problems for c in problem_cells(p, versions.get(p.number), solved)
    ]
    return assemble(heading, KEY_NOTE if solved else INSTRUCTIONS, cells)
