"""Games and questions that belong to no pupil are kept only while someone may come back to them."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from lessons.answers.models import Question, Round
from lessons.play.models import Seat, Table

GUEST_DAYS = 7
# Few enough that no pupil's answer waits long for the database.
BATCH = 200


def remove_guests_games() -> None:
    before = timezone.now() - timedelta(days=GUEST_DAYS)
    with_a_pupil = Seat.objects.filter(table=OuterRef("pk"), pupil__isnull=False)
    _delete(Table.objects.filter(~Exists(with_a_pupil), changed_at__lt=before))
    _delete(Question.objects.filter(pupil=None, open_in__seat=None, asked_at__lt=before))
    _delete(Round.objects.filter(pupil=None, seat=None, questions=None, started_at__lt=before))


def _delete(rows: QuerySet[Any]) -> None:
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        with transaction.atomic():
            rows.filter(pk__in=ids[start : start + BATCH]).delete()
