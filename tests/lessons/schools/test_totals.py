"""The school's page: its figures are the teachers' own, and it names no child."""

import re
from datetime import date, timedelta
from random import Random
from statistics import mean

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from divozviri_site.demo.school import fill
from games.leagues import League
from lessons.accounts.models import Role
from lessons.answers.models import Answer
from lessons.checks import setting
from lessons.classrooms import classes, enrolment, erasure
from lessons.classrooms.models import Classroom
from lessons.classrooms.pupils import set_archived
from lessons.schools import repeats, tallies
from lessons.schools.models import Repeat, Tally
from tests.support.cast import call, client_of, make_classroom, make_teacher
from tests.support.checks import Screen, copy_of, enrol, on_paper, set_for
from tests.support.heads import client_for, url
from tests.support.reports import at, cells, get, practise, rows_of, section, words

PERIODS = [
    *({"period": each} for each in ("today", "week", "month", "year", "all")),
    {"from": "2026-07-01", "to": "2026-08-31"},
    {"from": "2026-06-30", "to": "2026-09-01"},
    {"from": "2026-07-02"},
    {"to": "2026-08-30"},
]


def total_of(client, classroom, **query):
    totals = client.get(url("school"), query).context["totals"]
    return next(each for each in totals if each.listed.classroom == classroom)


