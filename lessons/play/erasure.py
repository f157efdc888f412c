"""The questions of pupils who are being erased, which are too many for Django's cascade."""

from lessons.answers.models import Answer
from lessons.common import rows
from lessons.play.models import Seat


def remove_questions(pupil_ids: list[int], **_signal: object) -> None:
    """The cascade would load each one, and name them all in a single statement."""
    Answer.objects.filter(pupil__in=pupil_ids).delete()
    Seat.objects.filter(question__pupil__in=pupil_ids).update(question=None)
    for pupil_id in pupil_ids:
        rows.execute("DELETE FROM answers_question WHERE pupil_id = %s", [pupil_id])
