"""The first teacher's buttons, on a real server that must move and restart to obey them."""

import pytest
from playwright.sync_api import expect

from divozviri_site import data_folder
from tests.support.browsing import LAPTOP, axe_violations
from tests.support.schooling import enrol
from tests.support.servers import is_listening, wait_until

# Another of this computer's own addresses stands in for the class network.
ELSEWHERE = "127.0.0.2"


def open_laptop_page(open_device, server):
    school = enrol(server, 1)
    page = open_device(server.url, LAPTOP)
    sign_in(page, *school["teacher"])
    page.get_by_role("link", name="Network and backups").first.click()
    return page, school


def sign_in(page, username, password):
    page.goto("/teacher/sign-in/")
    page.fill("[name=username]", username)
    page.fill("[name=password]", password)
    page.press("[name=password]", "Enter")
    page.wait_for_url(lambda url: "sign-in" not in url)


@pytest.mark.both_databases
def test_the_buttons_open_and_close_the_class_network(server, open_device):
    page, _school = open_laptop_page(open_device, server)
    page.get_by_role("button", name="Open the class network").click()
    wait_until(lambda: is_listening(server.port, ELSEWHERE), "the network is open")
    page.get_by_role("button", name="Close the class network").click()
    wait_until(lambda: not is_listening(server.port, ELSEWHERE), "the network is closed")
    wait_until(lambda: is_listening(server.port), "the laptop itself is served again")
    page.reload()
    expect(page.get_by_role("button", name="Open the class network")).to_be_visible()


def test_a_school_moves_to_a_new_laptop_with_no_terminal(server, new_server, open_device):
    old_page, school = open_laptop_page(open_device, server)
    with old_page.expect_download() as download:
        old_page.get_by_role("button", name="Download a backup").click()

    new = new_server(migrated=True).start()
    page, _school = open_laptop_page(open_device, new)
    page.set_input_files("[name=file]", download.value.path())
    page.get_by_role("button", name="Look at the backup").click()
    expect(page.get_by_text("This backup was made on")).to_be_visible()
    assert axe_violations(page) == []
    page.get_by_role("button", name="Restore the backup").click()
    expect(page.get_by_role("heading", name="The backup is restored")).to_be_visible()
    assert data_folder.secret_key(new.data_dir) == data_folder.secret_key(server.data_dir)

    wait_until(lambda: "starts again" in new.output and is_listening(new.port), "it is back")
    assert page.reload().ok
    sign_in(page, *school["teacher"])
    assert page.goto(f"/family/{school['pupils'][0]['parent']}/").ok
