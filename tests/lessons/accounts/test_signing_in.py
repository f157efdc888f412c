from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client
from django.urls import reverse

from lessons.accounts.models import SignInTries
from lessons.accounts.throttle import FREE_TRIES, take_try
from lessons.common.senders import network_of
from tests.support.cast import PASSWORD

pytestmark = pytest.mark.django_db


def sign_in(client, username="teacher", password=PASSWORD, query="", **more):
    form = {"username": username, "password": password, **more}
    return client.post(reverse("accounts:sign_in") + query, form)


def is_signed_in(client):
    return client.get(reverse("classrooms:list")).status_code == 200


def guess(client, username="teacher", times=FREE_TRIES):
    return [sign_in(client, username, "a guess") for _ in range(times)]


def wait(**span):
    SignInTries.objects.update(last_at=F("last_at") - timedelta(**span))


def test_a_teacher_signs_in_whatever_the_login_s_case_and_out_again(client, teacher):
    sign_in(client, " TEACHER ")
    assert is_signed_in(client)
    client.post(reverse("accounts:sign_out"))
    assert not is_signed_in(client)


@pytest.mark.parametrize(("form", "ends"), [({}, True), ({"remember": "on"}, False)])
def test_a_sign_in_ends_with_the_browser_unless_asked_not_to(client, teacher, form, ends):
    sign_in(client, **form)
    assert client.session.get_expire_at_browser_close() is ends


def test_a_teacher_s_sign_in_ends_the_pupil_s_at_that_device(as_pupil):
    sign_in(as_pupil)
    assert "pupil" not in as_pupil.session


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/classes/invite/", "/classes/invite/"),
        ("//example.org/", "/classes/"),
        ("https://example.org/", "/classes/"),
        ("no-such-view", "/classes/"),
        ("/a%0Ab", "/classes/"),
    ],
)
def test_signing_in_leads_only_to_this_site(client, teacher, wanted, reached):
    assert sign_in(client, query=f"?next={wanted}").url == reached


@pytest.mark.parametrize("username", ["teacher", "nobody"])
def test_guessing_is_stopped_alike_for_a_real_and_an_unknown_login(client, teacher, username):
    assert all("is wrong" in page.text for page in guess(client, username))
    page = sign_in(Client(), username.upper())
    assert page.status_code == 429
    assert "Try again in 1 minute." in page.text


def test_guessing_one_login_does_not_lock_out_a_colleague(client, teacher, other_teacher):
    guess(client)
    sign_in(client, "other")
    assert is_signed_in(client)


def test_the_wait_doubles_up_to_sixteen_minutes(client, rf, teacher):
    guess(client)
    waits = []
    for _ in range(6):
        waits.append(round(take_try("teacher", network_of(rf.get("/"))) / timedelta(minutes=1)))
        wait(minutes=waits[-1])
        guess(client, times=1)
    assert waits == [1, 2, 4, 8, 16, 16]


def test_the_right_password_works_after_the_wait_and_clears_the_count(client, teacher):
    guess(client)
    wait(minutes=1)
    sign_in(client)
    assert is_signed_in(client)
    assert not SignInTries.objects.exists()


def test_old_tries_are_forgotten(client):
    guess(client, "first")
    wait(days=1)
    guess(client, "second", times=1)
    assert [each.count for each in SignInTries.objects.all()] == [1, 1]


def test_changing_the_password_needs_the_old_one_and_signs_out_other_devices(client, as_teacher):
    sign_in(client)
    form = {"present": "a guess", "password": "a newer password", "again": "a newer password"}
    assert "is wrong" in client.post(reverse("accounts:password"), form).text
    assert is_signed_in(as_teacher)
    client.post(reverse("accounts:password"), form | {"present": PASSWORD})
    assert is_signed_in(client)
    assert not is_signed_in(as_teacher)
    assert sign_in(Client(), password="a newer password").status_code == 302


def test_guessing_the_present_password_is_stopped_too(as_teacher):
    form = {"present": "a guess", "password": "a newer password", "again": "a newer password"}
    for _ in range(FREE_TRIES):
        as_teacher.post(reverse("accounts:password"), form)
    page = as_teacher.post(reverse("accounts:password"), form | {"present": PASSWORD})
    assert "Try again in 1 minute." in page.text


@pytest.mark.parametrize("wanted", ["", "//example.org/", "/teacher/sign-out/"])
def test_signing_out_ends_on_this_site_whatever_is_asked_for(as_teacher, wanted):
    page = as_teacher.post(reverse("accounts:sign_out"), {"next": wanted}, follow=True)
    assert page.status_code == 200
    assert page.redirect_chain in ([], [("/", 302)])
    assert not is_signed_in(as_teacher)


def test_the_command_resets_a_lost_password_and_lifts_the_wait(client, as_teacher, capsys):
    guess(client)
    call_command("reset_password", "Teacher")
    sign_in(client, password=capsys.readouterr().out.split()[-1])
    assert is_signed_in(client)
    assert not is_signed_in(as_teacher)


def test_the_command_lists_the_logins_for_one_who_forgot_that_too(teacher, other_teacher):
    with pytest.raises(CommandError, match="other, teacher"):
        call_command("reset_password")
