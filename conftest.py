"""Have nbval compare figures, share the tests among workers, and allow for Windows."""

import os

import pytest
from nbval.plugin import IPyNbCell

from helpers.classroom import batch
from helpers.classroom.running.session import Session
from tests.notebooks.pictures import with_figures

IPyNbCell.compare_outputs = with_figures(IPyNbCell.compare_outputs)


def cannot_grade(*arguments: object, **options: object) -> None:
    pytest.skip("Grading needs Linux or macOS.")


if os.name != "posix":  # a test is skipped at the point where it would start to grade
    batch.Run.mark = Session.__init__ = cannot_grade


@pytest.hookimpl(tryfirst=True)  # before xdist reads the marks
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Keep each file on one worker, as a notebook's cells must be.

    A test may name another group. Tests of the built site share nothing but the build,
    so they go to either worker.
    """
    for item in items:
        placed = item.get_closest_marker("xdist_group")
        if not placed and "site" not in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "xdist_group(name): run these on one worker")
    config.addinivalue_line("markers", "sweep: left to `make sweep` by `make test`")
