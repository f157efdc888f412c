"""What the site exports, it can take in again as a class list."""

import pytest

from lessons.classrooms.enrolment import add_pupils
from lessons.classrooms.pupils import pupils_of
from tests.support.checks import on_paper, set_for
from tests.support.reports import get, practise
from tests.support.rosters import read_file

# With namesakes, a child with no family name, and names that are also words of the header.
CLASS = [("Лис", "Еней"), ("Лис", "Еней"), ("", "Оля"), ("van der Berg", "Liam"), ("Школа", "Ія")]
EXPORTS = {
    "summary": "export",
    "answers": "export",
    "pupils": "export_checks",
    "questions": "export_checks",
}


@pytest.fixture
def at_work(classroom):
    add_pupils(classroom, CLASS)
    checks = [set_for(classroom, name, is_open=False) for name in ("До теми", "Ольга Мороз")]
    for pupil in pupils_of(classroom):
        practise(pupil, "sum", "12 34")
        practise(pupil, "product", "23")
        on_paper(checks[0], pupil, misses=1)
    return classroom


@pytest.mark.parametrize("language", ["uk", "en"])
def test_every_export_gives_the_class_back(as_teacher, at_work, language):
    as_teacher.cookies["django_language"] = language
    for table, route in EXPORTS.items():
        for extension in ("csv", "xlsx"):
            data = get(as_teacher, route, at_work.pk, table, extension).getvalue()
            assert sorted(read_file(data)) == sorted(CLASS), (table, extension)


def test_all_that_is_held_on_a_pupil_gives_that_pupil(as_teacher, at_work):
    data = get(as_teacher, "pupil_data", at_work.pupils.earliest("pk").pk).getvalue()
    assert read_file(data) == [CLASS[0]]
