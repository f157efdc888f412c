"""Worksheets beyond the deck's facts: inverse facts, houses, guests and two-digit steps."""

import operator
import re

import pytest

from games.leagues import League
from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.curriculum.items import items_of
from lessons.curriculum.path import lessons_of
from lessons.curriculum.programmes import TOPICS
from lessons.curriculum.two_digits import STEPS
from lessons.reports.worksheets.choosing import PROBLEMS, own_sheets, sheet_around
from tests.support.pdfs import pages_of
from tests.support.reports import get, practise

WORKS = {
    **{"+": operator.add, "−": operator.sub, "×": operator.mul, "·": operator.mul},
    **{"÷": operator.truediv, ":": operator.truediv},
}


def key_of(client, pupil, **query):
    """The sheet, and the key's lines, once each of those is seen to be true."""
    sheet, key = pages_of(get(client, "worksheet_pdf", pupil.classroom_id, **query).content)
    lines = re.findall(r"(\[?(\d+)]? (\S) \[?(\d+)]? = (\d+))", key)
    assert all(WORKS[sign](int(a), int(b)) == int(value) for _, a, sign, b, value in lines)
    return sheet, [line for line, *_ in lines]


@pytest.mark.parametrize("league", League)
def test_any_one_item_makes_a_full_sheet_that_asks_it(league):
    for item in items_of(league):
        sheet = sheet_around([item])
        asked = [task.item for task in sheet.problems]
        floors = [floor.fact for house in sheet.houses for floor in house]
        assert len(asked) == (15 if floors else PROBLEMS)
        assert sorted(floors) == list(item.ways) if floors else item in asked
        assert all(each in items_of(league) for each in asked)
        assert max(max(each.numbers, default=0) for each in asked) <= max([10, *item.numbers])


@pytest.mark.parametrize(("language", "sign"), [("en", "÷"), ("uk", ":")])
def test_a_mixed_sheet_has_a_true_key_in_its_language(as_teacher, pupil, language, sign):
    as_teacher.cookies["django_language"] = language
    sheet, key = key_of(as_teacher, pupil, league="product", items="bonds-24,78-inverse,cc,07")
    assert len(key) == 4 + 15
    assert f"56 {sign} 7 = 8" in key
    assert f"56 {sign} 7 =" in sheet
    assert sum("[" in line for line in key) == 4


def test_an_inverse_fact_is_written_as_far_as_the_pupil_has_come(as_teacher, pupil):
    practise(pupil, "sum", "85-inverse", off_by=1)
    practise(pupil, "sum", "94-inverse", times=2, ms=12_000)
    sheet, key = key_of(as_teacher, pupil, who=f"pupil:{pupil.pk}")
    assert "13 − 9 = 4" in key
    assert {"8 + [5] = 13", "[5] + 8 = 13"} & set(key)
    assert "13 − 8" not in sheet


def test_a_weak_step_fills_the_sheet_with_new_numbers_within_the_pupil_s_own(as_teacher, pupil):
    practise(pupil, "number", STEPS[-1].slug, off_by=1)
    Pupil.objects.update(highest_number=6)
    _sheet, key = key_of(as_teacher, pupil, who=f"pupil:{pupil.pk}", league="number")
    assert len(set(key)) == PROBLEMS
    for line in key:
        one, other = re.fullmatch(r"[1-6]([0-6]) − [1-6]([0-6]) = \d+", line).groups()
        assert one < other


@pytest.mark.parametrize("league", League)
def test_a_sheet_follows_whichever_lesson_is_assigned(pupil, league):
    Classroom.objects.update(tables_to_twelve=True)
    pupil = Pupil.objects.get()
    assignment = pupil.classroom.assignments.create(league=league)
    for lesson in (each for each in lessons_of(league) if not each.is_of_the_deck):
        assignment.lesson = lesson.slug
        assignment.save()
        [sheet] = own_sheets([pupil], None)
        if sheet.houses:
            assert [each[0].item.strength for each in sheet.houses] == [
                each.total for each in sorted(lesson.facts[:3], key=lambda bond: bond.slug)
            ]
        else:
            # Every product with zero has the same answer, so that lesson gets only a quarter.
            assert sum(task.item in lesson.facts for task in sheet.problems) >= PROBLEMS // 4


@pytest.mark.parametrize("query", [{"league": "product", "items": "05-inverse"}, {"items": "78"}])
def test_a_link_to_what_the_league_lacks_says_so(as_teacher, pupil, query):
    page = get(as_teacher, "worksheet_pdf", pupil.classroom_id, **query)
    assert "The link names facts that are not in its league." in page.text


@pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)
def test_every_topic_gives_a_new_pupil_a_full_sheet(pupil, topic):
    pupil.classroom.tables_to_twelve = True
    pupil.classroom.save()
    Assignment.objects.create(classroom=pupil.classroom, league=topic.league, topic=topic.slug)
    [sheet] = own_sheets([pupil], None)
    assert len(sheet.problems) + 9 * bool(sheet.houses) == PROBLEMS


def test_beside_a_step_a_number_to_read_comes_once(pupil):
    practise(pupil, "number", f"11 16 {STEPS[-1].slug}", off_by=1)
    [sheet] = own_sheets([pupil], League.NUMBER)
    assert sorted(each.right for each in sheet.problems if each.kind == "fact") == [11, 16]
