"""Serve a folder on loopback, and read it in a tab that can reach nothing else."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from playwright.sync_api import expect

WIDTHS = {"desktop": 1440, "phone": 360, "paper": 700}
PATIENCE = 120_000  # milliseconds
expect.set_options(timeout=PATIENCE / 4)

# A few frames let the page answer a change; then cut short whatever is still fading in.
SETTLE = """async () => {
  await window.MathJax?.startup?.promise?.catch(() => {});
  await document.fonts.ready;
  for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  for (const animation of document.getAnimations())
    if (animation instanceof CSSTransition) animation.finish();
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def serving(folder):
    """The address of `folder`. As on GitHub Pages, it is not the server's root."""
    handler = partial(QuietHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


class Tab:
    """A page, with `faults` listing what has gone wrong in loading and running it."""

    def __init__(self, browser, **options):
        size = {"width": WIDTHS["desktop"], "height": 900}
        self.context = browser.new_context(viewport=size, **options)
        self.context.set_default_timeout(PATIENCE)
        self.page, self.faults = self.context.new_page(), []
        self.page.on("pageerror", self.note_error)
        self.page.on("response", self.note_response)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.context.close()

    def note_error(self, error):
        self.faults.append(f"JavaScript error: {error.message}")

    def note_response(self, response):
        if response.status >= 400 and not response.url.endswith("/favicon.ico"):
            self.faults.append(f"missing file: {response.url}")

    def refuse(self, route):
        self.faults.append(f"request to another host: {route.request.url}")
        route.abort()

    def open(self, url):
        host = re.escape(urlsplit(url).netloc)
        self.context.route(re.compile(f"^(?!http://{host}/)"), self.refuse)
        self.page.goto(url)
        return self.page

    def settle(self):
        self.page.evaluate(SETTLE)

    def unfold(self):
        self.page.evaluate(
            "document.querySelectorAll('main details').forEach(d => d.open = true)"
        )
        self.settle()

    def switch(self, device, scheme):
        self.page.set_viewport_size({"width": WIDTHS[device], "height": 900})
        self.page.emulate_media(
            color_scheme=scheme, media="print" if device == "paper" else "screen"
        )
        self.settle()
