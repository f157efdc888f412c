"""What holds for every page and file of a class's reports."""

from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from lessons.classrooms.models import Assignment, Group, Pupil
from lessons.classrooms.pupils import link_for
from lessons.reports.figures import Share
from tests.support.cast import call, client_of
from tests.support.journeys import passed
from tests.support.playing import Player, skirmish, table_for
from tests.support.reports import at, get, practise, section, words

OF_A_CLASS = [
    *[(name,) for name in ("overview", "assignments", "live", "parents", "parents_pdf")],
    *[("worksheet",), ("worksheet_pdf",), ("league", "sum"), ("fact", "sum", "85")],
    *[("fact", "sum", "85-inverse"), ("fact", "sum", "bonds-7"), ("league", "number")],
    ("fact", "number", "two-digit-addition-crossing"),
    *[
        ("export", table, kind)
        for table in ("summary", "operations", "answers")
        for kind in ("csv", "xlsx")
    ],
]
OF_A_PUPIL = [
    *[(name,) for name in ("pupil", "parent_preview", "parent_pdf", "pupil_data")],
    ("pupil_fact", "sum", "85"),
]


def addresses(pupil, table=None):
    pages = [(name, pupil.classroom_id, *rest) for name, *rest in OF_A_CLASS]
    pages += [(name, pupil.pk, *rest) for name, *rest in OF_A_PUPIL]
    pages += [("replay", pupil.pk, table.pk)] if table else []
    return [reverse(f"reports:{name}", args=args) for name, *args in pages]


def enrol(classroom, name):
    """A pupil with something of everything."""
    pupil = Pupil.objects.create(classroom=classroom, given_name=name)
    group = Group.objects.create(classroom=classroom, name=name)
    group.pupils.add(pupil)
    link_for(pupil)
    Assignment.objects.create(classroom=classroom, pupil=pupil, league="sum", goal=5)
    Assignment.objects.create(classroom=classroom, group=group, league="product")
    practise(pupil, "sum", "85 76 94 58", times=3, off_by=1)
    return pupil


def play(pupil, moves):
    table = table_for([pupil, "gentle"], "horde")
    player, rng = Player(client_of(pupil), table), Random(0)
    for _ in range(moves):
        player.step(rng)
    return table


def test_each_page_makes_a_fixed_number_of_queries(as_teacher, classroom):
    def queries(table):
        # A sheet that is printed again in a day is not stored again, which would save a query.
        classroom.worksheets.all().delete()
        counts = []
        for url in [*addresses(pupil, table), f"/family/{link_for(pupil).token}/"]:
            with CaptureQueriesContext(connection) as made:
                response = as_teacher.get(url)
                response.getvalue()
            assert response.status_code == 200
            counts.append(len(made))
        return counts

    pupil = enrol(classroom, "Перша")
    enrol(classroom, "Друга")
    few = queries(play(pupil, 3))
    for number in range(4):
        enrol(classroom, f"Дитина {number}")
    practise(pupil, "product", "23 24 25")
    assert queries(play(pupil, 12)) == few


def test_only_the_classs_own_teacher_reaches_its_reports(pupil, as_pupil, other_teacher):
    other = Client()
    other.force_login(other_teacher)
    for url in addresses(pupil, table_for([pupil, "gentle"], "horde")):
        assert other.get(url).status_code == 404
        assert as_pupil.get(url).url.startswith("/teacher/sign-in/")


def test_a_class_with_no_pupils_has_every_page(as_teacher, classroom):
    for name, *rest in OF_A_CLASS:
        url = reverse(f"reports:{name}", args=[classroom.pk, *rest])
        assert as_teacher.get(url, follow=True).status_code == 200


def test_no_answers_is_never_zero_percent(as_teacher, pupil):
    for url in addresses(pupil):
        response = as_teacher.get(url)
        assert response.status_code == 200
        if response["Content-Type"].startswith("text/html"):
            assert " 0%" not in words(response.text)


def test_a_name_stays_text(as_teacher, classroom):
    pupil = enrol(classroom, '</textarea><i>"%s {0}')
    for url in addresses(pupil, play(pupil, 3)):
        response = as_teacher.get(url)
        assert response.status_code == 200
        assert not response["Content-Type"].startswith("text/html") or "<i>" not in response.text


