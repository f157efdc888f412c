"""The system’s Chromium. Every page is watched for script errors and for what the CSP blocks."""

import os
import sys

import pytest
from django.test.testcases import LiveServerThread
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import PHONE, find_chromium, launch
from tests.support.servers import COMMAND

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)

# One of each card, in an order that gives every pupil several calls and no game a long stall.
DEALING_HALF_A_DECK = """
from random import Random
from games import catalogue, decks
def halved(piles, _rng):
    return decks.shuffled([tuple(dict.fromkeys(pile)) for pile in piles], Random(70))
catalogue.shuffled = halved
from divozviri_site.cli import main
main()
"""


@pytest.fixture(params=["half a deck", pytest.param("a whole deck", marks=pytest.mark.long)])
def dealing_command(request):
    """The `divozviri` command, for a server on which games are tapped through to the end."""
    is_short = request.param == "half a deck"
    return [sys.executable, "-c", DEALING_HALF_A_DECK] if is_short else COMMAND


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
