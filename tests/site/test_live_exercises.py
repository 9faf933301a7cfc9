"""The exercises in the web page, worked as a student would work them."""

import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from _ext.live_exercises.data import implementation
from helpers.classroom.standalone import AWAIT_STORAGE
from helpers.exercises import Calculation, Choice, Implementation, check, given
from helpers.exercises.arithmetic import WrongForm, evaluate
from helpers.exercises.catalogue import catalogue, checked, of_chapter
from tests.exercises.test_arithmetic import READABLE, UNREADABLE
from tests.exercises.test_every_exercise import FENCE, parts, set_in
from tests.site.browsing import PATIENCE, Tab
from tests.site.build import PAGES, swept
from tests.site.detectors import inaccessible, poor_contrast, sideways_scrolling

EXERCISES = {set_in(Path(p)): f"{p}.html" for p in PAGES if p.endswith("_exercises")}
HOSTILE = '<img src=x onerror="window.broken = 1"></textarea></script>'

# Type each answer into the real form, and read each part's verdict off the page.
TYPE_ALL = """(form, answers) => answers.map(texts => {
  form.querySelectorAll('input').forEach((input, i) => input.value = texts[i]);
  form.dispatchEvent(new Event('submit', { cancelable: true }));
  return [...form.querySelectorAll('.status')].map(status =>
    [status.lastChild.data, status.nextElementSibling.textContent]);
})"""


def form_of(page, number):
    return page.locator(f'form[data-number="{number}"]')


def answer(page, number, *texts):
    form = form_of(page, number)
    for box, text in zip(form.get_by_role("textbox").all(), texts, strict=True):
        box.fill(text)
    page.keyboard.press("Enter")
    return form.get_by_role("status")


def run(page, number, code=None):
    form = form_of(page, number)
    if code is not None:
        form.get_by_role("textbox").fill(code)
    form.get_by_role("button", name="Run").click()
    expect(form.get_by_role("button", name="Stop")).to_be_hidden(timeout=PATIENCE)
    return form.get_by_role("status")


def as_on_the_page(verdict):
    def line(v):
        return [f"{v.status.capitalize()}.", v.remark.replace("`", "")]

    return [line(verdict), *(line(part) for _, part in verdict.parts)]


def typed(part, rng):
    """Numbers at and beside the ends of the intervals, in many spellings, and junk."""
    ends = [x for interval in part.intervals() for x in interval[:2] if abs(x) < 1e9]
    values = [*ends[:2], part.truth, *rng.choice(ends, 30)]
    values += list(part.truth * rng.normal(1, 0.03, 10))
    forms = ["{!r}", "{:.2g}", "{:.3g}", "{:.1%}", "{:,.4f}", "{:e}", "({!r}) * 4 / 4"]
    texts = [rng.choice(forms).format(float(x)) for x in values]
    texts += [
        repr(float(np.nextafter(x, side))) for x in ends[:2] for side in (-9e9, 9e9)
    ]
    junk = [
        "".join(rng.choice(list("0123456789.,+-*/^()%! e√x="), 5)) for _ in range(8)
    ]
    return rng.permutation([*texts, *junk, "", "..."]).tolist()


