"""Reads: a pupil's games, leagues and rivals, and a class's tables."""

from datetime import datetime, timedelta

from django.db.models import F, OuterRef, Prefetch, QuerySet, Subquery
from django.utils import timezone

from games.bots.opponents import RECENT_GAMES, character_for
from games.leagues import League
from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.play.models import Kind, Pause, Seat, Table

# A shared table is for one lesson. A game against bots keeps for as long as it takes.
SHARED_TABLE_LASTS = timedelta(minutes=45)


def unfinished_seats(pupil: Pupil) -> QuerySet[Seat]:
    """The games that this pupil can go on with, the latest first."""
    seats = Seat.objects.filter(pupil=pupil, table__ended_at=None).select_related("table")
    alone = seats.filter(table__kind=Kind.SOLO)
    live = seats.filter(
        table__kind=Kind.LIVE,
        table__classroom=pupil.classroom_id,
        table__changed_at__gte=_lesson_began(),
    )
    return (alone | live).order_by("-table__changed_at")


def invitation_of(pupil_id: int) -> Seat | None:
    """A seat that the teacher has given, and that the pupil has not come to."""
    return Seat.objects.filter(
        pupil_id=pupil_id,
        seen_at=None,
        table__classroom=F("pupil__classroom"),
        table__kind=Kind.LIVE,
        table__ended_at=None,
        table__changed_at__gte=_lesson_began(),
    ).last()


def shared_tables(classroom: Classroom) -> QuerySet[Table]:
    seats = Prefetch("seats", Seat.objects.select_related("pupil"))
    tables = Table.objects.filter(
        classroom=classroom,
        kind__in=[Kind.LIVE, Kind.ONE_DEVICE],
        ended_at=None,
        changed_at__gte=_lesson_began(),
    )
    return tables.prefetch_related(seats).order_by("pk")


def end_of_pause(classroom: Classroom) -> datetime | None:
    pauses = Pause.objects.filter(classroom=classroom, until__gt=timezone.now())
    return pauses.values_list("until", flat=True).first()


def leagues_open_to(pupil: Pupil | None) -> list[League]:
    """The assigned leagues, the most pressing first; with no assignment, all three."""
    assignments = Assignment.objects.open_to(pupil) if pupil else ()
    return [*dict.fromkeys(League(each.league) for each in assignments)] or list(League)


def assignment_of(pupil: Pupil | None, game: str, league: str) -> Assignment | None:
    """The assignment that such a game counts toward."""
    if pupil is None:
        return None
    return Assignment.objects.open_to(pupil).filter(league=league, game__in=["", game]).first()


def rival_for(pupil: Pupil | None) -> str:
    """The bot that keeps the pupil's wins near six in ten."""
    if pupil is None:
        return character_for([])
    rival = Seat.objects.filter(table=OuterRef("table"), number=1).values("bot")
    seats = Seat.objects.filter(
        pupil=pupil, table__kind=Kind.SOLO, table__lesson="", score__isnull=False
    )
    latest = seats.order_by("-table_id").values_list(Subquery(rival), "score")[:RECENT_GAMES]
    return character_for((bot, score or 0) for bot, score in reversed(latest))


def _lesson_began() -> datetime:
    return timezone.now() - SHARED_TABLE_LASTS
