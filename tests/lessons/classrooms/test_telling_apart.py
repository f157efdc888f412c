"""Classmates differ on a tablet and in their pictures, and a teacher's classes by name."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from lessons.classrooms import classes, enrolment, erasure, pupils
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.rosters import MAX_PUPILS, Name
from lessons.classrooms.short_names import tell_apart
from lessons.play.players import name_of
from tests.support.cast import client_of, make_classroom
from tests.support.confirming import confirm
from tests.support.pdfs import text_of
from tests.support.playing import table_for


def sofias(classroom, *family_names):
    listed = [Name(family, "Софія") for family in family_names]
    return enrolment.add_pupils(classroom, listed, seen=enrolment.roll_mark(classroom.pupils.all()))


def on_the_tablet(classroom):
    return [each.short_name for each in classroom.pupils.filter(is_archived=False).order_by("pk")]


def url(name, subject):
    return reverse(name if ":" in name else f"classrooms:{name}", args=[subject.pk])


@pytest.mark.parametrize(
    ("family_names", "shown"),
    [
        ("Коваль Лис", "К. Л."),
        ("Коваль Кравченко Лис", "Ко. Кр. Л."),
        ("Коваль Коваленко Кравченко", "Коваль Ковале. Кр."),
        ("Коваль Ковальчук Коваль-Лис", "Коваль Ковальч. Коваль-Л."),
        ("Дем’янчук Демченко", "Дем’я. Демч."),
        ("Коваль КОВАЛЬ", "К._1 К._2"),
        ("Коваль Коваль Кравченко", "Ко._1 Ко._2 Кр."),
    ],
)
def test_no_more_of_a_family_name_is_shown_than_tells_classmates_apart(family_names, shown):
    classmates = [Pupil(given_name="Софія", family_name=each) for each in family_names.split()]
    other = Pupil(given_name="Марко", family_name="Коваль")
    tell_apart([*classmates, other])
    expected = [f"Софія {each.replace('_', ' ')}" for each in shown.split()]
    assert [each.short_name for each in [*classmates, other]] == [*expected, "Марко К."]


def test_pupils_with_no_family_name_are_numbered(classroom):
    sofias(classroom, "", "", "Коваль")
    assert on_the_tablet(classroom) == ["Софія 1", "Софія 2", "Софія К."]


@given(
    st.lists(
        st.tuples(st.sampled_from(["Ія", "ІЯ", "Ія К.", "Ія К"]), st.text("Кко’-. ", max_size=4)),
        max_size=8,
    )
)
def test_no_two_classmates_have_one_short_name(listed):
    classmates = [Pupil(given_name=given, family_name=family.strip()) for given, family in listed]
    tell_apart(classmates)
    assert len({each.short_name.casefold() for each in classmates}) == len(classmates)


@pytest.mark.parametrize("way", ["rename", "archive", "move", "erase", "next year"])
def test_the_letters_are_shown_only_while_they_are_needed(teacher, classroom, way):
    _stays, goes = sofias(classroom, "Коваль", "Кравченко")
    assert on_the_tablet(classroom) == ["Софія Ко.", "Софія Кр."]
    {
        "rename": lambda: pupils.rename(goes, "Кравченко", "Соломія"),
        "archive": lambda: pupils.set_archived(goes, True),
        "move": lambda: enrolment.move(goes, make_classroom(teacher, "2-Б")),
        "erase": lambda: erasure.erase(goes),
        "next year": lambda: classes.carry_over(teacher, classroom, "3-А", 3, [goes]),
    }[way]()
    assert on_the_tablet(classroom)[0] == "Софія К."


def test_a_pupil_who_returns_or_is_moved_in_is_told_apart(teacher, classroom):
    _stays, returns = sofias(classroom, "Коваль", "Кравченко")
    pupils.set_archived(returns, True)
    pupils.set_archived(returns, False)
    assert on_the_tablet(classroom) == ["Софія Ко.", "Софія Кр."]
    enrolment.move(*sofias(make_classroom(teacher, "2-Б"), "Кривенко"), classroom)
    assert on_the_tablet(classroom) == ["Софія Ко.", "Софія Кра.", "Софія Кри."]


def test_a_namesake_keeps_their_number_and_has_it_on_their_card(as_teacher, classroom):
    first, _second, third = sofias(classroom, "Коваль", "Коваль", "Коваль")
    pupils.set_archived(first, True)
    assert on_the_tablet(classroom) == ["Софія К. 2", "Софія К. 3"]
    card = as_teacher.get(url("paper:login_cards", classroom), {"pupil": third.pk})
    assert "Коваль 3" in text_of(card.content)


def test_a_teacher_tells_apart_namesakes_who_have_one_creature(classroom):
    sofias(classroom, "Коваль", "Коваль")
    Pupil.objects.update(head=9, tail=9)
    assert set(map(str, Pupil.objects.all())) == {"Коваль Софія (hare) 1", "Коваль Софія (hare) 2"}


def test_the_sign_in_the_referee_and_a_table_show_the_same_names(
    client, classroom, django_assert_num_queries
):
    both, shown = sofias(classroom, "Коваль", "Кравченко"), ["Софія Ко.", "Софія Кр."]
    for page in client.get("/class/", {"code": classroom.code}), client.get(reverse("paper:seats")):
        assert all(name in page.text for name in shown)
        assert "Коваль" not in page.text
    seats = list(table_for(both, "horde").seats.select_related("pupil").order_by("number"))
    with django_assert_num_queries(0):
        assert [name_of(seat, seats) for seat in seats] == shown


def test_an_upgrade_tells_classmates_apart_and_changes_no_card(classroom, stranger):
    for family in ("Коваль", "Кравченко", "Кравченко"):
        classroom.pupils.create(given_name="Софія", family_name=family, pictures="sun car boat")
    classroom.pupils.create(given_name="Софія", family_name="Коваленко", is_archived=True)
    stranger.classroom.pupils.create(given_name="Софія", family_name="Ковальчук")
    cards = Pupil.objects.order_by("pk").values_list("head", "tail", "pictures")
    printed = list(cards.all())
    migration = import_module("lessons.classrooms.migrations.0008_short_names_and_years")
    migration.tell_classmates_apart(apps, SimpleNamespace(connection=connection))
    assert on_the_tablet(classroom) == ["Софія Ко.", "Софія Кр. 1", "Софія Кр. 2"]
    assert list(cards.all()) == printed


def test_even_the_largest_class_has_no_pictures_twice(classroom, pupil):
    pupils.set_archived(pupil, True)
    enrolment.add_pupils(classroom, [Name("", f"Учень {n}") for n in range(MAX_PUPILS - 1)])
    assert Pupil.objects.get(pk=pupil.pk).pictures == pupil.pictures
    before = set(Pupil.objects.values_list("pictures", flat=True))
    assert len(before) == MAX_PUPILS
    pupils.reset_pictures(pupil)
    assert Pupil.objects.get(pk=pupil.pk).pictures not in before


def test_the_roll_points_out_shared_pictures_until_one_pupil_has_new_ones(
    as_teacher, classroom, pupil, classmate
):
    Pupil.objects.update(pictures="sun car boat")
    classroom.pupils.create(given_name="Лада", pictures="car sun boat")
    page = as_teacher.get(url("pupils", classroom))
    assert page.context["shared_pictures"] == [[pupil, classmate]]
    assert url("reset_pictures", classmate) in page.text
    assert all(client_of(each).get("/home/").status_code == 200 for each in Pupil.objects.all())
    confirm(as_teacher, url("reset_pictures", classmate))
    assert "same pictures" not in as_teacher.get(url("pupils", classroom)).text


SETTINGS = {"grade": 2, "time_zone": "UTC", "daily_minutes": 10}


@pytest.mark.parametrize("name", ["2-А", "2а", "2 «A»"])
def test_a_teacher_opens_no_second_class_of_one_name(as_teacher, pupil, name):
    page = as_teacher.post(reverse("classrooms:list"), SETTINGS | {"name": name})
    assert "already have a class of this name" in page.text
    assert Classroom.objects.count() == 1


def test_another_teacher_s_class_may_have_the_name(as_teacher, teacher, stranger):
    as_teacher.post(reverse("classrooms:list"), SETTINGS | {"name": stranger.classroom.name})
    assert teacher.classrooms.get().name == stranger.classroom.name


def test_neither_renaming_nor_a_new_year_takes_a_name_in_use(as_teacher, teacher, classroom):
    make_classroom(teacher, "3-А")
    renamed = as_teacher.post(url("settings", classroom), SETTINGS | {"name": "3-а"})
    for page in renamed, confirm(as_teacher, url("next_year", classroom)):
        assert "already have a class of this name" in page.text
    assert Classroom.objects.get(name="2-А", carried_over_at=None) == classroom


def test_classes_that_share_a_name_work_and_are_told_apart_by_their_codes(
    as_teacher, teacher, classroom, pupil
):
    twin = make_classroom(teacher, "2-А")
    as_teacher.post(url("settings", twin), SETTINGS | {"name": "2-А"})
    assert Classroom.objects.get(daily_minutes=10) == twin
    pages = reverse("classrooms:list"), reverse("paper:hand_over"), url("pupil", pupil)
    for page in (*pages, url("erase_class", twin), url("groups", twin)):
        assert twin.spaced_code in as_teacher.get(page).text, page
    classes.change_class(twin, name="2-Б")
    assert twin.spaced_code not in as_teacher.get(pages[0]).text