@pytest.mark.parametrize("chapter", swept(EXERCISES, "2"))
def test_the_page_and_check_agree(tab, site, chapter):
    page, rng, count = tab.open(site + EXERCISES[chapter]), np.random.default_rng(0), 0
    for number, exercise in of_chapter(chapter).items():
        form = form_of(page, number)
        if isinstance(exercise, Choice):
            for letter in exercise.key({}).options:
                form.locator(f"[value={letter}]").check()
                page.keyboard.press("Enter")
                (said,) = as_on_the_page(check(number, letter))
                expect(form.get_by_role("status")).to_contain_text(" ".join(said))
        for seed in [None, 1, 2, 3] * isinstance(exercise, Calculation):
            key = exercise.key(exercise.numbers(seed))
            answers = [*map(list, zip(*(typed(part, rng) for part in key.parts())))]
            answers += [  # one part is right, and another has a known mistake
                [repr((m.value, p.truth)[k != j]) for j, p in enumerate(key.parts())]
                for k, part in enumerate(key.parts())
                for m in part.mistakes
                if abs(m.value) < 1e9
            ]
            answers += [  # every part has the same known mistake
                [repr(m.value) for m in same]
                for same in zip(*(part.mistakes for part in key.parts()))
                if all(abs(m.value) < 1e9 for m in same)
            ]
            expected = [as_on_the_page(key.mark(texts)) for texts in answers]
            assert form.evaluate(TYPE_ALL, answers) == expected
            count += len(answers)
            form.get_by_role("button", name="New numbers").click()
    assert count > 200 and not tab.faults  # a project may have only one calculation


def test_both_read_arithmetic_alike(tab, site):
    rng = np.random.default_rng(1)
    pieces = [*"0123456789" * 2, *".,+-*/^()%! e√x=×−²½π", "ln", "sqrt", " in ", "bits"]
    pieces += [" to ", ":", "min(", "half ", "about "]
    texts = ["".join(rng.choice(pieces, rng.integers(1, 8))) for _ in range(6000)]
    texts += [*READABLE, *UNREADABLE]
    page = tab.open(site + EXERCISES["2"])
    values = page.evaluate("texts => texts.map(evaluateArithmetic)", texts)
    for text, value in zip(texts, values, strict=True):
        try:
            assert value == {"value": pytest.approx(evaluate(text))}, text
        except WrongForm as error:
            assert value == {"refusal": str(error)}, text
    assert 1000 < sum("refusal" in value for value in values) < 5000


@pytest.mark.parametrize("chapter", swept(EXERCISES, "2"))
def test_every_number_stands_in_its_sentence(tab, site, chapter):
    page = tab.open(site + EXERCISES[chapter])
    forms = page.locator("form.live:not([data-number*='/'])")
    expect(forms).to_have_count(len(checked(chapter)))
    assert not re.search(r"\b(check|given)\(", page.inner_text("article"))
    for number, exercise in of_chapter(chapter).items():
        if isinstance(exercise, Calculation):
            form_of(page, number).get_by_role("button", name="New numbers").click()
            section = page.locator(f"#exercise-{number.lower().replace('.', '-')}")
            text = " ".join(section.locator(".given").all_inner_texts())
            shown = re.findall(r"-?[\d.]+", text.replace(",", "").replace("−", "-"))
            numbers = np.hstack([np.ravel(v) for v in vars(given(number, 1)).values()])
            assert set(map(float, shown)) == set(numbers)
            prose = section.locator("p:visible, li:visible, table:visible")
            assert not re.search(r"[a-z]\.[a-z]", " ".join(prose.all_inner_texts()))


def test_work_survives_a_reload_and_shows_in_the_overview(tab, site):
    page = tab.open(site + EXERCISES["2"])
    expect(answer(page, "2.1", "75%")).to_contain_text("✓ Correct.")
    form_of(page, "2.1").get_by_role("button", name="New numbers").click()
    statement = page.locator("#exercise-2-1 .given").all_inner_texts()
    expect(answer(page, "2.1", "3/4")).to_contain_text("Wrong.")
    expect(answer(page, "2.2", HOSTILE)).to_contain_text("Wrong form.")
    form_of(page, "2.4").get_by_role("textbox").fill(HOSTILE)
    form_of(page, "2.9").locator("[value=d]").check()
    page.keyboard.press("Enter")

    page.reload()
    assert page.locator("#exercise-2-1 .given").all_inner_texts() == statement
    expect(form_of(page, "2.1").get_by_role("status")).to_contain_text("Wrong.")
    for number, text in [("2.1", "3/4"), ("2.2", HOSTILE), ("2.4", HOSTILE)]:
        expect(form_of(page, number).get_by_role("textbox")).to_have_value(text)
    expect(form_of(page, "2.9").locator("[value=d]")).to_be_checked()
    form_of(page, "2.1").get_by_role("button", name="The book's numbers").click()
    expect(form_of(page, "2.1").get_by_role("textbox")).to_have_value("75%")
    assert not page.evaluate("window.broken")

    page.get_by_role("link", name="one page lists").click()
    total = page.locator("#everything")
    expect(total).to_have_text(f"In all, 2 of {len(checked())} solved.")
    for number, word in [("2.1", "✓ solved"), ("2.2", "… tried"), ("2.3", "not tried")]:
        expect(page.locator(f'li[data-number="{number}"]')).to_contain_text(word)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget").click()
    expect(total).to_contain_text("In all, 0 of")
    assert not tab.faults


