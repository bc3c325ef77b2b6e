"""Serves the built book on this machine, and opens it in Chromium."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

SITE = Path(__file__).parents[2] / "_build" / "html"

expect.set_options(timeout=60_000)  # a busy machine is no failure


class SilentRequestHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address():
    assert SITE.is_dir(), "run `make book` first"
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SilentRequestHandler, directory=SITE)
    ) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    """The Chromium on PATH, or else the one that `playwright install chromium` brings."""
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("google-chrome")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, address):
    """Opens a page. The test fails on a script error, a missing file or an outside request."""
    errors, contexts = [], []

    def block_request(route):
        errors.append(f"outside request: {route.request.url}")
        route.abort()

    def visit(name, width=1280, query="", **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        contexts[-1].route(lambda url: not url.startswith(address), block_request)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(f"script error: {error}"))
        page.on("response", lambda r: r.status < 400 or errors.append(f"{r.status}: {r.url}"))
        page.goto(f"{address}{name}.html{query}")
        if options.get("java_script_enabled", True):  # typesetting moves what is below it
            expect(page.locator(".math:not(:has(mjx-container))")).to_have_count(0)
            page.evaluate("document.fonts.ready")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
