"""Equations, tables and figures on a phone. The audit checks that none is cut off."""

import pytest
from playwright.sync_api import expect

from tests.site.browsing import Tab
from tests.site.detectors import each, inaccessible, poor_contrast

TOTAL = "chapters/01_total_probability.html"
REGRESSION = "chapters/07_bayesian_regression.html"
LINEAR = "chapters/05_linear_models.html"
MISSING = "chapters/06_missing_values.html"
NOTICE = "getComputedStyle(e, '::before').content.includes('Scroll sideways')"


def on_phone(tab, address):
    page = tab.open(address)
    tab.switch("phone", "light")
    return page


def test_an_equation_breaks_between_its_statements_and_mends_again(tab, site):
    page = on_phone(tab, site + TOTAL)
    law = page.locator("div.math", has_text="orP(B)=∫").first
    first, second = law.locator("mjx-math > mjx-mo:has(.mjx-c3D)").all()
    assert second.bounding_box()["y"] > first.bounding_box()["y"] + 20
    expect(law.locator("mjx-break")).to_have_count(1)
    expect(law.locator("mjx-break + mjx-mtext")).to_have_count(1)  # before the "or"
    expect(law.locator("math")).to_have_count(1)  # for a screen reader
    sizes = each(page, "mjx-math", "parseFloat(getComputedStyle(e).fontSize)")
    assert min(sizes) >= 12
    tab.switch("desktop", "light")
    assert second.bounding_box()["y"] == first.bounding_box()["y"]


def test_an_equation_says_that_it_scrolls_exactly_when_it_does(tab, site):
    page = on_phone(tab, site + TOTAL)
    tab.unfold()
    assert not each(page, "div.math", "e.textContent", NOTICE)
    page.set_viewport_size({"width": 220, "height": 900})
    tab.settle()
    wide = each(page, "div.math", "e.textContent", "e.scrollWidth > e.clientWidth")
    assert wide
    assert each(page, "div.math", "e.textContent", f"{NOTICE} && !e.tabIndex") == wide


def test_equations_are_fitted_to_the_paper_before_printing(tab, site):
    page = tab.open(site + TOTAL)
    tab.settle()
    formulas = "[...document.querySelectorAll('mjx-math')]"
    widths = f"Math.max(...{formulas}.map(e => e.offsetWidth))"
    on_screen = page.evaluate(widths)
    page.evaluate(f"addEventListener('beforeprint', () => window.printed = {widths})")
    page.pdf(page_ranges="1")
    assert page.evaluate("printed") <= 580 < on_screen
    page.wait_for_function(f"{widths} == {on_screen}")


@pytest.mark.parametrize(
    ("chapter", "box", "labels"),
    [
        (MISSING, ".output:has(th[colspan])", "tbody th"),
        (LINEAR, ".pst-scrollable-table-container", "td:first-child"),
    ],
)
def test_a_wide_table_keeps_its_row_labels_in_sight(tab, site, chapter, box, labels):
    box = on_phone(tab, site + chapter).locator(box).last
    lefts = "all => all.map(e => e.getBoundingClientRect().left)"
    before = box.locator(labels).evaluate_all(lefts)
    assert box.evaluate("e => (e.scrollLeft = 9999, e.scrollLeft)") > 20
    assert box.locator(labels).evaluate_all(lefts) == pytest.approx(before, abs=2)
    assert box.evaluate(f"e => {NOTICE}")
    label = box.locator(labels).last.bounding_box()
    last = box.locator("td").last.bounding_box()
    assert label["x"] + label["width"] <= last["x"]  # they leave room for the numbers


@pytest.mark.sweep
def test_a_tap_enlarges_each_figure(browser, site):
    with Tab(browser, has_touch=True) as tab:
        page = on_phone(tab, site + REGRESSION)
        viewer = page.get_by_role("dialog", name="Enlarged figure")
        figures = page.locator("article img:visible").all()
        assert figures
        for figure in figures:
            figure.tap()
            picture = viewer.get_by_role("img")
            expect(picture).to_have_attribute("alt", figure.get_attribute("alt"))
            assert picture.evaluate("e => e.src") == figure.evaluate("e => e.src")
            assert (
                picture.bounding_box()["width"] > 1.3 * figure.bounding_box()["width"]
            )
            viewer.get_by_role("button", name="Close").tap()
            expect(viewer).to_be_hidden()


def test_an_enlarged_figure_works_from_the_keyboard(tab, site):
    page = on_phone(tab, site + MISSING)
    figure, viewer = page.locator("article img").first, page.get_by_role("dialog")
    figure.press("Enter")
    assert not inaccessible(page) + poor_contrast(page)
    pane = viewer.get_by_role("group")
    pane.press("ArrowRight")  # moves the figure, and does not turn the page
    page.wait_for_function("e => e.scrollLeft > 0", arg=pane.element_handle())
    page.keyboard.press("Escape")
    expect(figure).to_be_focused()
    assert page.url == site + MISSING
    assert not tab.faults
