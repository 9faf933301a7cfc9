"""The built site hands a reader what a notebook needs."""

from zipfile import ZipFile

from tests.book_links import NOTEBOOKS


def test_both_downloads_arrive(site, tab):
    page, names = tab.open(f"{site}pages/running.html"), []
    for link in page.locator("article a[download]").all():
        with page.expect_download() as download:
            link.click()
        with ZipFile(download.value.path()) as archive:
            names += archive.namelist()
    assert {"from-bayes-to-bits/start.ipynb", "helpers/__init__.py"} <= set(names)


def test_the_download_button_gives_the_note_that_the_page_leaves_out(site, tab):
    page = tab.open(f"{site}chapters/{NOTEBOOKS[0].stem}.html")
    assert "%pip" not in page.content()
    address = page.locator(".btn-download-source-button").evaluate("a => a.href")
    assert "%pip install bayes_to_bits-" in page.request.get(address).text()