def test_work_stored_in_format_1_keeps_its_meaning(tab, site):
    page = tab.open(site + EXERCISES["2"])
    stored = {"2.9": "d", "2.11": "c", "2.1": ["75%"]}  # all were right
    for number, kept in stored.items():
        record = {"answer": kept, "checked": True, "solved": True, "tried": True}
        keep = "([key, record]) => localStorage.setItem(key, JSON.stringify(record))"
        page.evaluate(keep, [f"bayes-to-bits:{number}", record])
    for _ in range(2):  # checking again stores format 2, which must not be moved twice
        page.reload()
        for number in stored:
            form = form_of(page, number)
            expect(form.get_by_role("status")).to_contain_text("Correct.")
            form.get_by_role("button", name="Check").click()


def test_a_second_tab_does_not_overwrite_the_first(tab, site):
    page, other = tab.open(site + EXERCISES["2"]), tab.context.new_page()
    other.goto(site + EXERCISES["2"])
    form_of(page, "2.4").get_by_role("textbox").fill("my work")
    expect(form_of(other, "2.4").get_by_role("textbox")).to_have_value("my work")


def test_without_storage_the_page_works_and_says_so(tab, site):
    refuse = (
        "Object.defineProperty(window, 'localStorage', {value: {getItem: () => null}})"
    )
    tab.page.add_init_script(refuse)
    page = tab.open(site + EXERCISES["2"])
    expect(answer(page, "2.1", "0.75")).to_contain_text("Correct.")
    expect(form_of(page, "2.1")).to_contain_text("not keeping your work")
    expect(page.locator(".tally")).to_contain_text("1 of")


def test_from_a_file_numbers_are_checked_and_python_is_explained(browser, html):
    with Tab(browser) as tab:
        tab.page.goto((html / EXERCISES["2"]).as_uri())
        expect(answer(tab.page, "2.1", "0.8")).to_contain_text("likelihood")
        expect(run(tab.page, "2.4", "pass")).to_contain_text("make serve")
        assert not tab.faults


def test_no_script_of_a_page_runs_before_its_storage_is_ready(html):
    for name in PAGES:
        page = (html / f"{name}.html").read_text("utf-8")
        assert page.split("<script")[1].startswith(f">{AWAIT_STORAGE}"), name


def test_when_python_is_missing_the_page_says_how_to_get_it(tab, site):
    page = tab.open(site + EXERCISES["2"])
    tab.context.route("**/exercises/python/*", lambda route: route.fulfill(status=404))
    verdict = run(page, "2.4", "pass")
    expect(verdict).to_contain_text("install npm")
    verdict.get_by_role("link").click()
    expect(page.locator("article")).to_contain_text("At home")


