from importlib import import_module
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from lessons.classrooms import enrolment, erasure
from lessons.classrooms.models import Assignment, Pupil
from lessons.classrooms.pupils import link_for, rename
from lessons.classrooms.rosters import Name
from tests.support.cast import client_of, make_classroom
from tests.support.pdfs import text_of
from tests.support.playing import table_for
from tests.support.reports import get, practise, rows_of, section

NAME = Name("Коваль", "Марія")
SHOWN = ["Коваль Марія (fox-fish)", "Коваль Марія (hare)"]


@pytest.fixture
def namesakes(classroom):
    first, second = enrolment.add_pupils(classroom, [NAME, NAME])
    Pupil.objects.filter(pk=first.pk).update(head=6, tail=5)
    Pupil.objects.filter(pk=second.pk).update(head=9, tail=9)
    return list(classroom.pupils.order_by("pk"))


def marked():
    return list(Pupil.objects.order_by("pk").values_list("has_namesake", flat=True))


def test_a_teacher_sees_each_namesake_with_their_creature(as_teacher, classroom, namesakes):
    table_for(namesakes, "horde")
    Assignment.objects.create(classroom=classroom, league="sum")
    for pupil in namesakes:
        practise(pupil, "sum", "12")
    pages = [f"reports:{name}" for name in ("overview", "live", "parents", "worksheet")]
    for page in [*pages, "classrooms:pupils", "assignments:new"]:
        text = as_teacher.get(reverse(page, args=[classroom.pk])).text
        assert all(name in text for name in SHOWN), page
    tables = section(get(as_teacher, "live", classroom.pk), "tables")
    assert all(name in tables for name in SHOWN)
    sheets = text_of(get(as_teacher, "worksheet_pdf", classroom.pk, own="on").content)
    assert all(name in sheets for name in SHOWN)
    for file in ("pupil_data", "parent_pdf"):
        assert SHOWN[0] in unquote(get(as_teacher, file, namesakes[0].pk)["Content-Disposition"])


def test_children_and_parents_see_only_the_name(client, namesakes):
    pupil = namesakes[0]
    token = link_for(pupil).token
    pdf = client.get(reverse("reports:parent_own_pdf", args=[token]))
    seen = [
        client_of(pupil).get("/home/").text,
        client.get("/class/", {"code": pupil.classroom.code}).text,
        get(client, "parent", token).text,
        text_of(pdf.content),
        unquote(pdf["Content-Disposition"]),
    ]
    assert all("Марія" in text and "fox-fish" not in text for text in seen)


@pytest.mark.parametrize("table", ["summary", "answers"])
def test_an_export_has_the_number_on_the_pupils_page(as_teacher, classroom, namesakes, table):
    practise(namesakes[1], "sum", "12")
    row = rows_of(get(as_teacher, "export", classroom.pk, table, "csv"))[-1]
    assert row["Pupil number"] == str(namesakes[1].pk)
    assert row["Given name"] == "Марія"
    page = as_teacher.get(reverse("classrooms:pupil", args=[namesakes[1].pk]))
    assert f"Pupil number in exports: {row['Pupil number']}" in page.text


def test_the_mark_lasts_as_long_as_the_class_has_both(teacher, classroom, namesakes):
    second = namesakes[1]
    rename(second, "Коваль", "Дарія")
    assert marked() == [False, False]
    rename(second, "КОВАЛЬ", "Марія")
    assert marked() == [True, True]
    enrolment.move(second, make_classroom(teacher, "2-Б"))
    assert marked() == [False, False]
    enrolment.move(second, classroom)
    assert marked() == [True, True]
    erasure.erase(second)
    assert marked() == [False]


def test_a_list_read_again_still_finds_the_namesakes(classroom, namesakes):
    assert enrolment.add_pupils(classroom, [NAME, NAME]) == []


def test_an_upgrade_marks_the_namesakes_of_each_class(namesakes, pupil, stranger):
    Pupil.objects.filter(pk=stranger.pk).update(family_name="Коваль", given_name="Марія")
    Pupil.objects.update(has_namesake=False)
    migration = import_module("lessons.classrooms.migrations.0004_seats_and_namesakes")
    migration.mark_namesakes(apps, SimpleNamespace(connection=connection))
    assert marked() == [True, True, False, False]
