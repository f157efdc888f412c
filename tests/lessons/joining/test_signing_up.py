from datetime import timedelta

import pytest
from django.core import mail
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db.models import F
from django.test import Client
from django.urls import reverse

from lessons.accounts.models import Role, Teacher
from lessons.accounts.teachers import register, setup_path
from lessons.accounts.throttle import FREE_TRIES
from lessons.joining import links
from lessons.joining.models import Letter, Link
from tests.support.joining import ACCOUNT, OLHA, ask, can_sign_in, is_signed_in, link_from
from tests.support.made_up import PASSWORD

pytestmark = pytest.mark.usefixtures("_with_mail")


def test_a_teacher_becomes_the_head_of_a_school_of_their_own(client, teacher):
    response = client.post(link_from("sign_up", " Olha@School.EXAMPLE "), ACCOUNT)
    assert response.url == reverse("classrooms:list")
    assert is_signed_in(client)
    olha = Teacher.objects.get(email=OLHA)
    assert (olha.role, list(olha.school.teachers.all())) == (Role.HEAD, [olha])


def test_a_parent_has_no_school(client):
    link = link_from("sign_up", role="parent")
    assert client.get(link).context["form"]["role"].value() == "parent"
    client.post(link, ACCOUNT | {"role": "parent"})
    assert Teacher.objects.values_list("role", "school").get() == (Role.PARENT, None)


def test_an_unconfirmed_sign_up_makes_no_account_and_blocks_nobody(client):
    strangers = link_from("sign_up", network=2, username="olha", password="a stranger's choice")
    assert not Teacher.objects.exists()
    client.post(link_from("sign_up"), ACCOUNT)
    assert can_sign_in(OLHA)
    assert not can_sign_in(OLHA, "a stranger's choice")
    assert Client().get(strangers).status_code == 404


def test_a_link_survives_being_opened_and_dies_when_used(client):
    link = link_from("sign_up")
    assert [Client().get(link).status_code, Client().head(link).status_code] == [200, 200]
    client.post(link, ACCOUNT)
    Teacher.objects.update(email="")
    assert Client().post(link, ACCOUNT | {"username": "second"}).status_code == 404
    assert Teacher.objects.count() == 1


def test_of_two_who_use_a_link_at_once_one_gets_the_account():
    link_from("sign_up")
    link = Link.objects.get()
    links.sign_up(link, "Ольга", "olha", PASSWORD, Role.HEAD)
    with pytest.raises(ValidationError, match="used already"):
        links.sign_up(link, "Ольга", "second", PASSWORD, Role.HEAD)


def test_a_link_expires_after_a_day_and_tidying_forgets_the_address(client, teacher, monkeypatch):
    monkeypatch.setattr("divozviri_site.backups.automatic.keep_daily", lambda: None)
    link = link_from("sign_up")
    Link.objects.update(created_at=F("created_at") - timedelta(hours=23))
    Letter.objects.update(asked_at=F("asked_at") - timedelta(hours=23))
    call_command("tidy")
    assert client.get(link).status_code == 200
    Link.objects.update(created_at=F("created_at") - timedelta(hours=1))
    assert client.post(link, ACCOUNT).status_code == 404
    call_command("tidy")
    assert (Link.objects.count(), Letter.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"username": "Teacher"}, "This login is taken"),
        ({"username": "ivan@school.example"}, "cannot have the sign @"),
        ({"again": "another"}, "passwords differ"),
        ({"role": "teacher"}, "Select a valid choice"),
    ],
)
def test_a_refused_form_keeps_the_name_and_the_link(client, teacher, change, cause):
    link = link_from("sign_up")
    page = client.post(link, ACCOUNT | change).text
    assert (cause in page, 'value="Ольга"' in page) == (True, True)
    assert client.post(link, ACCOUNT).status_code == 302


def test_only_the_letter_tells_that_an_address_has_an_account(olha):
    assert link_from("sign_up") == reverse("accounts:sign_in")
    assert "already have an account" in mail.outbox[0].subject
    assert not Link.objects.exists()


def test_whoever_signs_up_is_never_first_and_leaves_the_set_up_link_alive(client):
    operators = setup_path()
    client.post(link_from("sign_up"), ACCOUNT)
    assert setup_path() == operators
    with pytest.raises(ValidationError, match="login is taken"):
        register("Operator", "olha", PASSWORD, is_first=True)
    Client().post(operators, ACCOUNT | {"username": "operator"})
    assert Teacher.objects.get(is_first=True).username == "operator"


@pytest.mark.parametrize(
    "email",
    [
        "olha",
        "olha@localhost",
        "olha@[127.0.0.1]",
        "olha@127.0.0.10",
        '"buy now"@school.example',
        "=?utf-8?q?ivan?=@school.example",
        "ivan%other.example@school.example",
        "olha@school.example, ivan@school.example",
        "olha@school.example\r\nBcc: ivan@school.example",
        "ольга@school.example",
        f"olha@{'ш' * 70}.example",
        f"{'o' * 200_000}@school.example",
        "olha\0@school.example",
    ],
    ids=lambda email: ascii(email[:30]),
)
def test_only_a_plain_address_gets_a_letter(email):
    assert list(ask("sign_up", email).context["form"].errors) == ["email"]
    assert mail.outbox == []


@pytest.mark.parametrize("route", ["sign_up", "recover"])
def test_a_letter_is_plain_text_in_the_asker_s_language_with_the_public_address(route, olha):
    client = Client(headers={"host": "127.0.0.1", "accept-language": "uk"})
    link_from(route, client=client)
    [letter] = mail.outbox
    assert letter.message().get_content_type() == "text/plain"
    assert letter.body.startswith("Добрий день!")
    assert "olha" not in letter.subject + letter.body


def test_an_address_signs_in_however_it_is_written(client):
    client.post(link_from("sign_up", "olha@школа.укр"), ACCOUNT)
    assert can_sign_in(" OLHA@Школа.укр")
    assert can_sign_in("olha@xn--80atdl2c.xn--j1amh")


def test_guesses_at_the_login_and_at_the_address_are_one_count(client, olha):
    for name in ([OLHA, "olha"] * FREE_TRIES)[:FREE_TRIES]:
        client.post(reverse("accounts:sign_in"), {"username": name, "password": "a guess"})
    for name in (OLHA, "olha"):
        page = client.post(reverse("accounts:sign_in"), {"username": name, "password": PASSWORD})
        assert (page.status_code, f'value="{name}"' in page.text) == (429, True)


def test_an_old_login_that_looks_like_an_address_still_signs_in(olha):
    register("Ольга", OLHA, "her first password")
    assert can_sign_in(OLHA, "her first password")
    assert can_sign_in("olha")


@pytest.mark.parametrize(("has_mail", "has_sign_up"), [(False, False), (True, False), (True, True)])
def test_pages_offer_only_what_the_server_has(client, as_teacher, settings, has_mail, has_sign_up):
    link = link_from("sign_up")
    settings.HAS_MAIL, settings.SIGN_UP = has_mail, has_sign_up
    pages = client.get("/teacher/sign-in/").text + as_teacher.get("/account/").text
    for route, is_on in {
        "sign_up": has_sign_up,
        "recover": has_mail,
        "change_email": has_mail,
    }.items():
        address = reverse(f"joining:{route}")
        assert (address in pages, as_teacher.get(address).status_code == 200) == (is_on, is_on)
    assert ("email" in pages.lower()) is has_mail
    assert (client.get(link).status_code == 200) is has_sign_up