@pytest.mark.parametrize(("right", "answers", "percent"), [(5, 8, 63), (1, 8, 13), (2, 3, 67)])
def test_a_half_is_rounded_up(right, answers, percent):
    assert Share(right, answers).percent == percent


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ({"from": "2026-03-09", "to": "2026-03-02"}, "The first day is after the last day."),
        ({"from": "yesterday"}, "Enter a valid date."),
        ({"to": "2026-02-30"}, "Enter a valid date."),
        ({"from": "\x00"}, "Enter a valid date."),
        ({"from": "0001-01-01"}, "between the years 2000 and 2099"),
        ({"to": "9999-12-31"}, "between the years 2000 and 2099"),
    ],
)
def test_a_bad_period_is_refused_with_its_cause(as_teacher, pupil, query, complaint):
    export = reverse("reports:export", args=[pupil.classroom_id, "answers", "csv"])
    for url in (export, reverse("reports:pupil", args=[pupil.pk])):
        page = as_teacher.get(url, query, follow=True)
        assert complaint in page.text
        assert all(f'value="{typed}"' in page.text for typed in query.values())


@pytest.mark.parametrize(("today", "first"), [("2026-08-31", 2025), ("2026-09-01", 2026)])
def test_the_school_year_begins_in_september(as_teacher, classroom, today, first):
    with at(f"{today}T09:00"):
        period = get(as_teacher, "overview", classroom.pk, period="year").context["period"]
    assert str(period.first) == f"{first}-09-01"


def test_an_assignment_is_done_at_its_goal_once_its_lesson_is_passed(as_teacher, pupil, classmate):
    terms = {"classroom": pupil.classroom, "league": "sum", "goal": 2}
    plain = Assignment.objects.create(**terms)
    lesson = Assignment.objects.create(**terms, pupil=pupil, lesson="sum-doubles")
    for assignment in (lesson, lesson):
        call(pupil, "sum", "H1 T2", 4, 3, assignment=assignment)

    def progress(assignment):
        page = get(as_teacher, "assignments", pupil.classroom_id)
        return section(page, f"assignment-{assignment.pk}")

    assert progress(plain).endswith(
        f"Done: 1 of 2. Goal: 2 answers {pupil} done 2/2 {classmate} 0/2"
    )
    assert "Begun: 1 of 1. Done: 0 of 1." in progress(lesson)
    passed(pupil, "sum-doubles", assignment=lesson)
    assert "Done: 1 of 1." in progress(lesson)


def test_an_ended_assignment_is_shown_for_the_days_when_it_was_open(as_teacher, pupil):
    for day in range(1, 13):
        given, ended = (f"2026-03-{day:02}T{hour}:00Z" for hour in ("09", "22"))
        pupil.classroom.assignments.create(league="sum", created_at=given, ended_at=ended)

    def days_shown(**query):
        page = get(as_teacher, "assignments", pupil.classroom_id, **query)
        days = [each.assignment.created_at.day for each in page.context["assignments"]]
        return days, "earlier period" in page.text

    assert days_shown(period="all") == (list(range(12, 2, -1)), True)
    # 22:00 UTC is already the next day in Kyiv.
    assert days_shown(**{"from": "2026-03-02", "to": "2026-03-02"}) == ([2, 1], False)


def test_a_replay_shows_each_move_with_what_was_typed(as_teacher, as_pupil, pupil):
    table = skirmish([pupil, "gentle"], "H8 H1 H1 H2 H1", "T5 T1 T1 T2 T1")
    Player(as_pupil, table).pick("lay H8 T5").type(3).type(13)
    url = reverse("reports:replay", args=[pupil.pk, table.pk])
    assert url in get(as_teacher, "pupil", pupil.pk).text
    text = words(as_teacher.get(url).text)
    assert "Мар’яна lays 8 5 8 + 5: 3 a slip 13 right a dropped ten Hand" in text
    assert "Fluffy takes the cards" in text
    assert "The game is not finished." in text


def test_a_replay_is_only_of_the_pupils_own_game(as_teacher, pupil, stranger):
    table = table_for([stranger, "gentle"], "horde")
    assert as_teacher.get(reverse("reports:replay", args=[pupil.pk, table.pk])).status_code == 404
