"""Joining a real server, whose letters go through a real SMTP server."""

from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from lessons.accounts.models import Role
from tests.support import joining
from tests.support.browsing import (
    PHONE,
    SCREENSHOTS,
    TABLET,
    axe_violations,
    overflow,
    share_session,
    small_targets,
)
from tests.support.cast import make_classroom, make_teacher
from tests.support.joining import OLHA, link_from
from tests.support.made_up import PASSWORD
from tests.support.mail import Mailbox, environment_for
from tests.support.schooling import shell

NEWER = "a newer password"
A_DAY_PASSES = """
from datetime import timedelta
from django.utils import timezone
Link.objects.update(created_at=timezone.now() - timedelta(days=1))
"""


def ask_for_a_letter(page, email):
    page.get_by_label("Email address").fill(email)
    page.get_by_role("button", name="Send me the link").click()
    expect(page.get_by_role("heading", name="Check your mail")).to_be_visible()


def choose_password(page, password, button):
    page.fill("[name=password]", password)
    page.fill("[name=again]", password)
    page.get_by_role("button", name=button).click()
    page.wait_for_url("**/classes/")


def is_dead(page, link):
    return page.goto(link).status == 404 and "This link does not work" in page.inner_text("h1")


def test_a_teacher_signs_up_confirms_recovers_a_password_and_leaves(new_server, open_device):
    with Mailbox() as mailbox:
        server = new_server(migrated=True)
        server.env |= environment_for(server, mailbox.port)
        laptop, phone = open_device(server.start().url, TABLET), open_device(server.url)
        laptop.goto("/teacher/sign-in/")
        laptop.get_by_role("link", name="I teach a class").click()
        ask_for_a_letter(laptop, OLHA)
        sign_up = mailbox.last_link()
        laptop.goto(sign_up)
        laptop.get_by_label("Your name").fill("Ольга Мороз")
        laptop.get_by_label("Login").fill("olha")
        choose_password(laptop, PASSWORD, "Make the account")
        assert is_dead(phone, sign_up)

        phone.get_by_role("link", name="Ask for a new link").click()
        phone.get_by_label("We are a family at home").check()
        ask_for_a_letter(phone, "ivan@school.example")
        assert not is_dead(phone, mailbox.last_link())
        shell(server, A_DAY_PASSES)
        assert is_dead(phone, mailbox.last_link())

        phone.get_by_role("link", name="Sign in").click()
        phone.get_by_role("link", name="Forgot your password?").click()
        ask_for_a_letter(phone, OLHA)
        phone.goto(mailbox.last_link())
        choose_password(phone, NEWER, "Save")
        assert is_dead(laptop, mailbox.last_link())
    assert [letter["To"] for letter in mailbox.letters] == [OLHA, "ivan@school.example", OLHA]

    laptop.goto("/account/")
    laptop.get_by_label("Login or email address").fill(OLHA)
    laptop.get_by_label("Password").fill(NEWER)
    laptop.get_by_role("button", name="Sign in").click()
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Download all my data").click()
    assert ZipFile(download.value.path()).namelist() == ["My account.xlsx"]
    laptop.goto("/account/")
    laptop.get_by_role("link", name="Erase my account").click()
    laptop.get_by_label("Your password").fill(NEWER)
    laptop.get_by_role("button", name="Erase for good").click()
    expect(laptop.get_by_role("heading", name="Erased for good.")).to_be_visible()
    assert is_dead(phone, sign_up)
    assert phone.goto(server.setup_url).status == 200
    assert OLHA not in server.output


@pytest.mark.parametrize("language", ["uk", pytest.param("en", marks=pytest.mark.long)])
def test_every_page_of_joining_passes_axe_and_fits_a_phone(
    device, client, teacher, pupil, stranger, settings, language
):
    settings.PUBLIC_URL, settings.HAS_MAIL, settings.SIGN_UP = joining.PUBLIC_URL, True, True
    long = f"{'olha' * 12}@school.example"
    olha, page = make_teacher("olha", email=long), device(language=language)
    make_classroom(olha, "4-В").pupils.create(given_name="Іван")
    pupil.classroom.teachers.add(olha)
    client.force_login(olha)
    faults = {}

    def look_at(*addresses):
        for address in addresses:
            page.goto(address)
            name = f"{len(faults) // 3:02}{urlsplit(page.url).path.replace('/', '-')[:22]}"
            for width, height in (TABLET, PHONE):
                page.set_viewport_size({"width": width, "height": height})
                faults[name, width] = overflow(page)[0] > 0 or small_targets(page)
                if SCREENSHOTS:
                    path = f"{SCREENSHOTS}/joining-{language}-{width}-{name}.png"
                    page.screenshot(path=path, full_page=True)
            faults[name, "axe"] = axe_violations(page)

    look_at("/teacher/sign-in/", "/sign-up/?for=family", "/letter-sent/", "/recover/")
    look_at(link_from("sign_up"), link_from("recover", long), "/sign-up/used/")
    share_session(page, client)
    look_at("/account/", "/account/email/", link_from("change_email", client=client))
    look_at("/account/email/remove/", "/account/erase/")
    olha.role = Role.HEAD
    olha.save()
    look_at("/account/erase/")
    assert {where: found for where, found in faults.items() if found} == {}
