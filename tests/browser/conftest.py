"""A real Chromium against a live server. `page.goto("/rules/")` takes the site's own paths.

`page` runs a test on a phone, and in CI on a desktop too. Parametrize `size` or `scheme` to
choose others:

    @pytest.mark.parametrize("scheme", ["light", "dark"])
"""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

SIZES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
QUIET = ["--disable-quic", "--disable-gpu", "--disable-software-rasterizer"]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("needs Chromium or Chrome on PATH")
    # Playwright runs an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(params=["phone", pytest.param("desktop", marks=pytest.mark.sweep)])
def size(request):
    return request.param


@pytest.fixture
def scheme():
    return "light"


@pytest.fixture
def errors():
    """What has gone wrong in the test's pages."""
    return []


@pytest.fixture
def open_page(browser, live_server, transactional_db, errors):
    """Open a page as a new visitor. A script error or a breach of the content security policy
    on any such page fails the test.
    """
    contexts = []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(size="desktop", scheme="light", **options):
        context = browser.new_context(
            base_url=live_server.url, color_scheme=scheme, **SIZES[size] | options
        )
        context.set_default_timeout(15_000)
        context.on("weberror", lambda event: errors.append(event.error))
        context.on("console", note_breach)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(open_page, size, scheme):
    return open_page(size, scheme)
