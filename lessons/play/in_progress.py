"""The games that a pupil or a class has going, and the teacher's pause on them."""

from datetime import datetime, timedelta

from django.db.models import Prefetch, QuerySet

from lessons.classrooms.models import Classroom, Pupil
from lessons.common import clock
from lessons.play.models import PAUSE_LASTS, Pause, Seat, Table, TableKind

# A shared table is for one lesson. A game against bots keeps for as long as it takes.
SHARED_TABLE_LASTS = timedelta(minutes=45)


def unfinished_seats(pupil: Pupil) -> QuerySet[Seat]:
    """The games that this pupil can go on with, the latest first."""
    seats = Seat.objects.filter(pupil=pupil, table__ended_at=None).select_related("table")
    alone = seats.filter(table__kind=TableKind.SOLO)
    live = seats.filter(
        table__kind=TableKind.LIVE,
        table__classroom=pupil.classroom_id,
        table__changed_at__range=clock.last(SHARED_TABLE_LASTS),
    )
    return (alone | live).order_by("-table__changed_at")


def shared_tables(classroom: Classroom) -> QuerySet[Table]:
    seats = Prefetch("seats", Seat.objects.select_related("pupil"))
    tables = Table.objects.filter(
        classroom=classroom,
        kind__in=[TableKind.LIVE, TableKind.ONE_DEVICE],
        ended_at=None,
        changed_at__range=clock.last(SHARED_TABLE_LASTS),
    )
    return tables.prefetch_related(seats).order_by("pk")


def end_of_pause(classroom: Classroom) -> datetime | None:
    until = Pause.objects.filter(classroom=classroom).values_list("until", flat=True).first()
    return until if clock.is_running(until, PAUSE_LASTS) else None
