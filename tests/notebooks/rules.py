"""What nbval cannot see. Each rule returns a list of problems, empty if all is well."""

import contextlib
import io
import re
import warnings

import matplotlib.pyplot as plt
import yaml

FENCE = re.compile(r"```python\n(.*?)```", re.DOTALL)
ANY_NUMBER = re.compile(r"(\d+(?:\.\d+)?|\.\d+)(e[-+]?\d+)?( ?%)?")
CLAIM = re.compile(r"(?<![\w.])(\d*\.\d+|\d+)(?!\.?\d)( ?\\?%| per ?cent\b)?")
NOT_A_CLAIM = re.compile(
    r"\]\([^)]*\)"  # the target of a link
    r"|[Ee]xercises? \d+\.\d+((, | and | to )\d+\.\d+)*"
)
DIRECTIVE = re.compile(r"^(```+|:::+)\{|\{[a-z:]+\}`|^\([\w-]+\)=$|\\tag\b", re.M)
QUOTED_LINE = re.compile(r"^ *>.*", re.M)
DOLLARS = re.compile(r"(?<!\\)\$\$?")


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def alt_text(cell):
    """A figure's alt text is in the cell's metadata, and a slider's in its output."""
    images = [cell.metadata.get("mystnb", {}).get("image", {})]
    images += [out.get("metadata", {}).get("image/png", {}) for out in cell.outputs]
    return " ".join(image["alt"] for image in images if "alt" in image)


def unexecuted_cells(notebook):
    """Cells must have been run once each, from the top."""
    return [
        f"never executed, or out of order: {cell.source[:60]!r}"
        for count, cell in enumerate(cells(notebook, "code"), start=1)
        if cell.execution_count != count
    ]


def skipped_cells(notebook):
    """No cell may opt out of nbval."""
    return [
        f"exempt from nbval: {cell.source[:60]!r}"
        for cell in cells(notebook, "code")
        if re.search(
            r"nbval[-_]|raises-exception|skip-execution|pytest_validate",
            f"{cell.source} {cell.metadata.get('tags')}".lower(),
        )
    ]


def warnings_in_outputs(notebook):
    return [
        f"warning in an output: {text_of(output)[:80]!r}"
        for cell in cells(notebook, "code")
        for output in cell.outputs
        if output.get("name") == "stderr"
        or output.output_type == "error"
        or re.search(r"\w*Warning: ", text_of(output))
    ]


def raw_directives(notebook):
    return [
        f"MyST markup that JupyterLab would show raw: {match.group()!r}"
        for cell in cells(notebook, "markdown")
        if (match := DIRECTIVE.search(cell.source))
    ]


def split_formulas_in_quotations(notebook):
    """JupyterLab cuts out the mathematics first, with any ">" that begins a line."""
    return [
        f"a quoted formula must end on the line where it begins: {line[:60]!r}"
        for cell in cells(notebook, "markdown")
        for line in QUOTED_LINE.findall(FENCE.sub("", cell.source))
        if len(DOLLARS.findall(re.sub(r"`[^`]*`", "", line))) % 2
    ]


def figures_without_alt_text(notebook):
    return [
        f"figure without alt text: {cell.source[:60]!r}"
        for cell in cells(notebook, "code")
        if any("image/png" in output.get("data", {}) for output in cell.outputs)
        and len(alt_text(cell)) < 30
    ]


def run_solutions(notebook):
    """Run an exercise notebook with its solutions' code, and return what is printed."""
    printed, namespace = io.StringIO(), {}
    plt.switch_backend("agg")
    with contextlib.redirect_stdout(printed), warnings.catch_warnings():
        warnings.simplefilter("error")
        for cell in notebook.cells:
            if cell.cell_type == "code":
                exec(cell.source, namespace)
            elif "solution" in cell.metadata.get("tags", []):
                code = "\n".join(FENCE.findall(cell.source))
                print(code)
                exec(code, namespace)
    plt.close("all")
    return printed.getvalue()


def supporting_numbers(notebook):
    texts = [cell.source for cell in cells(notebook, "code")]
    texts += [text_of(out) for cell in cells(notebook, "code") for out in cell.outputs]
    if any("solution" in cell.metadata.get("tags", []) for cell in notebook.cells):
        texts.append(run_solutions(notebook))
    numbers = set()
    for digits, exponent, percent in ANY_NUMBER.findall("\n".join(texts)):
        numbers.add(float(digits + exponent) / (100 if percent else 1))
        if exponent:  # the prose writes 1.2e-05 as 1.2 times a power of ten
            numbers.add(float(digits))
    return numbers


def unsupported_numbers(notebook):
    """Each decimal or percentage in the prose must be a rounding of a cell's number."""
    support = supporting_numbers(notebook)
    prose = [FENCE.sub("", cell.source) for cell in cells(notebook, "markdown")]
    prose += map(alt_text, cells(notebook, "code"))
    text, problems = NOT_A_CLAIM.sub("", "\n".join(prose)), []
    for match in CLAIM.finditer(text):
        digits, percent = match.groups()
        if "." not in digits and not percent:
            continue
        scale = 100 if percent else 1
        slack = 0.5 * 10 ** -len(digits.partition(".")[2]) * (1 + 1e-9)
        if not any(abs(scale * number - float(digits)) <= slack for number in support):
            context = text[max(match.start() - 40, 0) : match.end() + 20]
            problems.append(f"no cell supports {match.group()} in {context!r}")
    return problems


def absent_from_contents(root):
    toc = yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8"))

    def files(node):
        if isinstance(node, dict):
            return {node.get("file")}.union(*map(files, node.values()))
        return set().union(*map(files, node)) if isinstance(node, list) else set()

    return [
        f"{path.name} is not in _toc.yml"
        for folder in ("chapters", "pages", "docs")
        for path in (root / folder).rglob("*.ipynb")
        if ".ipynb_checkpoints" not in path.parts
        and path.relative_to(root).with_suffix("").as_posix() not in files(toc)
    ]


RULES = [
    unexecuted_cells,
    skipped_cells,
    warnings_in_outputs,
    raw_directives,
    split_formulas_in_quotations,
    figures_without_alt_text,
    unsupported_numbers,
]
