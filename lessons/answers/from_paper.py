"""Answers that were written on a worksheet. All that is known of each is right or wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from lessons.answers.log import answer_to, append, rebuild_caches
from lessons.answers.models import Round, Source
from lessons.answers.rounds import question_of
from lessons.classrooms.models import Pupil
from lessons.curriculum.answering import MARKED_WRONG
from lessons.curriculum.evidence.screens import BARE
from lessons.curriculum.facts import Fact
from lessons.curriculum.tasks import Task

# Sent with `pupil`, inside the transaction, for the caches of the layers above.
taken_back = Signal()


class Marked(NamedTuple):
    task: Task
    is_right: bool
    assignment_id: int | None = None


@transaction.atomic
def enter(pupil: Pupil, problems: Sequence[Marked]) -> Round:
    """Log one sheet's answers. They are dated today, since nobody knows when they were written."""
    round_, now = Round.objects.create(pupil=pupil), timezone.now()
    above = set[object]()
    for turn, (task, is_right, assignment_id) in enumerate(problems):
        # A two-digit step comes with new numbers, so its answers cannot be copied.
        asked = task.item if isinstance(task.item, Fact) else task
        source = Source.SHEET_AGAIN if asked in above else Source.SHEET
        above.add(asked)
        question = question_of(round_, turn, task, source, assignment_id)
        question.screen, question.asked_at = BARE, now
        answer = answer_to(question, pupil, task.right if is_right else None, None, now)
        if not is_right:
            answer.typed_value = MARKED_WRONG
        question.tries, question.last_typed, question.is_solved = 1, answer.typed_value, is_right
        question.save()
        answer.question = question
        append(round_, answer)
    return round_


@transaction.atomic
def take_back(round_: Round, pupil: Pupil) -> None:
    """The one way out of the log: marks that a teacher entered by mistake never happened."""
    round_.delete()
    rebuild_caches(pupil)
    taken_back.send(Pupil, pupil=pupil)