def test_by_keyboard_alone(tab, site):
    page = tab.open(site + EXERCISES["7"])
    form_of(page, "7.1").get_by_label("mean").focus()
    page.keyboard.type("0.272")
    page.keyboard.press("Tab")
    page.keyboard.type("0.245\n")
    parts = form_of(page, "7.1").get_by_role("listitem")
    expect(parts).to_contain_text(["mean: ✓ Correct.", "✗ Wrong. That is the variance"])

    editor = page.get_by_label("Your code for exercise 7.4")
    button = form_of(page, "7.4").get_by_role("button", name="Run")
    editor.focus()
    page.keyboard.press("Tab")  # on the way past, nothing is changed
    expect(button).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Control+A")
    page.keyboard.type("def f():\nif a:\nb\n")
    for key in ["Backspace", "Backspace", "Tab", "c", "ArrowLeft", "Escape", "Tab"]:
        page.keyboard.press(key)
    expect(editor).to_have_value("def f():\n    if a:\n        b\n    c")
    expect(button).to_be_focused()


@pytest.mark.sweep
def test_a_page_with_work_in_it_is_accessible(tab, site):
    page = tab.open(site + EXERCISES["7"])
    expect(answer(page, "7.1", "0.272", "0.245")).to_contain_text("Wrong.")
    page.get_by_label("Your code for exercise 7.4").fill("def f():\n    if a:")
    form_of(page, "7.4").get_by_role("button", name="Run").focus()
    for mode in [("desktop", "light"), ("phone", "dark")]:
        tab.switch(*mode)
        assert inaccessible(page) + poor_contrast(page) + sideways_scrolling(page) == []


def test_functions_run_in_the_page(tab, site, with_python):
    asked = []
    tab.context.on("request", lambda request: asked.append(request.url))
    page = tab.open(site + EXERCISES["9"])
    answer(page, "9.2", "763 bits")
    assert not [url for url in asked if "/python/" in url or "worker" in url]

    start = "def divergence(p, q):\n    "
    solution = FENCE.findall(parts("9")["9.4"]["solution"])[0]
    for code, words in [
        (start + "return ...", "Not attempted."),
        (start + f"print({HOSTILE!r})", f"returned nothing.*{re.escape(HOSTILE)}"),
        (start + "return p[9]", r"IndexError at line 2, return p\[9\].*p = \[0.5"),
        (start + "return (", "cannot read line 2"),
        (start + "return divergence(p, q)", "RecursionError"),
        (start + "return input()", "cannot be used"),
        (start + "return np.sum(p * np.log2(p / q))", "NaN.*you returned: nan"),
        ("np.log2 = 1", "Keep the name"),  # which must not spoil the runs to come
        ("from scipy import special", "no scipy here"),
        ("def kl(p, q): ...", "Keep the name divergence"),
        (solution, "Correct."),
    ]:
        expect(run(page, "9.4", code)).to_contain_text(re.compile(words, re.DOTALL))
    assert not page.evaluate("window.broken")

    form = form_of(page, "9.4")
    form.get_by_role("textbox").fill(start + "while True: print(1)")
    page.keyboard.press("Control+Enter")
    expect(form.get_by_role("status")).to_contain_text("Running")
    expect(answer(page, "9.3", "0.25")).to_contain_text("Correct.")  # the page is alive
    expect(form.get_by_role("status")).to_contain_text("loop that never ends")
    expect(run(page, "9.4", solution)).to_contain_text("Correct.")
    page.reload()
    expect(form.get_by_role("status")).to_contain_text("Correct.")
    assert not tab.faults


@pytest.mark.sweep
def test_every_printed_function_passes_in_the_page(tab, site, with_python):
    page = tab.open(site + EXERCISES["9"])
    for number, exercise in catalogue().items():
        if isinstance(exercise, Implementation):
            cells = parts(number.split(".")[0])[number]
            code = FENCE.findall(cells["solution"])[0].partition("\n\n\nrng")[0]
            request = implementation(exercise, re.findall(r"\w+", cells["check"])[-1])
            outcome = page.evaluate(
                "r => pagePython.run(r)", request | {"boxes": [[number, code]]}
            )
            assert outcome["verdict"]["status"] == "correct", number
    assert not tab.faults
