"""The reference, and the links that lead to it and from it."""

import re
from importlib import import_module

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from _ext.helpers_links import mentions
from tests.site.build import CHAPTERS


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def reference(html):
    return read(html / "pages/reference.html")


def test_the_reference_has_the_books_names_and_no_plumbing(reference):
    names = {
        entry["id"].removeprefix("helpers.") for entry in reference.select("dt.sig")
    }
    for package in ["naive_bayes", "missing_values", "approximate_inference"]:
        public = import_module(f"helpers.{package}").__all__
        assert {f"{package}.{name}" for name in public} <= names
    for method in ["explain", "tables", "partial_fit"]:
        assert f"naive_bayes.MixedNB.{method}" in names
    assert {"exercises.Calculation", "exercises.Implementation"} <= names
    assert not [name for name in names if re.search(r"\._|_request$|_params$", name)]


def test_every_entry_links_to_its_definition(reference, html):
    sources = {path.name: read(path) for path in html.glob("source/*.html")}
    for entry in reference.select("dt.sig"):
        address = entry.select_one("a:has(.viewcode-link)")["href"]
        name, line = address.removeprefix("../source/").split("#")
        first = sources[name].find(id=line)
        lines = (span.text for span in [first, *first.find_next_siblings()])
        opening = next(text for text in lines if re.match(r"\s*(def|class) ", text))
        assert re.search(rf" {entry['id'].split('.')[-1]}\b", opening)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_module_links_to_its_chapter(reference, chapter):
    module = chapter.partition("_")[2]
    anchor = reference.find(id=f"module-helpers.{module}")
    section = anchor if anchor.name == "section" else anchor.find_parent("section")
    assert section.select(f"a[href='../{chapter}.html']")


@pytest.mark.parametrize("place", ["p", ".cell_input pre"])
def test_a_name_leads_to_the_reference_and_on_to_its_source(tab, site, place):
    page = tab.open(f"{site}chapters/03_naive_bayes.html")
    page.locator(f"article {place} a:visible", has_text="CategoricalNB").first.click()
    entry = page.locator("dt:target")
    expect(entry).to_contain_text("class helpers.naive_bayes.CategoricalNB")
    expect(entry).to_be_in_viewport()
    entry.get_by_role("link", name="source").click()
    expect(page.locator("span:target")).to_contain_text("class CategoricalNB")
    expect(page.locator("span:target")).to_be_in_viewport()
    assert not tab.faults


def test_a_chapters_own_function_is_not_taken_for_the_finished_one():
    word = '<code class="literal">pool</code>'
    cell = '<div class="highlight-ipython3"><pre>{}</pre></div>'.format
    own, finished = cell("def pool(): ..."), cell("from helpers.mice import pool")
    page = BeautifulSoup(word + own + word + finished + word, "html.parser")
    meanings = [name for _, name in mentions(page, {"helpers.mice.pool": ""})]
    assert meanings == ["", "", "helpers.mice.pool"]
