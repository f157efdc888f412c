"""The system’s Chromium. Every page is watched for script errors and for what the CSP blocks."""

import os

import pytest
from django.test.testcases import LiveServerThread
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import PHONE, find_chromium, launch

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(
            "Browser tests need Chromium on PATH (Debian: apt install chromium-headless-shell)."
        )
    # Playwright keeps an event loop in this thread, though the ORM is never called from it.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)


@pytest.fixture
def open_device(browser):
    """Open a page in a browser context of its own, with its own cookies and cache."""
    opened, faults = [], []

    def watch(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_device(base_url, size=PHONE, language="en", own_browser=False, **options):
        viewport = {"width": size[0], "height": size[1]}
        options = {"reduced_motion": "reduce", **options}
        host = launch(browser.browser_type) if own_browser else browser
        context = host.new_context(base_url=base_url, viewport=viewport, locale=language, **options)
        context.set_default_timeout(PATIENCE_MS)
        opened.append(host if own_browser else context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", watch)
        return page

    yield open_device
    for each in opened:
        each.close()
    assert faults == []


@pytest.fixture(scope="session")
def site_url(django_db_setup):
    """pytest-django's own server would answer for the static files before WhiteNoise could."""
    server = LiveServerThread("127.0.0.1", static_handler=lambda application: application)
    server.daemon = True
    server.start()
    server.is_ready.wait()
    yield f"http://127.0.0.1:{server.port}"
    server.terminate()


@pytest.fixture
def device(site_url, transactional_db, open_device):
    """Like ``open_device``, on the test's own database."""
    return lambda *args, **options: open_device(site_url, *args, **options)


@pytest.fixture
def page(device):
    return device()
