"""A slider on a page of its own, however that page arrives."""

import re

import matplotlib.pyplot as plt
import pytest

from helpers.figures import sliders
from tests.site.browsing import Tab
from tests.site.sliders import check_slider, check_still, check_stored

# Hold back each tag until the picture before it has loaded, as a slow network might.
TRICKLE = """async pieces => {
  document.open();
  for (const piece of pieces) {
    document.write(piece);
    if (piece.startsWith("<img"))
      await new Promise(done => document.images[0].addEventListener("load", done));
  }
  document.close();
}"""


@pytest.fixture
def html(monkeypatch):
    shown = []
    monkeypatch.setattr(sliders, "display", lambda bundle, **_: shown.append(bundle))
    plt.switch_backend("agg")

    def draw(slope):
        plt.figure(figsize=(3, 2)).gca().plot([0, slope])

    sliders.slider(draw, [0, 1, 2, 3], "slope", start=1, alt="A line that tilts")
    return shown[0]["text/html"]


def test_the_control_appears_though_the_picture_loads_first(tab, html):
    tab.page.evaluate(TRICKLE, re.findall(r"<[^<]*", html))
    assert tab.page.get_by_role("slider").is_visible()
    check_slider(tab.page.locator(".slider"))
    assert not tab.faults


def test_without_javascript_there_is_only_the_picture(browser, html):
    with Tab(browser, java_script_enabled=False) as tab:
        tab.page.set_content(html)
        check_still(tab.page.locator(".slider"))


def test_on_paper_there_is_only_the_picture(tab, html):
    tab.page.set_content(html)
    tab.page.emulate_media(media="print")
    check_still(tab.page.locator(".slider"))


def test_a_working_slider_does_not_reveal_one_that_jupyter_has_stripped(tab, html):
    stripped = re.sub(r'<style>.*?</style>|\son\w+="[^"]*"', "", html, flags=re.DOTALL)
    tab.page.set_content(html + stripped)
    working, stored = tab.page.locator(".slider").all()
    check_slider(working)
    check_stored(stored)
