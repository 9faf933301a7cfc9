"""On the web, link the names of `helpers` to the reference, in prose and in code.

A chapter often builds a function of its own before it imports the finished one of
the same name. So the page's code is read in order, to learn what each name means.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

REFERENCE = "pages/reference"
CODE = ":is(.highlight-ipython3, .highlight-python) pre"
Meanings = dict[str, str]  # a name as a page writes it: its full name


def bindings(code: str) -> Iterator[tuple[str, str]]:
    """Each name that the code binds, with what it imports or else with nothing."""
    with suppress(SyntaxError):  # such as IPython's `??`
        for statement in ast.parse(code).body:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                yield statement.name, ""
            elif isinstance(statement, ast.ImportFrom | ast.Import):
                package = getattr(statement, "module", None)
                for alias in statement.names:
                    full = f"{package}.{alias.name}" if package else alias.name
                    yield alias.asname or alias.name, full
            else:
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        yield node.id, ""


def expand(written: str, meanings: Meanings) -> str:
    """`mv.MICE` becomes `helpers.missing_values.MICE`."""
    first, dot, rest = written.partition(".")
    return meanings.get(first, first) + dot + rest


def dotted_name(token: Tag) -> str:
    """A highlighted name, with the names and dots that lead up to it."""
    dot = token.previous_sibling
    if isinstance(dot, Tag) and dot.text == ".":
        owner = dot.previous_sibling
        return f"{dotted_name(owner) if isinstance(owner, Tag) else ''}.{token.text}"
    return token.text


def names_in_code(block: Tag, meanings: Meanings) -> Iterator[tuple[Tag, str]]:
    for token in block.select(".n, .nn"):
        after = token.next_sibling
        if not (after and after.text == "="):  # the name of an argument
            yield token, expand(dotted_name(token), meanings)


def unmistakable(entries: Meanings) -> Meanings:
    """The short names that prose can use unimported: no plain word, and no namesake."""
    found: dict[str, list[str]] = {}
    for full in entries:
        if full.count(".") == 2:
            found.setdefault(full.rpartition(".")[2], []).append(full)
    return {
        short: fulls[0]
        for short, fulls in found.items()
        if len(fulls) == 1 and ("_" in short or not short.islower())
    }


def name_in_prose(written: str, meanings: Meanings, entries: Meanings) -> str:
    """What a word of code stands for. A bare method is that of a class in use."""
    written = written.partition("(")[0]
    full = expand(written, unmistakable(entries) | meanings)
    if written in meanings or full in entries:
        return full
    owners = [name for name in reversed(meanings.values()) if name in entries]
    return next((f"{o}.{written}" for o in owners if f"{o}.{written}" in entries), "")


def mentions(page: Tag, entries: Meanings) -> Iterator[tuple[Tag, str]]:
    """Each name on a page, with what it means where it stands."""
    meanings: Meanings = {}
    cells = {id(block): dict(bindings(block.text)) for block in page.select(CODE)}
    for bound in cells.values():
        meanings = bound | meanings  # prose may name what a later cell defines
    for element in page.select(f"{CODE}, code.literal:not(a *, h1 *, h2 *, h3 *)"):
        if element.name == "pre":
            meanings |= cells[id(element)]
            yield from names_in_code(element, meanings)
        else:
            yield element, name_in_prose(element.text, meanings, entries)


def link_names(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if doctree is None or name == REFERENCE:
        return
    objects = app.env.get_domain("py").get_objects()
    entries = {full: anchor for full, _, _, _, anchor, rank in objects if rank >= 0}
    entries["helpers"] = ""
    reference = app.builder.get_relative_uri(name, REFERENCE)
    page = BeautifulSoup(context["body"], "html.parser")
    for element, full in list(mentions(page, entries)):
        if full in entries:
            href = f"{reference}#{entries[full]}".rstrip("#")
            element.wrap(page.new_tag("a", href=href))
    context["body"] = str(page)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", link_names)
    return {"parallel_read_safe": True}
