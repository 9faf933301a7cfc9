"""Let a link name a section as JupyterLab does: `02_bayes.ipynb#Several-clues`.

Sphinx turns that name into its own anchor, so one link serves every edition.
"""

from sphinx.application import Sphinx
from sphinx.config import Config


def lab_anchor(heading: str) -> str:
    """JupyterLab keeps a heading's capitals and punctuation."""
    return heading.replace(" ", "-")


def configure(app: Sphinx, config: Config) -> None:
    config.myst_heading_slug_func = f"{__name__}.lab_anchor"


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", configure)
    return {"parallel_read_safe": True}
