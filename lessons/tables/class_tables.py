"""What a teacher does to a class's tables."""

from collections import defaultdict
from math import ceil
from random import SystemRandom

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from lessons.classrooms.models import Classroom, Pupil
from lessons.journey.plans import plans_for
from lessons.play.in_progress import shared_tables
from lessons.play.models import PAUSE_LASTS, STAND_IN, Pause, Seat, Table, TableKind
from lessons.play.starting import open_table
from lessons.play.unseated import pupils_to_seat
from lessons.tables.gathering import take_turns
from lessons.tables.seating import can_play, seat_of, shared_piles

MOST_AT_A_TABLE = {"horde": 4, "hold_the_line": 2}


@transaction.atomic
def seat_the_class(classroom: Classroom, game: str, mixed: bool) -> int:
    """Open live tables, and say how many. Only Horde is fair with mixed leagues.

    Pupils whose highest number rules out Horde get Hold the Line.
    """
    take_turns(classroom.pk)
    pupils = pupils_to_seat(classroom)
    # Nobody is left waiting in a lobby for friends who have been seated elsewhere.
    lobbies = Table.objects.filter(kind=TableKind.LIVE, piles="", seats__pupil__in=pupils)
    end_tables(classroom, lobbies)
    # A pupil who is away from a game gives that seat up, and so hears of the new one.
    left = Seat.objects.filter(pupil__in=pupils, table__kind=TableKind.LIVE, table__ended_at=None)
    Table.objects.filter(seats__in=left).update(version=F("version") + 1)
    left.update(bot=STAND_IN)
    SystemRandom().shuffle(pupils)
    plans, crowds = plans_for(pupils), defaultdict[tuple[str, str], list[Seat]](list)
    for pupil in sorted(pupils, key=lambda each: plans[each.pk].league):
        plan = plans[pupil.pk]
        theirs = game if can_play(pupil, game) else "hold_the_line"
        league = "" if mixed and theirs == "horde" else plan.league
        crowds[theirs, league].append(seat_of(pupil, plan, theirs, plan.league))
    tables = [
        (name, seats if seats[1:] else [*seats, Seat(bot=STAND_IN)])
        for (name, _league), crowd in crowds.items()
        for seats in _shared_out(crowd, MOST_AT_A_TABLE[name])
    ]
    for name, seats in tables:
        piles = shared_piles(name, seats, plans)
        table = Table(kind=TableKind.LIVE, game=name, league=seats[0].league, piles=piles)
        open_table(table, seats, classroom)
    return len(tables)


@transaction.atomic
def pause_tables(classroom: Classroom, paused: bool) -> None:
    """Pause games against bots too: the teacher wants every eye."""
    take_turns(classroom.pk)
    until = timezone.now() + PAUSE_LASTS if paused else None
    if until:
        Pause.objects.update_or_create(classroom=classroom, defaults={"until": until})
    else:
        Pause.objects.filter(classroom=classroom).delete()
    # Nobody has kept a table waiting by listening to the teacher.
    resumed = shared_tables(classroom).filter(paused_until__isnull=False)
    resumed.update(changed_at=timezone.now())
    Table.objects.filter(classroom=classroom, ended_at=None).update(
        paused_until=until, version=F("version") + 1
    )


@transaction.atomic
def end_tables(classroom: Classroom, only: QuerySet[Table] | None = None) -> None:
    """End the shared tables, or some of them. A game against bots keeps for later."""
    take_turns(classroom.pk)
    shared = Table.objects.filter(classroom=classroom, ended_at=None).exclude(kind=TableKind.SOLO)
    shared = shared if only is None else shared.filter(pk__in=only)
    # One device may be asleep, and so cannot tell that its players are free.
    at_one_device = shared_tables(classroom).filter(kind=TableKind.ONE_DEVICE, pk__in=shared)
    Pupil.objects.filter(seats__table__in=at_one_device).update(seated_at=None)
    shared.update(ended_at=timezone.now(), paused_until=None, version=F("version") + 1)


def _shared_out(seats: list[Seat], most: int) -> list[list[Seat]]:
    """Deal the seats round like cards, so that tables are even and neighbours in the list part."""
    tables = ceil(len(seats) / most)
    return [seats[table::tables] for table in range(tables)]
