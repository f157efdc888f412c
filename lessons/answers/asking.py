"""Asking a question, and judging the reply. Every call on the site goes through here."""

from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from games.leagues import Strength
from lessons.answers.mastery import update_mastery
from lessons.answers.models import Answer, Question, Source
from lessons.answers.replies import NotAStrength, Reply, read_strength
from lessons.answers.totals import add_to_totals
from lessons.classrooms.models import Pupil
from lessons.common import rows
from lessons.common.templatetags.teaching import written
from lessons.curriculum.mastery import quick_ms
from lessons.curriculum.skills import Skill
from lessons.curriculum.slips import slip_of
from lessons.curriculum.tasks import Task

# A longer time means that the child was away.
LONGEST_TIME = timedelta(minutes=2)


class Outcome(Enum):
    RIGHT = auto()
    SLIP = auto()
    HINTED = auto()
    # Empty or not a number: not counted.
    UNREADABLE = auto()
    # Sent twice, or for another question: nothing changes.
    STALE = auto()


class Verdict(NamedTuple):
    outcome: Outcome
    # For an unreadable reply: why, and what was typed.
    complaint: str = ""
    typed: str = ""

    @property
    def is_right(self) -> bool:
        return self.outcome is Outcome.RIGHT


def ask(
    pupil: Pupil | None,
    occasion: str,
    task: Task,
    source: Source,
    assignment_id: int | None = None,
    *,
    hinted: bool = False,
) -> Question:
    """The question for this task on this occasion. It may have been asked, even solved, before.

    The occasion names one turn of one player, such as ``practice:12:3``.
    """
    key: dict[str, Any] = {
        "occasion": occasion,
        "cards": " ".join(task.cards),
        "skill": str(task.skill),
    }
    question = Question(
        pupil_id=pupil.pk if pupil else None,
        league=str(task.league),
        source=str(source),
        assignment_id=assignment_id,
        is_hinted=hinted,
        **key,
    )
    with transaction.atomic(savepoint=False):
        question.is_new = rows.insert(question, if_new=True)
    if not question.is_new:
        [question] = rows.find(Question, **key)
    if pupil and question.pupil_id == pupil.pk:
        question.pupil = pupil
    return question


@transaction.atomic(savepoint=False)
def judge(question: Question, reply: Reply) -> Verdict:
    """Log the attempt, update mastery, and leave ``question`` as it now stands."""
    if question.is_solved or (reply.question_id, reply.attempt) != (question.pk, question.attempt):
        return Verdict(Outcome.STALE)
    if reply.wants_hint:
        question.is_hinted = True
        question.save(update_fields=["is_hinted"])
        return Verdict(Outcome.HINTED, typed=reply.typed)
    try:
        typed = read_strength(reply.typed)
    except NotAStrength as error:
        return Verdict(Outcome.UNREADABLE, str(error), reply.typed)
    if not _attempt(question, typed, reply.milliseconds):
        question.refresh_from_db()
        return Verdict(Outcome.STALE)
    if question.tries == 1 and is_plain_arithmetic(question.task, typed):
        _credit_the_fact(question, typed, reply.milliseconds)
    return Verdict(Outcome.RIGHT if question.is_solved else Outcome.SLIP)


def is_plain_arithmetic(task: Task, typed: Strength) -> bool:
    """21 for 3 × 7: the fact is right, and only the fierce beast was missed."""
    is_bare_beast = task.skill == Skill.MAKES_TEN and not task.creature.serpents
    return is_bare_beast and task.fact is not None and typed == task.fact.value


def _credit_the_fact(beast: Question, typed: Strength, milliseconds: int | None) -> None:
    task = beast.task._replace(skill=Skill.FACT)
    fact = ask(beast.pupil, beast.occasion, task, Source(beast.source), beast.assignment_id)
    if fact.is_new:
        fact.is_hinted, fact.asked_at = beast.is_hinted, beast.asked_at
        _attempt(fact, typed, milliseconds)


def _attempt(question: Question, typed: Strength, milliseconds: int | None) -> bool:
    """False if another request made this attempt first: the database decides."""
    changes = {
        "tries": question.attempt,
        "last_typed": written(typed),
        "is_solved": typed == question.task.right,
    }
    if not rows.update(question, changes, tries=question.tries):
        return False
    if question.pupil:
        answer = answer_to(question, question.pupil, typed, milliseconds, timezone.now())
        rows.insert(answer)
        add_to_totals([(answer, update_mastery(answer))])
    return True


def answer_to(
    question: Question, pupil: Pupil, typed: Strength, milliseconds: int | None, now: datetime
) -> Answer:
    """The unsaved row for the question's latest attempt."""
    task, classroom = question.task, pupil.classroom
    is_first = question.tries == 1
    longest = min(LONGEST_TIME, now - question.asked_at) / timedelta(milliseconds=1)
    if pupil.timing_off or not is_first or (milliseconds or 0) > longest:
        milliseconds = None
    return Answer(
        question=question,
        attempt=question.tries,
        pupil=pupil,
        classroom=classroom,
        assignment_id=question.assignment_id,
        league=question.league,
        skill=question.skill,
        cards=question.cards,
        source=question.source,
        right_value=written(task.right),
        typed_value=written(typed),
        is_right=typed == task.right,
        slip=slip_of(task, typed) or "",
        helped=question.is_hinted or pupil.pictures_on or not is_first,
        pictures_on=pupil.pictures_on,
        milliseconds=milliseconds,
        is_quick=milliseconds is not None and milliseconds <= quick_ms(classroom.grade),
        answered_at=now,
        day=classroom.day_of(now),
    )
