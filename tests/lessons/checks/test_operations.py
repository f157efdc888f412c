"""Checks of subtraction, division, houses and two-digit steps, from the screen to the export."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from games.leagues import League
from lessons.answers.models import Answer
from lessons.checks import setting
from lessons.checks.models import Check
from lessons.checks.parents import finished_checks, sentences_on
from lessons.checks.results import compare
from lessons.curriculum.check_terms import Terms
from lessons.curriculum.differences import Change
from tests.support.checks import Screen, copy_of, enrol, exported, on_paper, set_for, words_of
from tests.support.pdfs import pages_of


def mixed(classroom, league, size=14):
    return set_for(classroom, league=league, size=size, operation="", highest=9)


@pytest.mark.parametrize("league", League)
def test_a_mixed_check_is_asked_in_full_and_is_evidence_of_each_operation(
    classroom, as_pupil, pupil, league
):
    check = mixed(classroom, league)
    screen = Screen(as_pupil, copy_of(check, pupil))
    for task in copy_of(check, pupil).tasks:
        assert task.kind == "house" or f"<b>{task.label}</b>" in screen.page.text
        assert "hint-picture" not in screen.page.text
        screen.send(typed=task.written(task.right))
    assert "Every answer is right" in screen.page.text
    logged = Answer.objects.counted().filter(is_right=True)
    assert {answer.task.item.operation for answer in logged} == set(check.terms.operations)
    assert not {answer.kind for answer in logged} & {"hidden_card", "missing_number"}


def test_a_house_takes_its_missing_pair_either_way_round_and_no_pair_that_it_shows(
    classroom, as_pupil, as_teacher, pupil
):
    check = set_for(classroom, operation="factor-pairs")
    screen = Screen(as_pupil, copy_of(check, pupil))
    first, second, *_others = copy_of(check, pupil).tasks
    assert not [way for way in first.sought if way.label in screen.page.text]
    screen.send(typed=first.sought[-1].label)
    screen.send(typed=second.floors[0].label)
    assert copy_of(check, pupil).screen_marks == [True, False]
    row = exported(as_teacher, classroom, "questions")[0]
    assert row["Typed on screen"] == first.sought[-1].label
    assert row["Right answer"].split(" = ") == [way.label for way in first.sought]


def test_a_house_on_paper_shows_its_floors_and_its_key_has_every_right_pair(
    classroom, as_teacher, pupil
):
    check = set_for(classroom, league=League.SUM, size=17, operation="bonds")
    sheet, key = pages_of(as_teacher.get(reverse("checks:sheets", args=[check.pk])).content)
    assert "two numbers from 1 to 9" in sheet
    for number, house in enumerate(copy_of(check, pupil).tasks, 1):
        for way in house.item.ways:
            assert (f"{way.head}+{way.tail}" in sheet) == (way not in house.sought)
        assert f"{number}) {house.item.total} = {' = '.join(map(str, house.sought))}" in key


def test_nothing_in_ukrainian_has_an_english_sign(classroom, as_teacher, as_pupil, pupil, settings):
    settings.LANGUAGE_CODE = "uk"
    check = mixed(classroom, League.PRODUCT)
    copy = copy_of(check, pupil)
    screen, texts = Screen(as_pupil, copy), []
    for _task in copy.tasks:
        texts.append(screen.page.text)
        screen.send(typed="99")
    on_paper(setting.repeat(check, is_open=False), pupil)
    sheets = as_teacher.get(reverse("checks:sheets", args=[check.pk])).content
    whole = [
        screen.page.text,
        *pages_of(sheets),
        as_teacher.get(check.get_absolute_url()).text,
        as_teacher.get(reverse("checks:mark", args=[copy.pk])).text,
        as_teacher.get(reverse("checks:compare", args=[classroom.pk])).text,
    ]
    assert all(" · " in text and " : " in text for text in whole)
    assert not [text for text in texts + whole if "×" in text or "÷" in text]


def test_two_digit_sums_are_reported_and_compared_by_step(classroom, as_teacher):
    pupils = enrol(classroom, 6)
    before = set_for(classroom, league=League.NUMBER, size=12, operation="two-digit-addition")
    after = setting.repeat(before, is_open=False)
    for pupil in pupils:
        on_paper(before, pupil, misses=12)
        on_paper(after, pupil)
    page = words_of(as_teacher.get(before.get_absolute_url()))
    assert "<b>adding across a ten</b> <span> 0 of 24 </span>" in page
    assert "adding whole tens (4)" in page
    assert not [task for task in copy_of(before, pupils[0]).tasks if task.label in page]
    assert [row for _step, row in compare(before, after).facts] == [
        ((0, 24), (24, 24), Change.HIGHER)
    ] * 3
    steps = {row["Two-digit step"] for row in exported(as_teacher, classroom, "questions")}
    assert steps == {"adding whole tens", "adding with no crossing", "adding across a ten"}


def test_one_pupil_s_many_answers_to_a_step_are_no_gain_of_the_class(classroom):
    learner, *others = enrol(classroom, 6)
    before = set_for(classroom, league=League.NUMBER, size=24, operation="two-digit-addition")
    after = setting.repeat(before, is_open=False)
    on_paper(before, learner, misses=24)
    on_paper(after, learner)
    for pupil in others:
        on_paper(before, pupil)
        on_paper(after, pupil)
    assert {row.change for _step, row in compare(before, after).facts} == {Change.TOO_SMALL}


def test_a_mixed_check_opens_into_its_operations_for_the_teacher_and_the_parents(
    classroom, as_teacher, pupil
):
    check = mixed(classroom, League.SUM, size=20)
    on_paper(check, pupil)
    results = as_teacher.get(check.get_absolute_url()).context["results"]
    assert results.operations == [("addition", (8, 8)), ("subtraction", (8, 8)), ("bonds", (4, 4))]
    (sentence,) = sentences_on(finished_checks([pupil])[pupil.pk])
    assert "(addition, subtraction and number bonds): 20 of 20" in sentence


def test_a_check_that_was_stored_as_heads_and_tails_keeps_its_questions_and_marks(
    transactional_db, classroom, pupil
):
    # The data cannot be migrated back, so the empty tables are made again as they first were.
    with connection.schema_editor() as editor:
        for model in Check.copies.field.model, Check:
            editor.delete_model(model)
    call_command("migrate", "checks", "zero", fake=True, verbosity=0)
    old = MigrationExecutor(connection).migrate([("checks", "0001_initial")]).apps
    questions = [[7, 8], [3, 7]]
    stored = old.get_model("checks", "Check").objects.create(
        classroom_id=classroom.pk,
        league="product",
        size=2,
        forms={"A": questions},
        day="2026-09-01",
    )
    stored.copies.create(pupil_id=pupil.pk, letter="A", questions=questions, typed=["56", "20"])
    call_command("migrate", "checks", verbosity=0)
    # The apps that depend on checks were marked as undone too, though their tables stayed.
    call_command("migrate", fake=True, verbosity=0)
    check = Check.objects.get()
    copy = copy_of(check, pupil)
    assert check.terms == Terms(League.PRODUCT, 2, operation="multiplication")
    assert [task.label for task in copy.tasks] == ["7 × 8", "3 × 7"]
    assert check.tasks_in(check.forms["A"]) == copy.tasks
    assert copy.screen_marks == [True, False]
