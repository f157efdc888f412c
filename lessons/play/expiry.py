"""Games and questions that belong to no pupil are kept only while someone may come back to them."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from lessons.answers.models import Question, Round
from lessons.classrooms.models import Classroom
from lessons.play.models import Seat, Table

GUEST_DAYS = 7
# Few enough that no pupil's answer waits long for the database.
BATCH = 200


def remove_guests_games() -> None:
    before = timezone.now() - timedelta(days=GUEST_DAYS)
    # A grown-up's games last as long as the family.
    grown_ups = Seat.objects.filter(is_grown_up=True, table__classroom__isnull=False)
    kept = Seat.objects.filter(pupil__isnull=False) | grown_ups
    _delete(Table.objects.filter(~Exists(kept.filter(table=OuterRef("pk"))), changed_at__lt=before))
    questions = Question.objects.filter(pupil=None, open_in__seat=None, asked_at__lt=before)
    _delete(questions.filter(~Exists(grown_ups.filter(round=OuterRef("round")))))
    _delete(Round.objects.filter(pupil=None, seat=None, questions=None, started_at__lt=before))


def take_games_along(pupil_ids: list[int], hidden: Classroom, **_signal: object) -> None:
    """A game that an erased pupil shared with no classmate or grown-up goes where they go."""
    seats = Seat.objects.filter(table=OuterRef("pk"))
    others = seats.exclude(pupil=None, is_grown_up=False).exclude(pupil__in=pupil_ids)
    theirs = Table.objects.filter(pk__in=Seat.objects.filter(pupil__in=pupil_ids).values("table"))
    theirs.exclude(classroom=hidden).filter(~Exists(others)).update(classroom=hidden)


def add_games_of_the_erased(
    classroom_id: int, leftovers: list[QuerySet[Any]], **_signal: object
) -> None:
    """A pupil who has moved to another class keeps their games."""
    seats = Seat.objects.filter(table=OuterRef("pk"), pupil__isnull=False)
    moved = seats.exclude(pupil__classroom=classroom_id)
    tables = Table.objects.filter(~Exists(moved), classroom=classroom_id)
    # Listed now, since each is parted from its seat before it is deleted.
    rounds = Round.objects.filter(pupil=None, seat__table__in=tables).values_list("pk", flat=True)
    leftovers += [Round.objects.filter(pk__in=list(rounds)), tables]


def _delete(rows: QuerySet[Any]) -> None:
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        with transaction.atomic():
            rows.filter(pk__in=ids[start : start + BATCH]).delete()
