"""Answers that were written on a worksheet. All that is known of each is right or wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from lessons.answers.log import answer_to, append, rebuild_caches
from lessons.answers.models import Answer, Round, Source
from lessons.answers.rounds import question_of
from lessons.classrooms.models import Pupil
from lessons.curriculum.answering import MARKED_WRONG
from lessons.curriculum.evidence.screens import BARE
from lessons.curriculum.facts import Fact
from lessons.curriculum.tasks import Task

# Sent with `pupil`, inside the transaction, for the caches of the layers above.
log_changed = Signal()


class Marked(NamedTuple):
    # Its place on the sheet.
    number: int
    task: Task
    is_right: bool
    assignment_id: int | None = None


@transaction.atomic
def enter(round_: Round, pupil: Pupil, problems: Sequence[Marked]) -> None:
    """Make these the answers of one sheet's round.

    A new one is dated today, since nobody knows when it was written. One that is there already
    keeps its day and its assignment: a teacher's correction is no new work of the child's.
    """
    logged = Answer.objects.filter(question__round=round_).select_related("question")
    earlier = {answer.question.turn: answer for answer in logged}
    above, now = set[object](), timezone.now()
    for number, task, is_right, assignment_id in problems:
        # A two-digit step comes with new numbers, so its answers cannot be copied.
        asked = task.item if isinstance(task.item, Fact) else task
        source = Source.SHEET_AGAIN if asked in above else Source.SHEET
        above.add(asked)
        if answer := earlier.get(number):
            _mark(answer, source, is_right)
            answer.save()
        else:
            question = question_of(round_, number, task, source, assignment_id)
            question.screen, question.asked_at = BARE, now
            answer = answer_to(question, pupil, None, None, now)
            _mark(answer, source, is_right)
            append(round_, answer)
    if earlier:
        round_.questions.exclude(turn__in=[each.number for each in problems]).delete()
        _read_again(pupil)


@transaction.atomic
def take_back(round_: Round, pupil: Pupil) -> None:
    """Marks that a teacher entered by mistake never happened."""
    round_.delete()
    _read_again(pupil)


def _mark(answer: Answer, source: Source, is_right: bool) -> None:
    """It saves the answer's question."""
    question, typed = answer.question, answer.right_value if is_right else MARKED_WRONG
    question.source, question.last_typed, question.is_solved = source, typed, is_right
    question.tries = 1
    question.save()
    answer.question = question
    answer.source, answer.typed_value, answer.is_right = source, typed, is_right


def _read_again(pupil: Pupil) -> None:
    rebuild_caches(pupil)
    log_changed.send(Pupil, pupil=pupil)
