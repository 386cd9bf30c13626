import os

import pytest
from playwright.sync_api import expect

from benchmarks.serving import chromium, find_chromium, serve
from pages.kit.text import LANGUAGES, Text

PROJECTOR, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
expect.set_options(timeout=45_000)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        reason = "Browser tests need Chromium: install it, or set CHROMIUM to a browser's path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def server(browser):
    with serve() as started:
        yield started


@pytest.fixture
def visit(browser, server):
    """Open a link as a new visitor: `visit("kfold?k=3", phone=True, locale="vi")`.

    The test fails on a JavaScript error, a fault message or a request to another host.
    """
    pages, problems = [], []

    def open_link(link, phone=False, site=server.url, **context):
        viewport = PHONE if phone else PROJECTOR
        page = browser.new_context(viewport=viewport, **context).new_page()
        page.set_default_timeout(45_000)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda m: "BidiComponent" in m.text and problems.append(m.text))
        local = ("http://127.0.0.1:", "blob:", "data:", "file:")
        page.on("request", lambda r: r.url.startswith(local) or problems.append(r.url))
        pages.append(page)
        page.goto(f"{site}/{link}")
        page.wait_for_selector("h1")
        return page

    yield open_link
    for page in pages:
        problems += page.get_by_test_id("stAlertContentError").all_inner_texts()
        for lang in LANGUAGES:
            problems += page.get_by_text(Text(lang)("ui.fault")).all_inner_texts()
        page.context.close()
    assert not problems
