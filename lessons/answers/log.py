"""The answer log: adding an attempt to it and to its caches, and rebuilding the caches from it."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Q, Sum
from django.db.models.functions import Coalesce

from games.leagues import Strength
from lessons.answers.mastery import rebuild_mastery, update_mastery
from lessons.answers.models import Answer, DailyTotal, Question, Round
from lessons.classrooms.models import Assignment, Pupil
from lessons.common import sql
from lessons.curriculum.answering import written
from lessons.curriculum.mastery import quick_ms

# A longer time means that the child was away.
LONGEST_TIME = timedelta(minutes=2)

INSERT_ANSWER = """
    INSERT INTO answers_answer (
        question_id, attempt, pupil_id, classroom_id, assignment_id, league, kind, skill, cards,
        source, right_value, typed_value, is_right, slip, helped, pictures_on, milliseconds,
        is_quick, answered_at, day
    ) VALUES (
        %(question_id)s, %(attempt)s, %(pupil_id)s, %(classroom_id)s, %(assignment_id)s,
        %(league)s, %(kind)s, %(skill)s, %(cards)s, %(source)s, %(right_value)s, %(typed_value)s,
        %(is_right)s, %(slip)s, %(helped)s, %(pictures_on)s, %(milliseconds)s, %(is_quick)s,
        %(answered_at)s, %(day)s
    )
"""
ADD_TO_TOTALS = """
    INSERT INTO answers_dailytotal AS total (
        pupil_id, league, day, assignment_number, skill, slip, answers, "right", helped
    ) VALUES (
        %(pupil_id)s, %(league)s, %(day)s, COALESCE(%(assignment_id)s, 0), %(skill)s, %(slip)s,
        1, CAST(%(is_right)s AS INTEGER), CAST(%(helped)s AS INTEGER)
    ) ON CONFLICT (pupil_id, league, day, assignment_number, skill, slip) DO UPDATE SET
        answers = total.answers + 1,
        "right" = total."right" + excluded."right",
        helped = total.helped + excluded.helped
"""


def answer_to(
    question: Question, pupil: Pupil, typed: Strength, milliseconds: int | None, now: datetime
) -> Answer:
    """The unsaved row for the question's next attempt."""
    task, classroom = question.task, pupil.classroom
    is_first, slip = question.attempt == 1, task.slip_in(typed)
    longest = min(LONGEST_TIME, now - question.asked_at) / timedelta(milliseconds=1)
    if pupil.timing_off or not is_first or (milliseconds or 0) > longest:
        milliseconds = None
    return Answer(
        question=question,
        attempt=question.attempt,
        pupil_id=pupil.pk,
        classroom_id=classroom.pk,
        assignment_id=question.assignment_id,
        league=question.league,
        kind=question.kind,
        skill=question.skill,
        cards=question.cards,
        source=question.source,
        right_value=written(task.right),
        typed_value=written(typed),
        is_right=typed == task.right,
        slip=slip.name if slip else "",
        helped=question.is_hinted or pupil.pictures_on or not is_first,
        pictures_on=pupil.pictures_on,
        milliseconds=milliseconds,
        is_quick=milliseconds is not None and milliseconds <= quick_ms(classroom.grade),
        answered_at=now,
        day=classroom.day_of(now),
    )


def append(round_: Round, answer: Answer) -> None:
    """Add an answer to the log and its caches, inside the transaction that judges it."""
    sql.run(INSERT_ANSWER, vars(answer))
    if answer.attempt == 1:
        sql.run(ADD_TO_TOTALS, vars(answer))
    if answer.is_counted:
        update_mastery(round_, answer)


@transaction.atomic
def rebuild_caches(pupil: Pupil) -> None:
    rebuild_mastery(pupil)
    pupil.daily_totals.all().delete()
    alike = pupil.answers.filter(attempt=1).values(
        "league", "day", "skill", "slip", assignment_number=Coalesce("assignment", 0)
    )
    counted = alike.annotate(
        answers=Count("pk"), right=Count("pk", Q(is_right=True)), aided=Count("pk", Q(helped=True))
    )
    rows = [DailyTotal(pupil=pupil, helped=row.pop("aided"), **row) for row in map(dict, counted)]
    DailyTotal.objects.bulk_create(rows, sql.BATCH)


def progress_on(assignments: Sequence[Assignment]) -> Counter[tuple[int, int]]:
    """First attempts of any skill, by assignment's and pupil's id."""
    totals = DailyTotal.objects.filter(
        pupil__classroom__in={each.classroom_id for each in assignments},
        assignment_number__in=[each.pk for each in assignments],
    )
    sums = totals.values_list("assignment_number", "pupil_id").annotate(Sum("answers"))
    return Counter({(assignment, pupil): answers for assignment, pupil, answers in sums})


def erase_answers(pupil_ids: list[int], **_signal: object) -> None:
    """Delete pupils' answers. Django's cascade would name every question in one statement."""
    Answer.objects.filter(pupil__in=pupil_ids).delete()
    for pupil_id in pupil_ids:
        sql.run("DELETE FROM answers_question WHERE pupil_id = %(pupil)s", {"pupil": pupil_id})
        Round.objects.filter(pupil=pupil_id).delete()
