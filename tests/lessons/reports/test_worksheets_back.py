"""A worksheet goes home with a code, and comes back into the record."""

import re
from datetime import date, timedelta
from itertools import chain

import pytest
from django.urls import reverse
from django.utils import timezone

from games.leagues import League
from lessons.answers.log import rebuild_caches
from lessons.answers.mastery import masteries_of
from lessons.answers.models import Answer
from lessons.classrooms import enrolment, erasure
from lessons.classrooms.models import Assignment, Pupil
from lessons.creatures.book import books_of
from lessons.curriculum.evidence.memory import Level
from lessons.curriculum.items import items_of
from lessons.journey.plans import plans_for
from lessons.reports.figures import Share, figures_of
from lessons.reports.findings import who_has_not_played
from lessons.reports.live import State, presence_in
from lessons.reports.models import PrintedSheet, SheetMarks
from lessons.reports.parents.report import family_reports
from lessons.reports.periods import Period
from lessons.reports.worksheets import marking
from lessons.reports.worksheets.choosing import sheet_around
from lessons.reports.worksheets.handing_out import KEPT_FOR, hand_out
from tests.support.cast import make_classroom
from tests.support.pdfs import pages_of
from tests.support.reports import at, get, practise, words


def print_codes(client, classroom, **query):
    """The code on each sheet, less the key's page."""
    pages = pages_of(get(client, "worksheet_pdf", classroom.pk, league="sum", **query).content)
    return [re.search(r"Code (\d{5})", page)[1] for page in pages[:-1]]


def type_code(client, classroom, code):
    url = reverse("reports:worksheets_back", args=[classroom.pk])
    return client.get(url, {"code": code}, follow=True)


def save(client, page, **fields):
    seen = re.search(r'name="seen" value="(\d*)"', page.text)[1]
    return client.post(page.request["PATH_INFO"], {"seen": seen, **fields}, follow=True)


def mark_a_sheet(pupil, missed=(), untried=()):
    [sheet] = hand_out(pupil.classroom, [sheet_around(list(items_of(League.SUM))[:1])])
    return marking.enter(sheet, pupil, missed, untried, None)


def caches_of(pupil):
    totals = pupil.daily_totals.values_list("day", "skill", "assignment_number", "answers", "right")
    return masteries_of([pupil]), sorted(totals)


@pytest.fixture
def page(as_teacher, classroom, pupil):
    """The page at which the pupil's own sheet is marked."""
    [code] = print_codes(as_teacher, classroom, who=f"pupil:{pupil.pk}")
    return type_code(as_teacher, classroom, code)


def test_each_pupils_code_opens_that_pupils_problems(as_teacher, classroom, pupil, classmate):
    practise(classmate, "sum", "89", off_by=1)
    codes = print_codes(as_teacher, classroom, own="on")
    # What the pupil knows moves on while the sheet is at home.
    practise(classmate, "sum", "89", times=3)
    first, second = (words(type_code(as_teacher, classroom, code).text) for code in codes)
    assert pupil.full_name in first
    assert classmate.full_name in second
    assert ("8 + 9 = 17" in first, "8 + 9 = 17" in second) == (False, True)


def test_the_marks_land_in_the_results_and_the_export(as_teacher, classroom, pupil, page):
    assert "Saved: 22 of 24." in save(as_teacher, page, missed=[1, 2]).text
    period = Period.named("week", classroom.today())
    [sums] = [each for each in figures_of([pupil], period) if each.league == League.SUM]
    assert sums.accuracy == Share(22, 24)
    rows = get(as_teacher, "export", classroom.pk, "answers", "csv").getvalue().decode()
    assert (rows.count("paper worksheet"), rows.count("✗")) == (24, 2)
    missed = PrintedSheet.objects.get().tasks[0].item
    assert masteries_of([pupil])[pupil.pk, League.SUM].level(missed) == Level.SHAKY
    fact_page = get(as_teacher, "pupil_fact", pupil.pk, "sum", missed.slug)
    assert "wrong on a worksheet" in fact_page.text


def test_one_sheet_makes_no_fact_known_since_its_repeats_can_be_copied(as_teacher, pupil, page):
    save(as_teacher, page)
    mastery = masteries_of([pupil])[pupil.pk, League.SUM]
    assert {each.level for each in mastery.memories.values()} == {Level.STARTED}
    assert min(each.answers for each in mastery.memories.values()) >= 2


def test_no_creature_hatches_out_of_the_childs_sight(as_teacher, pupil, page):
    before = books_of([pupil])[pupil.pk, League.SUM].pages
    save(as_teacher, page)
    after = books_of([pupil])[pupil.pk, League.SUM].pages
    assert [each.look.growth for each in after] == [each.look.growth for each in before]


