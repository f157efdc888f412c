import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from lessons.classrooms.classes import change_code
from lessons.play.models import Table
from lessons.tables.class_tables import pause_tables
from tests.support.cast import call, client_of
from tests.support.lock_outs import lock_out
from tests.support.playing import table_for
from tests.support.reports import at, get, section

HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _in_a_lesson():
    with at("2026-03-20T09:00"):
        yield


@pytest.fixture
def live(as_teacher, classroom):
    return lambda: get(as_teacher, "live", classroom.pk)


def test_a_pupil_plays_then_idles_then_has_had_a_turn(live, pupil, classmate):
    client_of(pupil)
    call(pupil, "sum", "H1 T2", 3)
    assert section(live(), "playing") == f"Playing: 1 {pupil} 1 answer today"
    assert section(live(), "waiting").endswith(f": 1 {classmate}")
    with at("2026-03-20T09:03"):
        assert section(live(), "idle") == f"Idle: 1 {pupil} for 3 min"
    with at("2026-03-20T09:11"):
        assert str(pupil) in section(live(), "done")
    with at("2026-03-20T22:01"):
        assert str(pupil) in section(live(), "waiting")


def test_a_pupil_who_signed_out_has_had_a_turn(live, pupil):
    device = client_of(pupil)
    call(pupil, "sum", "H1 T2", 3)
    device.post(reverse("signin:done"))
    assert str(pupil) in section(live(), "done")


def test_three_slips_running_are_stuck_though_each_was_then_copied(live, pupil):
    client_of(pupil)
    for _ in range(2):
        call(pupil, "sum", "H8 T5", 12, 13)
    assert str(pupil) in section(live(), "playing")
    call(pupil, "sum", "H7 T6", 3, 13)
    assert section(live(), "stuck") == f"Stuck: 1 {pupil} 7 + 6, typed 3"
    call(pupil, "sum", "H1 T2", 3)
    assert str(pupil) in section(live(), "playing")


def test_a_pupil_locked_out_is_shown_so(live, pupil):
    device = Client()
    device.get(reverse("signin:start"), {"code": pupil.classroom.code})
    for _ in range(10):
        wrong = {"picture": pupil.pictures.split()[::-1]}
        device.post(reverse("signin:pictures", args=[pupil.pk]), wrong)
    assert "locked out" in section(live(), "waiting")
    assert str(pupil) in section(live(), "locked-out")


def test_a_poll_gets_204_until_something_changes(as_teacher, live, pupil):
    client_of(pupil)
    url = f"{reverse('reports:live', args=[pupil.classroom_id])}?stamp={live().context['stamp']}"
    assert url in live().text
    assert as_teacher.get(url, headers=HTMX).status_code == 204
    call(pupil, "sum", "H1 T2", 3)
    changed = as_teacher.get(url, headers=HTMX)
    assert "1 answer today" in changed.text
    assert "<html" not in changed.text


def test_a_poll_after_sign_out_reloads_the_page(classroom):
    response = Client().get(reverse("reports:live", args=[classroom.pk]), headers=HTMX)
    assert response["HX-Refresh"] == "true"


def test_a_poll_brings_each_kind_of_news_and_writes_nothing(as_teacher, live, pupil, classmate):
    classroom, url = pupil.classroom, reverse("reports:live", args=[pupil.classroom_id])

    def news_after(change, *args):
        page = live()
        change(*args)
        with CaptureQueriesContext(connection) as queries:
            news = as_teacher.get(url, {"stamp": page.context["stamp"]}, headers=HTMX)
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
        return news

    def open_a_table():
        table_for([pupil, classmate], "horde")
        Table.objects.update(changed_at=timezone.now())

    assert "Resume all games" in news_after(pause_tables, classroom, True).text
    assert "Unlock everyone" in news_after(lock_out, pupil).text
    assert "Іван" in section(news_after(open_a_table), "tables")
    news = news_after(change_code, classroom)
    classroom.refresh_from_db()
    assert classroom.spaced_code in section(news, "code")


def test_the_tables_address_leads_to_the_lesson(as_teacher, classroom):
    tables, lesson = (
        reverse(name, args=[classroom.pk]) for name in ("play:teacher_tables", "reports:live")
    )
    assert as_teacher.get(tables).url == as_teacher.post(tables, {"do": "pause"}).url == lesson
    assert as_teacher.get(tables, headers=HTMX)["HX-Redirect"] == lesson


def test_the_projectors_code_shows_no_child(as_teacher, pupil):
    lock_out(pupil)
    page = as_teacher.get(reverse("classrooms:code", args=[pupil.classroom_id])).text
    assert pupil.classroom.spaced_code in page
    assert pupil.given_name not in page
    assert "locked out" not in page
