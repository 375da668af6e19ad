"""Real JupyterLab and Voilà servers, and Chromium to use them."""

import itertools

import pytest
from driving import LAPTOP, STOCK_VOILA_ASKS, Notebooks, launch_chromium
from playwright.sync_api import sync_playwright

# An `attachment:` is a picture inside a notebook.
HERE = ("http://127.0.0.1:", "http://localhost:", "data:", "blob:", "attachment:")


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def notebooks(tmp_path_factory):
    servers = Notebooks(tmp_path_factory.mktemp("notebooks"))
    yield servers
    servers.stop()


@pytest.fixture
def new_page(chromium):
    """Opens pages. The test fails if one of them asks anything of another computer."""
    contexts, outside = [], []

    def note(request):
        if STOCK_VOILA_ASKS.match(request.url) and "/render/test" in request.frame.url:
            return
        if not request.url.startswith(HERE):
            outside.append(request.url)

    def open_page(size=LAPTOP, **options):
        contexts.append(chromium.new_context(viewport=size, **options))
        contexts[-1].on("request", note)
        contexts[-1].set_default_timeout(60_000)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert outside == []


_numbers = itertools.count()


@pytest.fixture
def show(notebooks, new_page):
    """`show("lab" or "voila", *cells)` runs the cells and returns the page, with widgets drawn."""

    def run(host, *cells, size=LAPTOP, dark=False, **options):
        page = new_page(size, **options)
        notebooks.show(page, host, f"test{next(_numbers)}", cells, dark=dark)
        return page

    yield run
    notebooks.stop_kernels()
