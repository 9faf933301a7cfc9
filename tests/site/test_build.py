"""The site's tests refuse a build that does not show the sources as they are."""

import os

import pytest

from tests.site.build import STAMP, why_unusable


def write(path, time):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.utime(path, (time, time))


def test_a_missing_build_is_refused(tmp_path):
    assert "has not been built" in why_unusable(tmp_path)


@pytest.mark.parametrize(
    "source", ["_static/book.css", "chapters/a.ipynb", "helpers/figures/style.py"]
)
def test_a_build_is_refused_once_a_source_changes(tmp_path, source):
    write(tmp_path / source, 1000)
    write(tmp_path / STAMP, 2000)
    assert why_unusable(tmp_path) is None
    write(tmp_path / source, 3000)
    assert why_unusable(tmp_path).startswith(f"{source} has changed")
