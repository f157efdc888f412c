"""Games and questions that belong to no pupil are kept only while someone may come back to them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from lessons.answers.models import Answer, Question
from lessons.common import rows
from lessons.play.models import Seat, Table

GUEST_DAYS = 7
# Few enough that no pupil's answer waits long for the database.
BATCH = 200


def remove_guests_games() -> None:
    before = timezone.now() - timedelta(days=GUEST_DAYS)
    with_a_pupil = Seat.objects.filter(table=OuterRef("pk"), pupil__isnull=False)
    _delete(Table.objects.filter(~Exists(with_a_pupil), changed_at__lt=before))
    on_a_screen = Seat.objects.filter(question=OuterRef("pk"))
    _delete(Question.objects.filter(~Exists(on_a_screen), pupil=None, asked_at__lt=before))


def remove_questions(pupil_ids: list[int], **_signal: object) -> None:
    """Of pupils who are being erased. The cascade would name each one in a single statement."""
    Answer.objects.filter(pupil__in=pupil_ids).delete()
    Seat.objects.filter(question__pupil__in=pupil_ids).update(question=None)
    for pupil_id in pupil_ids:
        rows.execute("DELETE FROM answers_question WHERE pupil_id = %s", [pupil_id])


def _delete(expired: QuerySet[Table] | QuerySet[Question]) -> None:
    ids = list(expired.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        with transaction.atomic():
            expired.filter(pk__in=ids[start : start + BATCH]).delete()
