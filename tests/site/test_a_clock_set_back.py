"""A laptop with no internet keeps whatever time it is given."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lessons.accounts.throttle import FREE_TRIES, take_try
from lessons.classrooms.models import Assignment, Invitation
from lessons.classrooms.signin import codes
from lessons.common.senders import Sender
from lessons.play.in_progress import end_of_pause, shared_tables
from lessons.play.models import Seat, Table
from lessons.play.presence import is_away
from lessons.tables.class_tables import pause_tables, pupils_to_seat
from tests.support.cast import client_of
from tests.support.playing import Player, table_for
from tests.support.reports import at, get, practise, rows_of, sheets_of, words

A_DAY_BACK = "2026-03-19T10:00"


@pytest.fixture(autouse=True)
def _before_it_is_set_back():
    with at("2026-03-20T09:00"):
        yield


def can_sign_in(pupil):
    return client_of(pupil).get("/home/").status_code == 200


def guess_pictures(pupil, times):
    device = Client()
    device.get("/class/", {"code": pupil.classroom.code})
    for _try in range(times):
        device.post(f"/class/{pupil.pk}/", {"picture": pupil.pictures.split()[::-1]})


@pytest.mark.parametrize("clock", [A_DAY_BACK, "1980-01-04T10:00"])
def test_all_time_holds_every_answer(as_teacher, classroom, pupil, clock):
    practise(pupil, "sum", "12 13")
    with at(clock):
        practise(pupil, "sum", "14")
        overview = get(as_teacher, "overview", classroom.pk, period="all")
        summary, answers = (
            rows_of(get(as_teacher, "export", classroom.pk, table, "csv", period="all"))
            for table in ("summary", "answers")
        )
        everything = sheets_of(get(as_teacher, "pupil_data", pupil.pk))
    assert overview.context["totals"]["sum"].answers == len(answers) == 3
    for rows in (summary, everything["Summary"]):
        assert sum(int(row["Answers"]) for row in rows) == 3
        assert sum(int(row["Facts met"]) for row in rows) == 3


def test_all_time_holds_every_assignment(as_teacher, classroom, pupil):
    Assignment.objects.create(classroom=classroom, league="sum", created_at=timezone.now())
    with at(A_DAY_BACK):
        assert get(as_teacher, "assignments", classroom.pk, period="all").context["assignments"]


def test_the_results_say_when_answers_are_dated_after_today(as_teacher, classroom, pupil):
    practise(pupil, "sum", "12")
    for page in [("overview", classroom.pk), ("pupil", pupil.pk)]:
        assert "after today" not in get(as_teacher, *page).text
        with at(A_DAY_BACK):
            assert "after today, up to 20 March 2026" in words(get(as_teacher, *page).text)


def test_a_lock_out_ends(pupil):
    guess_pictures(pupil, 5)
    assert not can_sign_in(pupil)
    with at(A_DAY_BACK):
        assert can_sign_in(pupil)
    assert can_sign_in(pupil)


def test_the_wrong_tries_stay_counted_so_the_next_lock_out_is_longer(pupil):
    guess_pictures(pupil, 5)
    with at(A_DAY_BACK):
        guess_pictures(pupil, 5)
    with at("2026-03-19T10:03"):
        assert not can_sign_in(pupil)
    with at("2026-03-19T10:05"):
        assert can_sign_in(pupil)


def test_a_teacher_gets_one_try_and_then_the_usual_wait(db):
    for _try in range(FREE_TRIES):
        take_try("teacher")
    with at(A_DAY_BACK):
        assert [take_try("teacher") for _try in range(2)] == [timedelta(), timedelta(minutes=2)]


def test_wrong_codes_and_a_shown_code_are_forgotten(classroom, monkeypatch):
    monkeypatch.setattr(codes, "FROM_A_NETWORK", 1)
    classroom.code, classroom.code_shown_at = "11111111", timezone.now()
    classroom.save()
    codes.try_code("22222222", "", Sender("", "a school"))
    with at(A_DAY_BACK):
        assert codes.try_code("22222222", "", Sender("", "a school")) is None
        with pytest.raises(codes.TooManyWrongCodes):
            codes.try_code(classroom.code, "", Sender("", "a school"))


def test_a_colleagues_invitation_lives_no_longer(teacher):
    Invitation.objects.create(inviter=teacher, created_at=timezone.now())
    with at(A_DAY_BACK):
        assert not Invitation.objects.alive()


@pytest.mark.parametrize(("is_resumed", "clock"), [(False, A_DAY_BACK), (True, "2026-03-20T08:50")])
def test_a_pause_neither_lasts_nor_comes_back(classroom, pupil, is_resumed, clock):
    table_for([pupil, "steady"], "horde")
    pause_tables(classroom, True)
    if is_resumed:
        pause_tables(classroom, False)
    with at(clock):
        assert not Table.objects.get().is_paused
        assert end_of_pause(classroom) is None


def test_a_pupil_who_walked_off_is_not_kept_signed_in(as_pupil, classroom):
    with at(A_DAY_BACK):
        assert pupils_to_seat(classroom) == []
        assert as_pupil.get("/home/").status_code == 302


def test_the_referee_keeps_no_seat(client, db):
    client.post(reverse("paper:seats"), {"league": "sum"})
    assert client.get(reverse("paper:seats")).context["players"]
    with at(A_DAY_BACK):
        assert not client.get(reverse("paper:seats")).context["players"]


def test_a_shared_table_keeps_only_those_who_come_back(as_pupil, classroom, pupil, classmate):
    table = table_for([pupil, classmate], "horde")
    Table.objects.update(created_at=timezone.now(), changed_at=timezone.now())
    Player(as_pupil, table)
    assert "Your table is ready" in client_of(classmate).get("/home/").text
    with at(A_DAY_BACK):
        assert not shared_tables(classroom)
        assert "Your table is ready" not in client_of(classmate).get("/home/").text
        assert [is_away(seat) for seat in Seat.objects.all()] == [True, True]
        Player(client_of(pupil), table)
        assert [is_away(seat) for seat in Seat.objects.all()] == [False, True]
