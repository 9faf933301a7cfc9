"""Each guard against staleness, shown failing on a notebook that deserves it."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from scripts.refresh import refresh
from tests.notebooks import rules


def notebook(prose="", code="print(share)", printed="0.7512\n", **changes):
    outputs = [new_output("stream", name="stdout", text=printed)]
    cell = new_code_cell(code, **{"execution_count": 1, "outputs": outputs} | changes)
    return new_notebook(cells=[new_markdown_cell(prose), cell])


def broken(notebook):
    return [rule.__name__ for rule in rules.RULES if rule(notebook)]


@pytest.mark.parametrize(
    "prose",
    ["It is 0.75.", "$0.751$", "75%", r"$75.1\%$", "See Exercise 3.1", "[a](b/1.5)"],
)
def test_supported_prose_passes(prose):
    assert broken(notebook(prose)) == []


@pytest.mark.parametrize(
    "prose",
    ["It is 0.76.", "$0.750$", "74%", r"$75.2\%$", "80 per cent", "| .9 |", "0.75%"],
)
def test_an_unsupported_number_fails(prose):
    assert broken(notebook(prose)) == ["unsupported_numbers"]


def test_a_solution_is_checked_against_what_its_code_prints():
    for claim, problems in [("0.25", []), ("0.26", ["unsupported_numbers"])]:
        solved = notebook(f"```python\nprint(1 / 4)\n```\nSo {claim}.", code="pass")
        solved.cells[0].metadata.tags = ["solution"]
        assert broken(solved) == problems


def test_a_cleared_cell_fails():
    assert broken(notebook(execution_count=None, outputs=[])) == ["unexecuted_cells"]


def test_a_warning_fails():
    warning = new_output("stream", name="stderr", text="divide by zero")
    assert broken(notebook(outputs=[warning])) == ["warnings_in_outputs"]


def test_a_cell_that_opts_out_fails():
    assert broken(notebook(code="# NBVAL_IGNORE_OUTPUT")) == ["skipped_cells"]


def test_a_directive_fails():
    assert broken(notebook("```{note}\nHello\n```")) == ["raw_directives"]


@pytest.mark.parametrize(
    "prose",
    ["> **Law.**\n>\n> $$\n> a = b\n> $$", "> $$a\n> = b$$", "- So\n  > $a\n  > = b$"],
)
def test_a_quoted_formula_over_several_lines_fails(prose):
    assert broken(notebook(prose)) == ["split_formulas_in_quotations"]


@pytest.mark.parametrize(
    "prose", ["> If $a$,\n>\n> $$a > b$$", "$$\na > b\n$$", r"> \$5", "> Type `$$`"]
)
def test_other_formulas_and_dollars_pass(prose):
    assert broken(notebook(prose)) == []


def test_a_figure_needs_alt_text():
    figure = new_output("display_data", data={"image/png": ""})
    assert broken(notebook(outputs=[figure])) == ["figures_without_alt_text"]


def test_a_notebook_outside_the_contents_fails(tmp_path):
    (tmp_path / "chapters").mkdir()
    (tmp_path / "_toc.yml").write_text("chapters:\n- file: chapters/listed\n")
    for name in ("listed", "stray"):
        (tmp_path / "chapters" / f"{name}.ipynb").touch()
    assert rules.absent_from_contents(tmp_path) == ["stray.ipynb is not in _toc.yml"]


def test_nbval_fails_on_a_stale_output_and_refresh_mends_it_for_good(tmp_path):
    path = tmp_path / "stale.ipynb"
    code = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nprint(3 / 4)"
    nbformat.write(notebook(code=code, printed="0.8\n"), path)
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path]
    assert subprocess.run(nbval, cwd=tmp_path, capture_output=True).returncode == 1
    refresh(path)
    once = path.read_bytes()
    refresh(path)
    assert path.read_bytes() == once
    assert subprocess.run(nbval, cwd=tmp_path, capture_output=True).returncode == 0
