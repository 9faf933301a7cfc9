"""Link each entry of the reference to its line in a copy of the source.

`sphinx.ext.viewcode` gives no link to a method that is inherited, as most of ours are.
"""

import inspect
import sys
from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx.application import Sphinx
from sphinx.config import Config


def definition(name: str) -> Any:
    """The class or function behind a public name, wherever it was written."""
    found = resolve_name(name)
    return inspect.unwrap(getattr(found, "fget", found))  # a property has a getter


def page_of(module: str) -> str:
    return f"source/{module}"


def address(domain: str, entry: dict[str, str]) -> str:
    """The address of an entry's first line, as seen from `pages/reference`."""
    found = definition(f"{entry['module']}.{entry['fullname']}")
    return (
        f"../{page_of(found.__module__)}.html#line-{inspect.getsourcelines(found)[1]}"
    )


def pages(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    entries = app.env.get_domain("py").get_objects()
    names = [name for name, _, kind, *_ in entries if kind != "module"]
    for module in sorted({definition(name).__module__ for name in names}):
        source = inspect.getsource(sys.modules[module])
        code = highlight(source, PythonLexer(), HtmlFormatter(linespans="line"))
        body = f"<h1>The source of <code>{module}</code></h1>{code}"
        yield page_of(module), {"title": module, "body": body}, "page.html"


def configure(app: Sphinx, config: Config) -> None:
    config.linkcode_resolve = address


def setup(app: Sphinx) -> dict[str, bool]:
    app.setup_extension("sphinx.ext.linkcode")
    app.connect("config-inited", configure)
    app.connect("html-collect-pages", pages)
    return {"parallel_read_safe": True}
