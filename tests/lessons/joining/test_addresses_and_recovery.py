from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core import mail
from django.test import Client
from django.urls import reverse

from lessons.accounts.models import Teacher
from lessons.accounts.throttle import FREE_TRIES
from tests.support.confirming import confirm
from tests.support.joining import ACCOUNT, OLHA, ask, can_sign_in, is_signed_in, link_from
from tests.support.made_up import PASSWORD

pytestmark = pytest.mark.usefixtures("_with_mail")

NEWER = "a newer password"
IVAN = "ivan@school.example"


@pytest.fixture
def as_olha(olha):
    client = Client()
    client.force_login(olha)
    return client


def choose_password(client, link):
    address = client.get(link, follow=True).wsgi_request.path
    return client.post(address, {"password": NEWER, "again": NEWER})


def test_recovery_signs_in_ends_other_sessions_and_lifts_the_wait(client, as_olha, settings):
    settings.SIGN_UP = False
    for _guess in range(FREE_TRIES):
        can_sign_in("olha", "a guess")
    assert not can_sign_in("olha")
    choose_password(client, link_from("recover", OLHA.upper()))
    assert (is_signed_in(client), is_signed_in(as_olha)) == (True, False)
    assert (can_sign_in("olha", NEWER), can_sign_in("olha")) == (True, False)


def test_a_recovery_link_survives_being_opened_and_dies_when_used(client, olha):
    link, scanner = link_from("recover"), Client()
    opened = scanner.get(link, follow=True)
    assert "olha" in opened.text
    assert choose_password(client, link).status_code == 302
    assert Client().get(link).status_code == 404
    assert scanner.get(opened.wsgi_request.path).status_code == 404


@pytest.mark.parametrize(("minutes", "status"), [(119, 302), (121, 404)])
def test_a_recovery_link_lasts_two_hours(client, olha, monkeypatch, minutes, status):
    link, later = link_from("recover"), datetime.now() + timedelta(minutes=minutes)  # noqa: DTZ005
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert choose_password(client, link).status_code == status


@pytest.mark.parametrize("account", ["AA", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "-", "MQ"])
def test_a_garbled_recovery_link_is_dead(client, olha, account):
    assert client.get(reverse("joining:new_password", args=[account, "a-b"])).status_code == 404


def test_only_the_letter_tells_that_an_address_has_no_account(olha):
    assert link_from("recover", IVAN) == reverse("accounts:sign_in")
    assert "No account" in mail.outbox[0].subject


def test_an_invited_teacher_adds_an_address_with_the_password_and_the_link(as_teacher):
    assert "password is wrong" in ask("change_email", client=as_teacher, password="a guess").text
    assert mail.outbox == []
    link = link_from("change_email", client=as_teacher)
    assert OLHA in as_teacher.get(link).text
    assert not can_sign_in(OLHA)
    assert "is confirmed" in as_teacher.post(link, follow=True).text
    assert can_sign_in(OLHA)
    assert as_teacher.post(link).status_code == 404


def test_guessing_the_password_at_a_signed_in_device_is_stopped(as_teacher):
    for _guess in range(FREE_TRIES):
        ask("change_email", client=as_teacher, password="a guess")
    assert "Too many wrong passwords" in ask("change_email", client=as_teacher).text


def test_a_new_address_s_link_serves_only_the_account_that_asked(client, as_teacher, as_olha):
    link = link_from("change_email", IVAN, client=as_teacher)
    assert client.post(link).url.startswith(reverse("accounts:sign_in"))
    assert as_olha.post(link).status_code == 404
    as_sign_up = reverse("joining:finish_sign_up", args=[link.split("/")[-2]])
    assert client.post(as_sign_up, ACCOUNT | {"username": "ivan"}).status_code == 404
    assert not Teacher.objects.filter(email=IVAN).exists()


def test_another_account_s_address_cannot_be_taken_and_the_page_does_not_say(as_teacher, olha):
    assert link_from("change_email", client=as_teacher) == reverse("accounts:sign_in")


def test_a_change_of_address_ends_the_old_one_and_its_links(client, as_olha):
    recovery = link_from("recover")
    mistyped = link_from("change_email", "ivna@school.example", client=as_olha)
    as_olha.post(link_from("change_email", IVAN, client=as_olha))
    assert (can_sign_in(IVAN), can_sign_in(OLHA)) == (True, False)
    assert [client.get(recovery).status_code, as_olha.get(mistyped).status_code] == [404, 404]
    assert "your address already" in ask("change_email", IVAN, client=as_olha).text


def test_an_address_is_removed_with_the_password_even_with_no_mail_server(as_olha, settings):
    settings.HAS_MAIL = settings.SIGN_UP = False
    page = reverse("joining:remove_email")
    assert "password is wrong" in confirm(as_olha, page, password="a guess").text
    assert can_sign_in(OLHA)
    assert "address is removed" in confirm(as_olha, page, password=PASSWORD).text
    assert not can_sign_in(OLHA)
