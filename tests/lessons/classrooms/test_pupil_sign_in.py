from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lessons.classrooms.models import Classroom, Pupil, WrongCode
from lessons.classrooms.pictures import PICTURES, draw_password
from lessons.classrooms.signin import codes
from lessons.common.senders import Sender
from tests.support.cast import client_of


def tap(client, pupil, pictures):
    client.get("/class/", {"code": pupil.classroom.code})
    return client.post(f"/class/{pupil.pk}/", {"picture": pictures})


def is_signed_in(client):
    return client.get("/home/").status_code == 200


@pytest.fixture
def later(monkeypatch):
    def later(**span):
        moment = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return later


def test_a_password_is_three_different_pictures():
    passwords = [draw_password().split() for _draw in range(50)]
    assert all(len(set(each) & set(PICTURES)) == len(each) == 3 for each in passwords)
    assert len(set(map(tuple, passwords))) > 25


@pytest.mark.parametrize("typed", ["{} {}", " {}-{} ", "{}\u00a0{}"])
def test_a_class_code_may_be_typed_with_a_gap(client, pupil, typed):
    code = pupil.classroom.code
    assert "Мар’яна Ґ." in client.get("/class/", {"code": typed.format(code[:4], code[4:])}).text


def test_a_wrong_code_is_kept_and_explained(client, pupil):
    page = client.get("/class/", {"code": "12\x003"}).text
    assert "no class with this code" in page
    assert "Мар’яна" not in page


@pytest.fixture
def guess(monkeypatch, db):
    """Type wrong codes up to the limit, each time from a new device."""
    monkeypatch.setattr(codes, "FROM_A_NETWORK", 3)

    def guess():
        taken = set(Classroom.objects.values_list("code", flat=True))
        for code in [digit * 8 for digit in "123456" if digit * 8 not in taken][:3]:
            assert "no class with this code" in Client().get("/class/", {"code": code}).text

    return guess


def type_code(classroom, client=None):
    return (client or Client()).get("/class/", {"code": classroom.code})


def test_past_the_limit_a_right_code_looks_like_a_wrong_one_for_an_hour(pupil, guess, later):
    guess()
    later(minutes=59)
    for response in (type_code(pupil.classroom), Client().get("/class/", {"code": "9" * 8})):
        assert (response.status_code, "class" in response.cookies) == (429, False)
        assert "ask your teacher" in response.text
    later(minutes=2)
    assert "Мар’яна" in type_code(pupil.classroom).text
    guess()
    assert WrongCode.objects.count() == 3


def test_one_miscopied_code_counts_once_however_a_class_types_it(stranger, monkeypatch):
    monkeypatch.setattr(codes, "FROM_A_NETWORK", 2)
    Classroom.objects.update(code="11111111")
    for typed in ("12345678", "1234 5678", "１２３４-５６７８") * 10:
        assert "no class with this code" in Client().get("/class/", {"code": typed}).text
    assert "Єва" in Client().get("/class/", {"code": "11111111"}).text
    Client().get("/class/", {"code": "12345679"})
    assert Client().get("/class/", {"code": "11111111"}).status_code == 429


def test_a_wrong_code_counts_for_an_hour_from_its_first_typing_and_then_anew(db, later):
    def counted_at():
        codes.try_code("12345678", "", Sender("", "a school"))
        return WrongCode.objects.get().typed_at

    first = counted_at()
    later(minutes=59)
    assert counted_at() == first
    later(minutes=2)
    assert counted_at() == timezone.now()


def test_a_wrong_code_cannot_be_read_or_matched_without_the_sites_key(db, settings):
    codes.try_code("12345678", "", Sender("", "a school"))
    settings.SECRET_KEY = "another"
    codes.try_code("12345678", "", Sender("", "a school"))
    assert WrongCode.objects.count() == 2
    assert "12345678" not in str(list(WrongCode.objects.values()))


