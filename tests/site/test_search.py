"""Searching, as a student would."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.site.build import PAGES, ROOT, swept
from tests.site.detectors import bad_tex, each, inaccessible, poor_contrast
from tests.site.layout import wide_equations

GLOSSARY = (ROOT / "pages/glossary.md").read_text(encoding="utf-8")
# Each query, and part of an address that must be among its first three results.
QUERIES = {
    "entropy": "09_information_theory.html#entropy",
    "section 9.3": "09_information_theory.html#questions-and-codes",
    "Bayes' theorem": "#term-bayes-theorem",
    "what is a prior?": "#term-prior",
    "Laplace smoothing": "#term-additive-smoothing",
    "MCMC": "#term-markov-chain-monte-carlo",
    "Kullback": "#term-kullback",
    "KL divergence": "09_information_theory.html",
    "rhat": "#term-split-r-hat",
    "logloss": "#term-log-loss",
    "ridge regression": "05_linear_models.html",
    "missing at random": "06_missing_values.html",
    "multiple imputation": "06_missing_values.html",
    "conjugate priors": "02_bayes.html",
    "R-hat": "#term-split-r-hat",
    "ELBO": "08_approximate_inference.html#the-elbo",
    "naïve bayes": "03_naive_bayes.html#naive-bayes",
    "gibbs samp": "08_approximate_inference.html#gibbs-sampling",
    "nearest neighbors": "06_missing_values.html",
    "cross validation": "#term-cross-validation",
    "base rate fallacy": "#term-base-rate",
    "exercise 3.4": "#exercise-3-4",
    "how do I install": "docs/install.html",
    "CategoricalNB": "#helpers.naive_bayes.CategoricalNB",
    "load_votes": "#helpers.datasets.load_votes",
    "平滑": "#term-additive-smoothing",
    "回归": "#term-logistic-regression",
    "什么是后验": "#term-posterior",
}


def search(tab, site, query):
    """The addresses of the results, best first."""
    tab.page.goto(f"{site}search.html?q={quote(query)}")
    expect(tab.page.get_by_role("status")).not_to_be_empty()
    return each(tab.page, "ul.search a", "e.href")


@pytest.mark.parametrize("query", swept(QUERIES, "what is a prior?"))
def test_students_queries_lead_to_the_right_places(tab, site, query):
    assert QUERIES[query] in " ".join(search(tab, site, query)[:3])
    assert not tab.faults


@pytest.mark.parametrize("number", ["10.4", "4.10", "1.1"])
def test_an_exercise_is_found_by_its_whole_number(tab, site, number):
    first = search(tab, site, f"exercise {number}")[0]
    assert first.endswith("#exercise-" + number.replace(".", "-"))


@pytest.mark.sweep
def test_every_chinese_term_finds_its_entry(tab, site):
    page = tab.open(f"{site}search.html")
    entries = [line for line in GLOSSARY.splitlines() if line.startswith("**")]
    wanted = [
        (term, entry.split("**")[1])
        for entry in entries
        for term in re.findall(r"[\u4e00-\u9fff]+", entry)
    ]
    assert len(wanted) >= len(entries)
    titles = "term => searchBook(term).hits.slice(0, 5).map(hit => hit.title)"
    missed = [
        (term, name)
        for term, name in wanted
        if "$" not in name and name.replace("'", "’") not in page.evaluate(titles, term)
    ]
    assert not missed


@pytest.mark.parametrize("query", ["entropy", "kl divergence", "lasso"])
def test_explanations_come_before_the_reference(tab, site, query):
    is_api = ["reference.html" in address for address in search(tab, site, query)]
    assert set(is_api) == {False, True}
    assert is_api == sorted(is_api)


@pytest.mark.parametrize(
    "query",
    swept(["conjugate prior", "wiggly", "detailed balance", "加法平滑"], "wiggly"),
)
def test_a_result_opens_with_the_word_in_sight(tab, site, query):
    page = tab.open(f"{site}{PAGES[0]}.html")
    tab.switch("phone", "light")
    # Safari does not hold the page still while MathJax changes what is above.
    page.add_init_script(
        """const sheet = new CSSStyleSheet();
        sheet.replaceSync('* { overflow-anchor: none }');
        document.adoptedStyleSheets = [sheet]"""
    )
    page.get_by_role("button", name="Search").first.click()
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
    links = page.locator("ul.search a[href^='chapters/']")
    (page.locator("ul.search a") if "平" in query else links).first.click()
    page.wait_for_url(re.compile("#"))
    tab.settle()
    target = page.locator("article :target")
    expect(target).to_contain_text(query.split()[0], ignore_case=True)
    assert 40 < target.bounding_box()["y"] < 200
    assert not tab.faults


@pytest.mark.sweep
def test_results_are_typeset_and_accessible(tab, site):
    search(tab, site, "variance")
    tab.settle()
    expect(tab.page.locator("ul.search mjx-container").first).to_be_visible()
    for mode in [("desktop", "light"), ("phone", "dark")]:
        tab.switch(*mode)
        for detect in [bad_tex, inaccessible, poor_contrast, wide_equations]:
            assert not detect(tab.page)
    assert not search(tab, site, "mathbb")


def test_no_hint_or_solution_is_quoted(tab, site):
    page = tab.open(f"{site}chapters/02_bayes_exercises.html")
    folded = each(page, "article details > p", "e.textContent", "!e.children.length")
    secrets = [text for text in folded if len(text) > 60]
    assert secrets
    page.goto(f"{site}search.html")
    quoted = page.evaluate("PASSAGES.map(passage => passage.text).join()")
    assert "Exercise 2.1" in page.evaluate("PASSAGES.map(passage => passage.title)")
    assert not [secret for secret in secrets if secret in quoted]


def test_a_query_stays_text_and_may_find_nothing(tab, site):
    for query in ["<b id=zzq>", "(((", "zzq"]:
        search(tab, site, query)
        expect(tab.page.locator("#zzq")).to_have_count(0)
    expect(tab.page.get_by_role("status")).to_contain_text("Nothing was found")
    assert not tab.faults


def test_search_works_without_a_server(tab, html):
    assert "#term-entropy" in search(tab, f"{html.as_uri()}/", "entropy")[0]
    expect(tab.page.locator("ul.search p").first).to_contain_text("entropy")
