"""Who gets in at home, and who does not."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lessons.classrooms.classes import change_class
from lessons.classrooms.pupils import change_pupil
from tests.support.confirming import OpenForm, confirm
from tests.support.families import childs_device, make_family, parents_device
from tests.support.routes import addresses, parameters_by_route

HOME = "/parent/"
SCHOOL = ("classrooms", "assignments", "checks", "reports")
# A parent's way home, and what anyone may open who has its link or its sitting.
NOT_THE_SCHOOL_S = {"list", "erasure", "join", "sit", "parent", "parent_own_pdf"}


def in_minutes(minutes):
    later = timezone.now() + timedelta(minutes=minutes)
    return patch("django.utils.timezone.now", return_value=later)


def tap(client, child, **form):
    return client.post(reverse("signin:pictures", args=[child.pk]), form)


def is_playing(client):
    return client.get(reverse("journey:home")).status_code == 200


def test_a_child_gets_in_with_one_tap_and_not_by_a_look(at_home, younger):
    assert "I am Леся" in at_home.get(reverse("signin:pictures", args=[younger.pk])).text
    assert not is_playing(at_home)
    assert tap(at_home, younger).url == reverse("journey:home")


@pytest.mark.parametrize("code", [None, "12345678"])
def test_a_family_s_code_opens_nothing_when_it_is_typed(client, family, younger, code):
    change_class(family, code=code or family.code)
    assert "Леся" not in client.get(reverse("signin:start"), {"code": code or family.code}).text
    client.cookies["class"] = code or family.code
    tap(client, younger)
    assert not is_playing(client)


def test_no_class_can_ever_have_had_a_family_s_code(family, as_parent):
    first = family.code
    confirm(as_parent, reverse("families:forget_devices"))
    family.refresh_from_db()
    assert family.code != first
    assert [first.isdigit(), family.code.isdigit()] == [False, False]


def test_one_family_s_device_opens_no_child_of_another(at_home):
    other = make_family("neighbour").pupils.first()
    assert tap(at_home, other).status_code == 404


def test_pictures_are_asked_of_the_child_for_whom_they_are_on(at_home, younger, elder):
    change_pupil(elder, needs_pictures=True)
    assert "three pictures" in tap(at_home, elder).text
    assert not is_playing(at_home)
    assert is_playing(childs_device(elder, at_home))
    assert tap(at_home, younger).status_code == 302


def test_a_parent_ends_a_child_s_wait(at_home, as_parent, elder):
    change_pupil(elder, needs_pictures=True)
    for _try in range(5):
        tap(at_home, elder, picture=elder.pictures.split()[::-1])
    assert not is_playing(childs_device(elder, at_home))
    assert "End the wait" in as_parent.get(HOME).text
    as_parent.post(reverse("families:unlock", args=[elder.pk]))
    assert is_playing(childs_device(elder, at_home))


def test_handing_over_puts_the_parent_s_page_behind_the_password(at_home):
    assert "Леся" in at_home.get("/").text
    assert at_home.get(HOME).url.startswith(reverse("accounts:sign_in"))


@pytest.mark.parametrize(("public_url", "remembers"), [("", True), ("http://testserver", False)])
def test_a_look_at_the_reports_leaves_no_names_on_a_public_computer(
    as_parent, settings, public_url, remembers
):
    settings.PUBLIC_URL = public_url
    as_parent.get(HOME)
    assert ("Леся" in as_parent.post(reverse("accounts:sign_out"), follow=True).text) == remembers


@pytest.mark.parametrize("address", [HOME, "/teacher/password/"])
def test_a_parent_who_walks_away_is_signed_out(as_parent, address):
    for minutes, status in (9, 200), (18, 200), (29, 302):
        with in_minutes(minutes):
            assert as_parent.get(address).status_code == status


def test_a_parent_s_own_phone_and_a_teacher_stay_signed_in(family, classroom):
    devices = parents_device(family, remember="on"), parents_device(classroom)
    with in_minutes(60):
        assert [each.get("/teacher/password/").status_code for each in devices] == [200, 200]


def test_other_devices_forget_the_family_even_in_mid_play(as_parent, at_home, elder):
    playing = childs_device(elder)
    as_parent.get(HOME)
    form = OpenForm(as_parent, reverse("families:forget_devices"))
    assert "have forgotten" in form.send().text
    assert "Nothing was changed" in form.send().text
    assert not is_playing(playing)
    assert ["Леся" in each.get("/").text for each in (at_home, playing)] == [False, False]
    assert "Леся" in as_parent.post(reverse("accounts:sign_out"), follow=True).text


def test_a_child_on_a_strange_device_cannot_seat_a_sibling(younger, elder):
    device = childs_device(elder)
    del device.cookies["class"]
    game = {"kind": "one_device", "game": "hold_the_line", "league": "sum", "players": 2}
    table = device.post(reverse("play:new"), game).url
    assert device.post(f"{table}pupils/{younger.pk}/").status_code == 404
    assert "Леся" not in device.post(reverse("paper:hand_over"), follow=True).text
    device.post(reverse("paper:pictures", args=[younger.pk]))
    younger.refresh_from_db()
    assert (younger.seated_at, younger.seats.count()) == (None, 0)


def test_a_school_s_addresses_are_closed_to_a_parent_even_for_their_own_family(family, younger):
    client, parent = Client(), family.teachers.get()
    client.force_login(parent)
    urls = addresses(younger, parent)
    closed = ["play:teacher_tables", "paper:login_cards", "journey:try_assignment"]
    for name in urls:
        space, _, route = name.partition(":")
        closed += [name] * (space in SCHOOL and route not in NOT_THE_SCHOOL_S)
    assert len(closed) > 50
    answers = {(n, ask(urls[n]).status_code) for n in closed for ask in (client.get, client.post)}
    assert {each for each in answers if each[1] not in (404, 405)} == set()


@pytest.mark.parametrize("who", ["the child’s teacher", "another parent"])
def test_a_family_s_pages_are_closed_to_others(who, as_teacher, pupil, younger):
    is_teacher = who != "another parent"
    client = as_teacher if is_teacher else parents_device(make_family("neighbour"))
    values = {"pupil_id": (pupil if is_teacher else younger).pk, "token": "used"}
    urls = [
        reverse(name, kwargs={each: values[each] for each in needed})
        for name, needed in parameters_by_route().items()
        if name.startswith("families:") and (needed or is_teacher)
    ]
    assert {ask(url).status_code for url in urls for ask in (client.get, client.post)} == {404, 405}
