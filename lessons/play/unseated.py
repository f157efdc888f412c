"""Who in a class could be given a seat at a shared table now."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet

from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.signin.sessions import present
from lessons.common import clock
from lessons.play.in_progress import shared_tables
from lessons.play.models import Seat, Table, TableKind
from lessons.play.presence import is_away

# A device polls even when it is left lying, so only its moves show that its players are there.
LONGEST_TURN = timedelta(minutes=3)


def pupils_to_seat(classroom: Classroom) -> list[Pupil]:
    return list(unseated(classroom, shared_tables(classroom)))


def unseated(classroom: Classroom, tables: Iterable[Table]) -> QuerySet[Pupil]:
    """The pupils who are signed in, and not in the middle of a game at these tables."""
    seats = [seat for table in tables for seat in table.seats.all()]
    playing = [seat.pupil_id for seat in seats if seat.pupil_id and _is_playing(seat)]
    return classroom.pupils.filter(present(), is_archived=False).exclude(pk__in=playing)


def _is_playing(seat: Seat) -> bool:
    table = seat.table
    if table.kind == TableKind.ONE_DEVICE:
        return table.is_dealt and clock.is_within(table.changed_at, LONGEST_TURN)
    return table.is_dealt and not seat.bot and (seat.seen_at is None or not is_away(seat))