def assert_agree(as_head, teacher, classroom, query):
    own = get(client_for(teacher), "overview", classroom.pk, **query).context
    total = total_of(as_head, classroom, **query)
    played = {each.pupil for each in own["figures"] if each.has_played}
    assert (total.practised, total.size) == (len(played), len(own["figures"]) // 3)
    answers = Answer.objects.first_tries().exclude(skill="typing")
    answers = answers.filter(pupil__in=[each.pupil for each in own["figures"]])
    days = answers.filter(day__lte=own["period"].last).values_list("day", flat=True)
    assert total.last_day == max(days, default=None)
    for shown in total.leagues:
        behind = [e for e in own["figures"] if e.league == shown.league and e.accuracy.answers]
        assert shown.pupils == len(behind)
        if behind:
            assert shown.accuracy.share == own["totals"][shown.league]
        if behind and shown.league != League.NUMBER:
            assert shown.accuracy.facts == int(mean(each.practised for each in behind) + 0.5)


@pytest.fixture
def _nothing_held_back(monkeypatch):
    monkeypatch.setattr("lessons.schools.totals.FEWEST_PUPILS", 1)


@pytest.mark.usefixtures("_nothing_held_back")
def test_the_figures_are_those_that_each_class_s_teacher_sees(head, teacher, classroom):
    far = make_classroom(teacher, "2-Б")
    classes.change_class(far, time_zone="Pacific/Auckland")
    far.refresh_from_db()
    pupils, rng = [*enrol(classroom, 3), *enrol(far, 3)], Random(1)
    for number, day in enumerate(["06-30", "07-01", "07-31", "08-15", "08-30", "08-31"]):
        with at(f"2026-{day}T13:00"):  # Auckland is in the next day.
            for pupil in rng.sample(pupils, 4):
                facts = " ".join(rng.sample(["34", "78", "85", "26", "85-inverse"], 2))
                practise(pupil, rng.choice(["sum", "product"]), facts, off_by=rng.randrange(2))
        if number == 3:
            tallies.catch_up()
    with at("2026-08-31T14:00"):
        enrolment.move(pupils[0], far)
        set_archived(pupils[3], True)
        assert classes.carry_over(teacher, classroom, "3-А", 3, leaving=[pupils[1]])
        as_head = client_for(head)
        for _partly_and_wholly_added_up in range(2):
            for query in PERIODS:
                for each in (classroom, far):
                    assert_agree(as_head, teacher, each, query)
            tallies.catch_up()
        assert not tallies.backlog()
        assert total_of(as_head, far, period="year").practised > 0


@pytest.mark.one_database
@pytest.mark.usefixtures("_nothing_held_back")
def test_the_figures_agree_for_every_kind_of_question_and_after_a_rebuild(db, monkeypatch):
    monkeypatch.setattr("divozviri_site.demo.school.DAYS_OF_HISTORY", 7)
    monkeypatch.setattr(tallies, "ANSWERS_AT_ONCE", 97)
    with at("2026-03-03T10:00"):
        demo = fill()
    with at("2026-03-03T11:00"):
        tallies.catch_up()
        as_head = client_for(demo.teacher.school.teachers.get(role=Role.HEAD))
        for period in ("today", "all"):
            assert_agree(as_head, demo.teacher, demo.pupil.classroom, {"period": period})

        def stored():
            return sorted(row[1:] for row in Tally.objects.values_list())

        in_pieces = stored()
        monkeypatch.setattr(tallies, "ANSWERS_AT_ONCE", 10**6)
        Tally.objects.update(answers=0)
        call_command("rebuild_totals")
    assert stored() == in_pieces
    days = Tally.objects.filter(is_month=False)
    assert sum(each.answers for each in days) == Answer.objects.counted().count()


@pytest.mark.usefixtures("_nothing_held_back")
def test_answers_under_a_wrong_clock_are_counted_on_their_own_days(head, teacher, classroom, pupil):
    for moment in ("2026-08-20T10:00", "2031-01-01T10:00", "1970-01-02T10:00", "2026-08-19T10:00"):
        with at(moment):
            practise(pupil, "sum", "34")
        tallies.catch_up()
    with at("2026-08-21T10:00"):
        as_head = client_for(head)
        found = [total_of(as_head, classroom, period=each) for each in ("week", "all")]
    assert [each.leagues[0].accuracy.share.answers for each in found] == [2, 4]


def test_a_batch_that_two_have_counted_at_once_is_added_once(pupil, monkeypatch):
    with at("2026-03-03T10:00"):
        practise(pupil, "sum", "34 35")
    counted = tallies._counted

    def overtaken(answers):
        monkeypatch.setattr(tallies, "_counted", counted)
        tallies.catch_up()
        return counted(answers)

    monkeypatch.setattr(tallies, "_counted", overtaken)
    tallies.catch_up()
    assert [each.answers for each in Tally.objects.all()] == [2, 2]


def test_the_bookmark_stays_behind_answers_that_may_have_overtaken_others(pupil):
    practise(pupil, "sum", "34")
    tallies.catch_up()
    assert not Tally.objects.exists()


def test_a_long_backlog_is_added_up_behind_a_page_that_goes_on_by_itself(
    as_head, classroom, pupil, monkeypatch
):
    with at("2026-03-03T10:00"):
        practise(pupil, "sum", "34 35")
    monkeypatch.setattr("lessons.schools.views.totals.MOST_READ_FROM_THE_LOG", 1)
    with monkeypatch.context() as hurried:
        hurried.setattr("lessons.schools.views.totals.PATIENCE_SECONDS", -1)
        for address in (url("school"), url("export", "csv")):
            waiting = as_head.get(address)
            assert (waiting.status_code, waiting["Refresh"]) == (202, "2")
    assert total_of(as_head, classroom, period="all").practised == 1
    assert not tallies.backlog()


def test_a_fierce_beast_is_practice_but_no_part_of_accuracy(as_head, classroom, pupil):
    call(pupil, "sum", "H3 T7", 20)
    total = total_of(as_head, classroom)
    assert (total.practised, total.leagues[0].pupils) == (1, 0)


def test_a_class_that_has_not_practised_is_named_with_its_last_day(as_head, teacher, classroom):
    busy, _empty = make_classroom(teacher, "2-Б"), make_classroom(teacher, "2-В")
    with at("2026-03-03T10:00"):
        practise(enrol(classroom, 2)[0], "sum", "34")
    practise(enrol(busy, 3)[0], "sum", "34")
    page = as_head.get(url("school"))
    assert section(page, "use") == "Pupils who practised: 1 of 5. No practice in this period: 2-А ."
    assert "2-А Practised: 0 of 2 last on 3 March 2026" in words(page.text)


def test_classes_stand_by_grade_and_name_whatever_their_results(as_head, teacher, outsider):
    for name, grade, off_by in [("Ґ", 2, 0), ("Я", 1, 1), ("Д", 2, 1), ("Г", 2, 1)]:
        each = teacher.classrooms.create(name=name, grade=grade)
        practise(enrol(each, 1)[0], "sum", "34", off_by=off_by)
    make_classroom(outsider, "Чужий")
    make_teacher("parent", role=Role.PARENT).classrooms.create(name="Сім’я", is_family=True)
    page = as_head.get(url("school"))
    assert re.findall("<strong>(.+)</strong>", page.text.partition("<main")[2]) == [*"ЯГҐД"]
    assert "Teacher" not in words(page.text.partition("<main")[2])


def test_classes_of_one_name_are_told_apart_by_teacher_and_not_by_code(
    as_head, classroom, other_teacher
):
    make_classroom(other_teacher, "2-а")
    text = as_head.get(url("school")).text
    assert "2-А (Teacher)" in text
    assert "2-а (Other)" in text


def test_a_result_of_two_pupils_is_only_for_their_teachers(as_head, head, classroom):
    pupils = enrol(classroom, 3)
    checks = [before := set_for(classroom), setting.repeat(before, is_open=False)]
    for pupil in pupils[:2]:
        practise(pupil, "product", "34 35")
        for check in checks:
            on_paper(check, pupil, misses=3)

    def shown():
        row = rows_of(as_head.get(url("export", "csv")))[2]
        [cell] = cells(as_head.get(url("school")), "product")
        return row["Accuracy, %"], row["After, %"], re.findall(r"\d+%", cell)

    assert shown() == ("", "", [])
    classroom.teachers.add(head)
    assert shown() == ("100", "70", ["100%", "70%", "70%"])
    classroom.teachers.remove(head)
    practise(pupils[2], "product", "34", off_by=1)
    assert shown() == ("80", "", ["80%"])
    assert cells(as_head.get(url("school")), "product")[0].startswith(
        "80% of 5 answers too few to judge 3 pupils · about 2 different facts each"
    )


def test_checks_compare_as_on_the_teacher_s_page_whatever_changes(
    as_head, as_teacher, teacher, classroom
):
    pupils = enrol(classroom, 9)
    before = set_for(classroom)
    set_for(classroom, size=12)
    after = setting.repeat(before, is_open=True)
    setting.repeat(after, "Not begun", is_open=False)
    for number, pupil in enumerate(pupils):
        on_paper(before, pupil, misses=5 + number % 2)
        if number:
            on_paper(after, pupil, misses=number % 3)

    def compared():
        address = reverse("checks:compare", args=[classroom.pk])
        own = as_teacher.get(address, {"before": before.pk, "after": after.pk}).context["compared"]
        for _worked_out_and_then_kept in range(2):
            repeat = total_of(as_head, classroom).leagues[2].repeat
            shown = repeat.score_before, repeat.score_after, repeat.change
            assert (shown, repeat.pupils) == (own.whole_class, own.finished_both)
        return repeat.pupils, repeat.score_after.right, repeat.change

    assert compared() == (8, 71, "higher")
    Screen(client_of(pupils[0]), copy_of(after, pupils[0])).answer(right=6, wrong=4)
    assert compared() == (9, 77, "higher")
    on_paper(after, pupils[3], misses=1)
    assert compared() == (9, 76, "higher")
    set_archived(pupils[1], True)
    enrolment.move(pupils[2], make_classroom(teacher, "2-Б"))
    assert compared() == (7, 59, "higher")
    erasure.begin(pupils[4])
    assert not Repeat.objects.exists()
    repeats.catch_up()
    assert Repeat.objects.get().pupils == compared()[0] == 6
    yesterday = classroom.today() - timedelta(1)
    assert total_of(as_head, classroom, to=yesterday).leagues[2].repeat is None


def test_no_page_or_file_of_a_head_names_a_pupil_or_opens_a_way_to_one(
    as_head, as_teacher, teacher, other_teacher, classroom, pupil
):
    classroom.teachers.add(other_teacher)
    make_classroom(other_teacher, classroom.name)
    practise(pupil, "sum", "34")
    before = set_for(classroom, f"Для {pupil.given_name}")
    for check in (before, setting.repeat(before, before.name, is_open=False)):
        on_paper(check, pupil)
    as_teacher.post(reverse("classrooms:invite_to_class", args=[classroom.pk]))
    invitation = classroom.invitations.get()
    addresses = [
        *(url(name) for name in ("school", "teachers", "record")),
        *(url(name, other_teacher) for name in ("remove", "reset", "make_head")),
        *(url("hand_on", classroom), url("withdraw", invitation)),
    ]
    seen = [
        send(each, follow=True).text for each in addresses for send in (as_head.get, as_head.post)
    ]
    seen += [str(rows_of(as_head.get(url("export", kind)))) for kind in ("csv", "xlsx")]
    secrets = pupil.given_name, pupil.family_name, classroom.code, classroom.spaced_code
    assert [each for each in (*secrets, invitation.token) if each in "".join(seen)] == []
    assert as_head.get(reverse("reports:overview", args=[classroom.pk])).status_code == 404


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_export_has_the_page_s_figures_and_keeps_names_as_text(as_head, classroom, kind):
    Classroom.objects.update(name="=1+1")
    with at("2026-03-03T10:00"):
        for pupil in enrol(classroom, 4)[:3]:
            practise(pupil, "sum", "34 35 36")
            practise(pupil, "sum", "34", off_by=1)
    first, second, _third = rows_of(as_head.get(url("export", kind), {"period": "all"}))
    numbers = [
        "Pupils",
        "Pupils who practised",
        "Answers",
        "Accuracy, %",
        "Different facts a pupil",
    ]
    assert [int(first[name]) for name in numbers] == [4, 3, 12, 75, 3]
    assert first["Name of the class"] == {"csv": "'=1+1", "xlsx": "=1+1"}[kind]
    assert str(first["Last practised"]) == str(date(2026, 3, 3))
    assert second["Accuracy, %"] == ""


def test_a_period_that_makes_no_sense_is_explained_and_exports_nothing(as_head, classroom):
    page = as_head.get(
        url("export", "csv"), {"from": "2026-03-03", "to": "2026-03-01"}, follow=True
    )
    assert "The first day is after the last day." in page.text


def test_a_school_with_no_classes_has_a_page_and_an_export(as_head):
    assert "no classes yet" in as_head.get(url("school")).text
    assert rows_of(as_head.get(url("export", "csv"))) == []


def test_the_queries_do_not_grow_with_the_classes(as_head):
    def queries_with_another_class(number):
        classroom = make_classroom(make_teacher(f"teacher-{number}"), f"{number}-А")
        pupils = enrol(classroom, 3)
        for check in (before := set_for(classroom), setting.repeat(before, is_open=False)):
            on_paper(check, pupils[0])
        with at("2026-03-03T10:00"):
            practise(pupils[0], "sum", "34")
        practise(pupils[1], "sum", "34")
        tallies.catch_up()
        repeats.catch_up()
        with CaptureQueriesContext(connection) as queries:
            for name in ("school", "teachers"):
                as_head.get(url(name), {"period": "all"})
        return len(queries)

    assert len({queries_with_another_class(number) for number in range(3)}) == 1


def test_the_page_opens_when_nothing_can_be_written(as_head, classroom, pupil, monkeypatch):
    def refuse(*_rows):
        raise OperationalError("database or disk is full")

    for check in (before := set_for(classroom), setting.repeat(before, is_open=False)):
        on_paper(check, pupil)
    monkeypatch.setattr(Repeat.objects, "bulk_create", refuse)
    assert total_of(as_head, classroom).leagues[2].repeat.pupils == 1


def test_the_page_reads_no_answer_of_another_school(as_head, outsider, pupil, monkeypatch):
    [stranger] = enrol(make_classroom(outsider, "2-Б"), 1)
    practise(stranger, "sum", "34 56")
    practise(pupil, "sum", "12")
    read = []
    monkeypatch.setattr(tallies, "_bit_of", lambda _kind, _league, cards: read.append(cards))
    assert total_of(as_head, pupil.classroom).practised == 1
    assert read == [pupil.answers.get().cards]
