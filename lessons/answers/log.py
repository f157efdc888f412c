"""The answer log: adding an attempt to it and to its caches, and rebuilding the caches from it."""

from datetime import datetime, timedelta

from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import Count, Exists, OuterRef, Q
from django.db.models.functions import Coalesce

from games.leagues import Strength
from lessons.answers.mastery import growth_by, mastery_in, observed, rebuild_mastery, update_mastery
from lessons.answers.models import Answer, DailyTotal, Question, Round, StoredMastery
from lessons.classrooms.models import Pupil
from lessons.common import sql
from lessons.curriculum.evidence.screens import Chooser, Shown
from lessons.curriculum.tasks import TYPING

# A longer time means that the child was away.
LONGEST_TIME = timedelta(minutes=2)

INSERT_ANSWER = """
    INSERT INTO answers_answer (
        question_id, attempt, pupil_id, classroom_id, assignment_id, league, kind, skill, cards,
        source, shown, shown_by, right_value, typed_value, is_right, slip, is_wild, is_credit,
        grew_to, milliseconds, answered_at, day
    ) VALUES (
        %(question_id)s, %(attempt)s, %(pupil_id)s, %(classroom_id)s, %(assignment_id)s,
        %(league)s, %(kind)s, %(skill)s, %(cards)s, %(source)s, %(shown)s, %(shown_by)s,
        %(right_value)s, %(typed_value)s, %(is_right)s, %(slip)s, %(is_wild)s, %(is_credit)s,
        %(grew_to)s, %(milliseconds)s, %(answered_at)s, %(day)s
    )
"""
ADD_TO_TOTALS = """
    INSERT INTO answers_dailytotal AS total (
        pupil_id, league, day, assignment_number, skill, slip,
        answers, "right", helped, wild, credits
    ) VALUES (
        %(pupil_id)s, %(league)s, %(day)s, COALESCE(%(assignment_id)s, 0), %(skill)s, %(slip)s,
        1, CAST(%(is_right)s AS INTEGER), CAST(%(helped)s AS INTEGER),
        CAST(%(is_wild)s AS INTEGER), CAST(%(is_credit)s AS INTEGER)
    ) ON CONFLICT (pupil_id, league, day, assignment_number, skill, slip) DO UPDATE SET
        answers = total.answers + 1,
        "right" = total."right" + excluded."right",
        helped = total.helped + excluded.helped,
        wild = total.wild + excluded.wild,
        credits = total.credits + excluded.credits
"""


def answer_to(
    question: Question,
    pupil: Pupil,
    typed: Strength | None,
    milliseconds: int | None,
    now: datetime,
) -> Answer:
    """The unsaved row for the question's next attempt."""
    task, screen, classroom = question.task, question.screen_now, pupil.classroom
    is_first, slip = question.attempt == 1, None if typed is None else task.slip_in(typed)
    longest = min(LONGEST_TIME, now - question.asked_at) / timedelta(milliseconds=1)
    if pupil.timing_off or not is_first or (milliseconds or 0) > longest:
        milliseconds = None
    return Answer(
        question=question,
        attempt=question.attempt,
        pupil=pupil,
        classroom_id=classroom.pk,
        assignment_id=question.assignment_id,
        league=question.league,
        kind=question.kind,
        skill=question.skill,
        cards=question.cards,
        source=question.source,
        right_value=task.written(typed if task.accepts(typed) else task.right),
        typed_value=task.written(typed),
        is_right=task.accepts(typed),
        slip=slip.name if slip else "",
        shown=screen.shown.value,
        shown_by=screen.chooser.value,
        milliseconds=milliseconds,
        answered_at=now,
        day=classroom.day_of(now),
    )


def append(round_: Round, answer: Answer) -> None:
    """Add an answer to the log and its caches, inside the transaction that judges it."""
    if answer.is_first_try:
        if not answer.is_right:
            answer.is_wild = mastery_in(round_, answer.league).looks_wild(observed(answer))
        if answer.skill != TYPING.name:
            sql.run(ADD_TO_TOTALS, vars(answer) | {"helped": answer.screen.is_help})
        update_mastery(round_, answer)
        answer.grew_to = growth_by(answer, mastery_in(round_, answer.league))
    sql.run(INSERT_ANSWER, vars(answer))


def rebuild_caches(pupil: Pupil) -> None:
    totals = pupil.daily_totals.all()
    with transaction.atomic(totals.db):
        rebuild_mastery(pupil)
        totals.delete()
        alike = (pupil.answers.first_tries().exclude(skill=TYPING.name)).values(
            "league", "day", "skill", "slip", assignment_number=Coalesce("assignment", 0)
        )
        counted = alike.annotate(
            answers=Count("pk"),
            right=Count("pk", Q(is_right=True)),
            helped=Count("pk", Q(shown=Shown.PICTURE) | Q(shown_by=Chooser.CHILD)),
            wild=Count("pk", Q(is_wild=True)),
            credits=Count("pk", Q(is_credit=True)),
        )
        totals.bulk_create([DailyTotal(pupil=pupil, **row) for row in counted], sql.BATCH)


def rebuild_missing_caches(database: str = DEFAULT_DB_ALIAS) -> None:
    """A migration that changes the rules of evidence empties the caches, and this fills them."""
    has_answered = Exists(Answer.objects.filter(pupil=OuterRef("pk")))
    has_mastery = Exists(StoredMastery.objects.filter(pupil=OuterRef("pk")))
    for pupil in Pupil.objects.using(database).filter(has_answered, ~has_mastery):
        rebuild_caches(pupil)
