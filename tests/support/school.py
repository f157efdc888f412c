"""Setting up a class on a real server, through the teacher's pages alone."""

import re
from typing import NamedTuple

from tests.support.browsing import tap_pictures
from tests.support.made_up import PASSWORD


class LoginCard(NamedTuple):
    code: str
    given_name: str
    pictures: list[str]
    # The teacher's page of this pupil.
    url: str


def open_a_class(page, setup_url, names):
    """Returns the address of the class's list of pupils."""
    page.goto(setup_url)
    for field, value in {"name": "Teacher", "username": "teacher", "password": PASSWORD}.items():
        page.fill(f"[name={field}]", value)
    page.fill("[name=again]", PASSWORD)
    page.get_by_role("button", name="Make the account").click()
    page.fill("[name=name]", "2-А")
    page.get_by_role("button", name="Next: add pupils").click()
    page.get_by_label("Paste or type the names").fill(names)
    page.get_by_role("button", name="Next: check the names").click()
    page.get_by_role("button", name="Add the ticked pupils").first.click()
    page.wait_for_url("**/pupils/")
    return page.url


def assign(page, pupils_url, league, to=None):
    page.goto(pupils_url.replace("pupils/", "assignments/new/"))
    if to:
        page.select_option("[name=who]", label=to)
    page.check(f"[name=league][value={league}]")
    page.get_by_role("button", name="Assign", exact=True).click()
    page.wait_for_url("**/assignments/")


def open_horde_and_the_serpents(page, pupils_url):
    page.goto(pupils_url.replace("pupils/", "settings/"))
    page.get_by_label("Open Horde now").check()
    page.get_by_label("Open the serpents now").check()
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("Saved.").wait_for()


def login_card(page, pupils_url, given_name):
    page.goto(pupils_url.replace("pupils/", "code/"))
    code = re.search(r"\d{4} \d{4}", page.inner_text("main"))[0]
    page.goto(pupils_url)
    page.get_by_role("link", name=given_name).click()
    page.wait_for_selector(".password")
    pictures = [each.strip() for each in page.locator(".password li").all_inner_texts()]
    return LoginCard(code, given_name, pictures, page.url)


def sign_in_with(page, card):
    page.goto("/")
    page.fill("#code", card.code)
    page.press("#code", "Enter")
    page.get_by_role("link", name=card.given_name).click()
    page.wait_for_selector("[data-pad]")
    tap_pictures(page, card.pictures)
    page.wait_for_url("**/home/")


def figure_of(first_tries):
    """As a report words it, with a half rounded up."""
    percent = (200 * sum(first_tries) + len(first_tries)) // (2 * len(first_tries))
    return re.compile(rf"(?<!\d){percent}%\s+of {len(first_tries)} answers?")