@pytest.mark.django_db(transaction=True)
def test_one_wrong_code_typed_on_several_tablets_at_once_counts_once():
    start = Barrier(6)

    def send(_tablet):
        start.wait()
        try:
            return Client().get("/class/", {"code": "12345678"}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(start.parties) as threads:
        assert set(threads.map(send, range(start.parties))) == {200}
    assert WrongCode.objects.count() == 1


def test_right_codes_and_codes_of_another_length_are_not_guesses(pupil, guess):
    for code in (pupil.classroom.code, "1234567", "123456789") * 3:
        assert Client().get("/class/", {"code": code}).status_code == 200
    assert not WrongCode.objects.exists()


def test_guesses_never_lock_a_device_out_of_the_class_it_remembers(client, pupil, stranger, guess):
    type_code(pupil.classroom, client)
    guess()
    assert "Мар’яна" in client.get("/").text
    assert "Мар’яна" in type_code(pupil.classroom, client).text
    assert type_code(stranger.classroom, client).status_code == 429
    tap(client, pupil, pupil.pictures.split())
    assert is_signed_in(client)


@pytest.mark.parametrize("page", ["classrooms:code", "reports:live"])
def test_showing_the_code_lets_new_devices_into_that_class_for_a_lesson(
    as_teacher, pupil, stranger, guess, later, page
):
    guess()
    as_teacher.get(reverse(page, args=[pupil.classroom.pk]))
    later(minutes=44)
    assert "Мар’яна" in type_code(pupil.classroom).text
    assert type_code(stranger.classroom).status_code == 429
    later(minutes=2)
    assert type_code(pupil.classroom).status_code == 429


def test_a_lesson_page_left_open_spares_no_longer_and_says_so(as_teacher, pupil, guess, later):
    lesson = reverse("reports:live", args=[pupil.classroom_id])
    stamp = as_teacher.get(lesson).context["stamp"]

    def poll():
        return as_teacher.get(lesson, {"stamp": stamp}, headers={"HX-Request": "true"})

    later(minutes=44)
    guess()
    assert poll().status_code == 204
    later(minutes=2)
    assert "Let this class in" in poll().text
    assert type_code(pupil.classroom).status_code == 429
    assert "Let this class in" not in as_teacher.get(lesson).text
    assert type_code(pupil.classroom).status_code == 200


def test_a_code_cannot_be_tried_in_the_cookie(client, pupil):
    client.cookies["class"] = pupil.classroom.code
    assert "Мар’яна" not in client.get("/").text
    assert client.get(f"/class/{pupil.pk}/").status_code == 302


def test_the_list_shows_no_family_name_and_no_archived_pupil(client, pupil, classmate):
    Pupil.objects.filter(pk=classmate.pk).update(is_archived=True)
    page = client.get("/class/", {"code": pupil.classroom.code}).text
    assert "Ґудзик" not in page
    assert "Іван" not in page
    assert tap(client, classmate, classmate.pictures.split()).status_code == 404


def test_the_pictures_count_only_in_order(client, pupil):
    assert "Not those" in tap(client, pupil, pupil.pictures.split()[::-1]).text
    assert not is_signed_in(client)
    tap(client, pupil, pupil.pictures.split())
    assert is_signed_in(client)


def test_five_wrong_tries_lock_out_that_pupil_alone_and_for_a_while(
    client, pupil, classmate, later
):
    for _try in range(5):
        tap(Client(), pupil, pupil.pictures.split()[::-1])
    assert "Wait a little" in tap(client, pupil, pupil.pictures.split()).text
    assert not is_signed_in(client)
    assert is_signed_in(client_of(classmate))
    later(minutes=2, seconds=1)
    assert is_signed_in(client_of(pupil))


def test_a_pupils_sign_in_ends_the_teachers(as_teacher, pupil):
    tap(as_teacher, pupil, pupil.pictures.split())
    assert as_teacher.get("/classes/").status_code == 302


def test_a_reset_password_ends_the_sitting(as_pupil, pupil):
    Pupil.objects.update(pictures=" ".join(pupil.pictures.split()[::-1]))
    assert not is_signed_in(as_pupil)


def test_an_idle_pupil_is_signed_out_and_polls_do_not_put_it_off(as_pupil, later):
    later(minutes=9)
    assert as_pupil.get("/play/invitation/").status_code == 204
    later(minutes=2)
    assert not is_signed_in(as_pupil)


def test_an_expired_session_never_draws_the_sign_in_inside_a_panel(client, db):
    response = client.post("/play/1/0/", headers={"HX-Request": "true"})
    assert (response["HX-Redirect"], response.text) == ("/", "")


def test_the_daily_time_counts_work_and_starts_anew_each_day(as_pupil, pupil, later):
    Pupil.objects.update(seconds_that_day=0)
    today = pupil.classroom.today()
    later(minutes=2)
    is_signed_in(as_pupil)
    later(minutes=5)
    is_signed_in(as_pupil)
    pupil.refresh_from_db()
    assert pupil.seconds_that_day == (120 if pupil.classroom.today() == today else 0)
    later(days=1)
    client_of(pupil)
    pupil.refresh_from_db()
    assert pupil.seconds_that_day == 0
