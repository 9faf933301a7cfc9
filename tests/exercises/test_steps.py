"""Code that uses other code: a project's steps, in a notebook and in the page."""

import json

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell

from helpers.exercises import in_page, steps
from tests.exercises.stand_ins import EXPECTED, shares_worked, worked
from tests.exercises.test_every_exercise import PROJECTS, set_in

BLANK, DOUBLE = "def double(x):\n    return ...", "def double(x):\n    return 2 * x"


@pytest.mark.parametrize("path", PROJECTS, ids=set_in)
@shares_worked
def test_the_steps_print_what_their_comments_promise(path):
    printed, _ = worked(set_in(path))
    assert len(printed) >= 8
    for code, output in printed.items():
        assert output.splitlines() == EXPECTED.findall(code)


@pytest.mark.parametrize("path", PROJECTS, ids=set_in)
def test_a_step_is_marked_and_its_output_is_not_published(path):
    for cell in nbformat.read(path, as_version=4).cells:
        tags = set(cell.metadata.get("tags", []))
        is_step = cell.cell_type == "code" and "step" in tags
        assert (
            cell.source.startswith(steps.MARK) == is_step == ("remove-output" in tags)
        )


def test_in_a_notebook_a_step_waits_for_what_it_needs(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    steps.teach(shell := InteractiveShell(user_ns={}))

    def run(*cells):
        assert all(shell.run_cell(cell).success for cell in cells)
        return capsys.readouterr().out

    try:
        first = f"{steps.MARK}def twice(x):\n    return double(x)\nfour = twice(2)"
        second = f"{steps.MARK}print([four * k for k in range(2)])"
        assert "needs double" in run(BLANK, first)
        assert "needs four" in run(second)
        assert run(DOUBLE, first, second) == "[0, 4]\n"
        assert "needs double" in run(BLANK, f"{steps.MARK}print(twice(1))")
    finally:
        shell.cleanup()
        shell.restore_sys_module_state()


def run(*sources):
    """The last box's result, and the earlier boxes that had to be run for it."""
    boxes, news = [[f"box {k}", text] for k, text in enumerate(sources)], []
    result = in_page.run(json.dumps({"boxes": boxes}), lambda *said: news.append(said))
    return json.loads(result), [int(t[-2]) for _, t in news if t.startswith("First")]


@pytest.fixture(autouse=True)
def fresh_page():
    in_page.KEPT.clear()


def test_a_box_runs_only_what_it_needs_and_only_when_that_has_changed():
    boxes = [DOUBLE, "1 / 0", "x = double(3)\nprint('quiet')", "x = x + 1\nx"]
    assert run(*boxes) == ({"printed": "7\n"}, [0, 2])
    assert run(*boxes) == ({"printed": "7\n"}, [])
    assert run(DOUBLE.replace("2", "5"), *boxes[1:]) == ({"printed": "16\n"}, [0, 2])


def test_a_later_box_does_not_leak_into_an_earlier_one():
    run("x = 1", "x = 2\ny = 3")
    assert run("x = 1", "x")[0]["printed"] == "1\n"
    assert "NameError" in run("x = 1", "y")[0]["message"]


def test_a_broken_box_is_named_and_harms_only_those_that_need_it():
    assert "write that function" in run(BLANK, "double(1)")[0]["message"]
    assert (
        "In box 0: Python cannot read" in run(f"{DOUBLE} +", "double(1)")[0]["message"]
    )
    broken = "import numpy as np\nsum = 0\n1 / 0"
    assert run(broken, "print(sum(np.arange(3)))") == ({"printed": "3\n"}, [])


def test_curly_quotation_marks_are_mended_in_code_and_kept_in_text():
    assert run("print(“a”)")[0]["printed"] == "a\n"
    assert run('print("“a”")')[0]["printed"] == "“a”\n"
