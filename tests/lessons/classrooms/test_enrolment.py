"""From a list to a class: the preview, and what is saved."""

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from lessons.classrooms.enrolment import add_pupils
from lessons.classrooms.rosters import MAX_BYTES, Name
from tests.support import rosters


@pytest.fixture
def post(as_teacher, classroom):
    url = reverse("classrooms:add_pupils", args=[classroom.pk])
    return lambda form: as_teacher.post(url, form, follow=True)


def as_shown(page):
    """The preview's form, as a browser would send it."""
    preview = page.context["preview"]
    return {
        "seen": preview.seen,
        "family": [line.name.family for line in preview.lines],
        "given": [line.name.given for line in preview.lines],
        "add": [number for number, line in enumerate(preview.lines) if line.is_chosen],
    }


def roll(classroom):
    return sorted(classroom.pupils.values_list("family_name", "given_name"))


def test_nothing_is_saved_before_the_preview_is_agreed(post, classroom):
    page = post({"names": "1. Лис Іван Петрович 01.02.2019"})
    assert roll(classroom) == []
    assert "2019" not in page.text
    assert "1 pupil added." in post(as_shown(page)).text
    assert roll(classroom) == [("Лис", "Іван")]


def test_a_file_is_read_whatever_its_name(post, classroom):
    file = SimpleUploadedFile("клас.csv", rosters.xlsx([["ПІБ"], ["Лис Іван"]]))
    post(as_shown(post({"file": file})))
    assert roll(classroom) == [("Лис", "Іван")]


def test_the_teacher_can_swap_correct_and_untick_names(post, classroom):
    form = as_shown(post({"names": "Еней Лис\nДзвінка Вовк\nЗайва Особа\nОля"}))
    form = as_shown(post(form | {"swap": "", "add": [0, 1, 3]}))
    form["given"][1] = "Дзвiнка-Мар'я"
    post(form)
    assert roll(classroom) == [("", "Оля"), ("Вовк", "Дзвінка-Мар’я"), ("Лис", "Еней")]


def test_a_list_that_needed_a_swap_adds_nobody_the_second_time(post, classroom):
    post(as_shown(post(as_shown(post({"names": "Зорян Лис"})) | {"swap": ""})))
    assert "Nobody new" in post(as_shown(post({"names": "Зорян Лис"}))).text


def test_an_import_only_adds(post, classroom, pupil, classmate):
    classmate.is_archived = True
    classmate.save()
    page = post({"names": "ЯБЛУКО ІВАН\nЛис Іван"})
    assert "New to the class: 1." in page.text
    post(as_shown(page))
    assert roll(classroom) == [("Лис", "Іван"), ("Яблуко", "Іван"), ("Ґудзик", "Мар’яна")]


def test_namesakes_stay_two_children_and_a_repeat_adds_nobody(post, classroom):
    for _ in range(2):
        post(as_shown(post({"names": "Лис Іван\nЛис Іван"})))
    assert roll(classroom) == [("Лис", "Іван")] * 2


def test_a_namesake_who_comes_later_is_added_by_a_tick_and_only_once(post, classroom, classmate):
    form = as_shown(post({"names": "Яблуко Іван"})) | {"add": [0]}
    post(form)
    post(form)
    assert roll(classroom) == [("Яблуко", "Іван")] * 2


@pytest.mark.parametrize("given", ["", "\0", "я" * 61])
def test_a_faulty_name_saves_nobody_and_loses_nothing(post, classroom, given):
    page = post({"seen": "0:0", "family": ["Лис", ""], "given": ["Зорян", given], "add": [0, 1]})
    assert "from 1 to 60 letters" in page.text
    assert 'value="Зорян"' in page.text
    assert roll(classroom) == []


@pytest.mark.parametrize(
    ("names", "content", "cause"),
    [
        ("", None, "Paste the names or choose a file."),
        ("Прізвище;Ім’я", None, "no pupils’ names"),
        ("Лис Іван", b"Liam Reed", "both names and a file"),
        ("", b"", "The file is empty."),
        pytest.param("", b"a" * (MAX_BYTES + 1), "larger than 2 MB", id="too large"),
    ],
)
def test_a_refused_list_names_the_cause_and_keeps_what_was_typed(post, names, content, cause):
    file = {} if content is None else {"file": SimpleUploadedFile("list.csv", content)}
    page = post({"names": names, **file})
    assert cause in page.text
    assert f"{names}</textarea>" in page.text


def test_the_longest_list_goes_through_and_fills_the_class(post, classroom):
    post(as_shown(post({"names": "Лис Іван\n" * 500})))
    assert classroom.pupils.count() == 500
    with pytest.raises(ValidationError, match="at most 500"):
        add_pupils(classroom, [Name("Вовк", "Лада")])


def test_no_two_classmates_share_a_creature_while_one_is_free(classroom):
    add_pupils(classroom, [Name("Лис", "Іван")] * 40)
    add_pupils(classroom, [Name("Вовк", "Лада")] * 41)
    assert len(set(classroom.pupils.values_list("head", "tail"))) == 81
