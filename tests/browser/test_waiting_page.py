"""A reload while a real server is stopped, silent, or down behind its proxy."""

import os
import signal
import sqlite3
import sys
import time
from contextlib import closing

import pytest
from django.db import OperationalError
from playwright.sync_api import expect

from divozviri_site import views
from divozviri_site.data_folder import DATABASE
from tests.support.browsing import SCREENSHOTS, axe_violations, launch, overflow, small_targets
from tests.support.nginx import PROGRAM, nginx
from tests.support.phones import link_on, wait_for_the_worker
from tests.support.servers import free_port, wait_until

NEXT_RELEASE = """
from divozviri_site import bundles
worker = bundles.worker
bundles.worker = lambda language: worker(language).replace("Wait a little", "Wait a bit")
from divozviri_site.cli import main
main()
"""


@pytest.fixture
def server(new_server):
    """Not yet started."""
    made = new_server(migrated=True, sqlite=True)
    made.link = link_on(made)
    return made


def stored(server):
    with closing(sqlite3.connect(server.data_dir / DATABASE)) as database:
        return database.execute("SELECT typed_value, milliseconds FROM answers_answer").fetchall()


def begin_to_practise(page, server):
    page.goto(server.link)
    page.click("[name=child]")
    page.wait_for_url("**/home/")
    page.press("[name=kind][value=practice] ~ button", "Enter")
    page.wait_for_url("**/sitting/*/")


def test_digits_and_then_a_sent_answer_outlast_a_stopped_server(open_device, server):
    page = open_device(server.start().url, language="uk")
    begin_to_practise(page, server)
    wait_for_the_worker(page, "uk")
    page.click("[data-key='4']")
    server.kill()
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Немає зв’язку")
    assert "Мар’яна" not in page.content()
    assert (axe_violations(page), overflow(page), small_targets(page)) == ([], (0, 0), [])
    if SCREENSHOTS:
        page.screenshot(path=f"{SCREENSHOTS}/waiting.png")
    server.start()
    expect(page.locator("#typed")).to_have_value("4")

    server.kill()
    page.click("#go")
    expect(page.locator("#offline")).to_be_visible()
    page.reload()
    expect(page.locator("#waiting")).to_be_visible()
    server.start()
    page.wait_for_function("() => localStorage.answers === '{}'")
    assert stored(server) == [("4", None)]
    assert page.evaluate("caches.keys()") == []


def test_a_server_that_says_nothing_is_waited_for_on_our_page(open_device, server):
    page = open_device(server.start().url)
    begin_to_practise(page, server)
    wait_for_the_worker(page)
    os.killpg(server.process.pid, signal.SIGSTOP)
    try:
        page.reload()
        expect(page.locator("#waiting")).to_be_visible()
    finally:
        os.killpg(server.process.pid, signal.SIGCONT)
    expect(page.locator("#typed")).to_be_visible()


def test_the_proxys_502_is_our_page_and_an_upgrade_renews_it(browser, server, tmp_path):
    if not PROGRAM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs nginx.")
    port = free_port()
    server.env["DIVOZVIRI_PUBLIC_URL"] = address = f"https://127.0.0.1:{port}"
    with (
        nginx(tmp_path, port, [server.start()]),
        launch(browser.browser_type, "--ignore-certificate-errors") as own_browser,
    ):
        page = own_browser.new_page(base_url=address, locale="en")
        begin_to_practise(page, server)
        wait_for_the_worker(page)
        now = "navigator.serviceWorker.ready.then(({ active }) => active.scriptURL)"
        old = page.evaluate(now)
        server.kill()
        page.reload()
        expect(page.locator("#waiting")).to_contain_text("Wait a little")

        server.command = [sys.executable, "-c", NEXT_RELEASE]
        server.start()
        expect(page.locator("#typed")).to_be_visible(timeout=20_000)
        wait_until(lambda: page.evaluate(now) != old, "the new worker has taken over", 20)
        server.kill()
        page.reload()
        expect(page.locator("#waiting")).to_contain_text("Wait a bit")


def test_on_plain_http_there_is_no_worker_and_no_error_and_the_answer_survives(browser, server):
    address = f"http://laptop.lan:{server.start().port}"
    with launch(browser.browser_type, "--host-resolver-rules=MAP laptop.lan 127.0.0.1") as own:
        page, faults = own.new_page(base_url=address, locale="en"), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        begin_to_practise(page, server)
        assert (page.evaluate("isSecureContext"), faults) == (False, [])
        sitting = page.url
        server.kill()
        page.keyboard.type("4\n")
        expect(page.locator("#offline")).to_be_visible()
        with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
            page.reload()
        server.start()
        page.goto(sitting)
        page.wait_for_function("() => localStorage.answers === '{}'")
    assert stored(server) == [("4", None)]


def test_the_sites_own_503_is_shown_since_it_names_the_cause(page, monkeypatch):
    def refuse(*_arguments):
        raise OperationalError

    page.goto("/privacy/")
    wait_for_the_worker(page)
    monkeypatch.setattr(views, "render", refuse)
    assert page.reload().from_service_worker
    expect(page.get_by_role("heading")).to_contain_text("The site is resting")


@pytest.mark.long
def test_a_slow_page_of_a_site_that_answers_is_waited_for(page, monkeypatch):
    render = views.render
    page.goto("/privacy/")
    wait_for_the_worker(page)
    monkeypatch.setattr(views, "render", lambda *each: time.sleep(12) or render(*each))
    assert page.reload().status == 200