@pytest.mark.parametrize("league", League)
def test_every_kind_of_problem_is_logged_as_the_log_is_read_again(classroom, pupil, league):
    kinds = {(type(item), item.operation): item for item in items_of(league)}
    for item in kinds.values():
        [sheet] = hand_out(classroom, [sheet_around([item])])
        stored = PrintedSheet.objects.get(pk=sheet.pk)
        marks = marking.enter(stored, pupil, [1, len(sheet.tasks)], [], None)
        answers = Answer.objects.filter(question__round=marks.round).order_by("pk")
        printed = sheet_around([item])
        assert [each.task for each in answers] == [*chain(*printed.houses), *printed.problems]
        assert answers.counted().filter(is_right=False).count() == 2
    as_kept = caches_of(pupil)
    rebuild_caches(pupil)
    assert caches_of(pupil) == as_kept


def test_what_was_not_tried_counts_as_nothing(as_teacher, pupil, page):
    refused = save(as_teacher, page, untried=range(1, 25))
    assert "No problem was tried" in refused.text
    assert "Saved: 11 of 12." in save(as_teacher, page, missed=[3], untried=range(13, 25)).text
    assert pupil.answers.count() == 12


def test_a_form_sent_twice_is_entered_once(as_teacher, pupil, page):
    for _tap in range(2):
        assert "Saved: 23 of 24." in save(as_teacher, page, missed=[5]).text
    assert pupil.answers.count() == 24


def test_an_old_form_replaces_no_marks_unseen(as_teacher, pupil, page):
    save(as_teacher, page, missed=[5])
    refused = save(as_teacher, page, missed=[6, 7])
    assert "has just changed" in refused.text
    assert SheetMarks.objects.get().missed == [5]
    assert "Saved: 22 of 24." in save(as_teacher, refused, missed=[6, 7]).text
    assert (pupil.answers.count(), pupil.answers.filter(is_right=False).count()) == (24, 2)


def test_a_correction_keeps_its_day_and_its_assignment(classroom, pupil):
    goal = Assignment.objects.create(classroom=classroom, league="sum", goal=50, counts="right")
    marks, day = mark_a_sheet(pupil, missed=[1, 2, 3]), classroom.today()
    Assignment.objects.update(ended_at=timezone.now())
    with at(f"{day + timedelta(9)}T12:00"):
        marking.enter(marks.sheet, pupil, [4], [], marks.pk)
    totals = pupil.daily_totals.values_list("day", "assignment_number", "answers", "right")
    assert list(totals) == [(day, goal.pk, 24, 23)]


def test_corrected_marks_leave_what_the_right_ones_would_have(pupil, classmate):
    marks = mark_a_sheet(pupil, missed=[5, 6], untried=[24])
    marking.enter(marks.sheet, pupil, [6, 7], [1, 2], marks.pk)
    marking.enter(marks.sheet, classmate, [6, 7], [1, 2], None)
    columns = "question__turn", "question__is_solved", "source", "typed_value", "is_right", "slip"
    one, other = (
        (list(each.answers.order_by("pk").values_list(*columns)), *caches_of(each)[0].values())
        for each in (pupil, classmate)
    )
    assert one == other


def test_parents_hear_of_sheets_and_not_of_the_days_of_their_marking(classroom, pupil):
    def first_sentence():
        return family_reports(classroom, [pupil])[0].sentences[0]

    with at("2026-10-05T12:00"):
        mark_a_sheet(pupil)
        mark_a_sheet(pupil)
        assert "practised addition on paper. The teacher has marked 2 paper" in first_sentence()
    with at("2026-10-06T12:00"):
        practise(pupil, "sum", "12")
        mark_a_sheet(pupil)
        assert "on 1 of the last 30 days. The teacher has marked 3 paper" in first_sentence()


@pytest.mark.parametrize("has_played", [True, False])
def test_evenings_of_marking_are_no_days_of_play_that_others_missed(
    classroom, pupil, classmate, has_played
):
    with at("2026-10-23T12:00"):
        if has_played:
            practise(classmate, "sum", "12")
    for day in (26, 27, 28):
        with at(f"2026-10-{day}T18:00"):
            mark_a_sheet(pupil)
    absences = who_has_not_played([pupil, classmate], Period.named("week", date(2026, 10, 28)))
    assert absences == ([] if has_played else [(classmate, None)])


def test_the_key_says_where_the_marks_go(as_teacher, classroom, pupil):
    _sheet, key = pages_of(get(as_teacher, "worksheet_pdf", classroom.pk, league="sum").content)
    assert "Worksheets that came back" in key


def test_marks_that_are_removed_leave_the_record_as_it_was(as_teacher, pupil, page):
    practise(pupil, "sum", "12 13 14", times=2)
    before = caches_of(pupil)
    save(as_teacher, page, missed=range(1, 20))
    again = as_teacher.get(page.request["PATH_INFO"])
    assert "out of the record" in save(as_teacher, again, remove="").text
    assert (caches_of(pupil), pupil.answers.count()) == (before, 6)
    assert "Nothing was changed" in save(as_teacher, again, remove="").text


def test_a_sheet_counts_toward_practice_but_not_toward_a_game(as_teacher, classroom, pupil, page):
    goals = {"classroom": classroom, "league": "sum", "goal": 50, "counts": "right"}
    practice = Assignment.objects.create(**goals)
    game = Assignment.objects.create(**goals, game="horde")
    save(as_teacher, page, missed=[1])
    errands = plans_for([pupil])[pupil.pk].errands
    assert {each.number: each.so_far for each in errands} == {practice.pk: 23, game.pk: 0}


def test_a_sheet_is_no_turn_at_a_tablet(as_teacher, classroom, pupil, page):
    save(as_teacher, page, missed=[22, 23, 24])
    [before_playing] = presence_in(classroom)
    assert (before_playing.state, before_playing.answers_today) == (State.WAITING, 0)
    Pupil.objects.update(is_signed_in=True, last_seen=Answer.objects.last().answered_at)
    assert presence_in(classroom)[0].state == State.PLAYING


def test_a_sheet_for_all_goes_down_the_register(as_teacher, classroom, pupil, classmate):
    [code] = print_codes(as_teacher, classroom)
    assert "Whose sheet is it?" in type_code(as_teacher, classroom, code).text
    args = [classroom.pk, PrintedSheet.objects.get().pk, pupil.pk]
    second = save(as_teacher, get(as_teacher, "mark_sheet", *args), missed=[1])
    assert classmate.full_name in second.text
    listed = words(save(as_teacher, second).text)
    assert f"{pupil.full_name} 23 of 24 {classmate.full_name} 24 of 24" in listed


def test_a_pupils_own_sheet_is_marked_for_nobody_else(as_teacher, classroom, classmate, page):
    args = [classroom.pk, PrintedSheet.objects.get().pk, classmate.pk]
    assert as_teacher.post(reverse("reports:mark_sheet", args=args)).status_code == 404


def test_a_sheet_printed_again_keeps_its_code_until_it_is_marked(as_teacher, classroom, pupil):
    query = {"items": "85,76"}
    first = print_codes(as_teacher, classroom, **query)
    assert print_codes(as_teacher, classroom, **query) == first
    marking.enter(PrintedSheet.objects.get(), pupil, [], [], None)
    assert print_codes(as_teacher, classroom, **query) != first


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1234", "has five digits"), ("abc", "has five digits"), ("00000", "No worksheet of this")],
)
def test_a_wrong_code_is_refused_with_its_cause(as_teacher, classroom, page, typed, cause):
    refused = type_code(as_teacher, classroom, typed).text
    assert cause in refused
    assert f'value="{typed}"' in refused


def test_a_code_is_read_as_people_type_it(as_teacher, classroom, pupil, page):
    code = str(PrintedSheet.objects.get().code)
    assert 'name="seen"' in type_code(as_teacher, classroom, f" Code {code[:2]} {code[2:]}").text


def test_a_sheet_follows_its_pupil_to_another_class(as_teacher, teacher, classroom, pupil, page):
    code, other = PrintedSheet.objects.get().code, make_classroom(teacher, "2-Б")
    enrolment.move(pupil, other)
    assert pupil.given_name not in type_code(as_teacher, classroom, code).text
    assert "Saved: 24 of 24." in save(as_teacher, type_code(as_teacher, other, code)).text


def test_an_old_sheet_goes_and_its_answers_stay(as_teacher, classroom, pupil, page):
    save(as_teacher, page)
    later = classroom.today() + KEPT_FOR + timedelta(1)
    with at(f"{later}T12:00"):
        [new] = hand_out(classroom, [sheet_around(list(items_of(League.SUM))[:1])])
    assert (list(PrintedSheet.objects.all()), pupil.answers.count()) == ([new], 24)


def test_erasing_a_pupil_takes_their_sheets(as_teacher, pupil, page, transactional_db):
    save(as_teacher, page)
    erasure.erase(pupil)
    assert (PrintedSheet.objects.count(), SheetMarks.objects.count()) == (0, 0)
