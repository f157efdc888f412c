"""A shared table before its deal: players take seats, and bots get those left over."""

from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from lessons.answers.models import Round
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.signin.sessions import pupil_of
from lessons.common import clock
from lessons.play.access import grant, grown_ups_family, held_seats, holds
from lessons.play.match import Match, seats_at
from lessons.play.models import STAND_IN, Seat, Table, TableKind
from lessons.play.presence import is_away, take_back
from lessons.play.starting import open_at_this_device
from lessons.tables.seating import (
    assignment_at,
    leagues_at_horde,
    leagues_open_to,
    plan_if_any,
    seat_of,
    shared_piles,
)

SEAT_FIELDS = [
    "pupil",
    "is_guest",
    "is_grown_up",
    "bot",
    "league",
    "assignment",
    "seen_at",
    "round",
]
# A slow network can bring a second tap on "Open a table" as late as this.
SECOND_TAP_WITHIN = timedelta(minutes=1)


@transaction.atomic
def gather(request: HttpRequest, kind: TableKind, game: str, league: str, players: int) -> Seat:
    """Open a table. A second tap leads to the live one that the first opened, with its friends."""
    pupil, table = pupil_of(request), Table(kind=kind, game=game, league=league)
    if pupil:
        take_turns(pupil.classroom_id)
        if kind == TableKind.LIVE and (seat := _just_opened(pupil.seats.all(), table, players)):
            return seat
        _get_up_elsewhere(pupil)
    elif kind == TableKind.LIVE and (family := grown_ups_family(request)):
        take_turns(family.pk)
        theirs = Seat.objects.filter(table__classroom=family, is_grown_up=True)
        if (seat := _just_opened(theirs, table, players)) and holds(request, seat):
            return seat
    return _open(request, table, pupil, players)


@transaction.atomic
def gather_again(request: HttpRequest, ended: Match) -> Seat:
    """A new table for those who sat at this device, each in the league that they had."""
    ended.touch()
    old, held = ended.table, held_seats(request, ended)
    if opened := Table.objects.filter(after=old, ended_at=None).first():
        return opened.seats.earliest("number")
    Table.objects.filter(after=old).update(after=None)
    host, *others = held
    table = Table(kind=old.kind, game=old.game, league=host.league, after=old)
    first = _open(request, table, host.pupil, len(ended.seats))
    match = Match(seats_at(table.pk))
    for player in others:
        if seat := sit_down(match, player.pupil, player.league, is_grown_up=player.is_grown_up):
            grant(request, seat)
    return first


@transaction.atomic
def join(match: Match, pupil: Pupil, league: str) -> Seat | None:
    """Sit down at a live table, which is dealt once it is full."""
    take_turns(pupil.classroom_id)
    if seat := sit_down(match, pupil, league):
        _get_up_elsewhere(pupil, but_for=match.table)
        if all(each.is_taken for each in match.seats):
            deal(match)
    return seat


@transaction.atomic
def join_as_a_grown_up(request: HttpRequest, match: Match, league: str) -> Seat | None:
    """Sit down at the family's live table, or come back to a seat there."""
    match.touch()
    if seat := grown_ups_seat(request, match.seats):
        take_back(match, seat)
    else:
        seat = sit_down(match, None, league or leagues_at_horde(None)[0], is_grown_up=True)
    if seat:
        grant(request, seat)
        if all(each.is_taken for each in match.seats):
            deal(match)
    return seat


def grown_ups_seat(request: HttpRequest, seats: list[Seat]) -> Seat | None:
    """This device's, or else one that is left empty: a child's sign-in ends a device's grants."""
    theirs = [seat for seat in seats if seat.is_grown_up]
    held = [seat for seat in theirs if holds(request, seat)]
    return next(iter(held or filter(is_away, theirs)), None)


@transaction.atomic
def sit_down(
    match: Match, pupil: Pupil | None, league: str = "", *, is_grown_up: bool = False
) -> Seat | None:
    """The pupil's seat, or a new guest's. None if the table is full or has been dealt."""
    match.touch()
    table = match.table
    if pupil and (own := [seat for seat in match.seats if seat.pupil_id == pupil.pk]):
        return own[0]
    free = [seat for seat in match.seats if not seat.is_taken]
    if not free or not table.is_gathering:
        return None
    seat, plan = free[0], plan_if_any(pupil)
    seat.league, leagues = table.league, leagues_open_to(plan)
    if table.game == "horde" and (pupil or league):
        seat.league = league if league in leagues else leagues[0]
    seat.pupil, seat.is_guest, seat.bot, seat.seen_at = pupil, not pupil, "", timezone.now()
    seat.is_grown_up = is_grown_up
    seat.assignment_id = assignment_at(plan, table.game, seat.league)
    seat.round = Round.objects.create(pupil=pupil)
    seat.save(update_fields=SEAT_FIELDS)
    if pupil and table.classroom_id is None:
        match.change(classroom_id=pupil.classroom_id)
    return seat


@transaction.atomic
def choose_league(match: Match, seat: Seat, league: str) -> None:
    match.touch()
    may_choose = match.table.is_gathering and match.table.game == "horde"
    if may_choose and league in leagues_open_to(plan := plan_if_any(seat.pupil)):
        seat.league, seat.assignment_id = league, assignment_at(plan, "horde", league)
        seat.save(update_fields=["league", "assignment"])


@transaction.atomic
def get_up(match: Match, seat: Seat) -> None:
    """At one device everyone gets up, since the device leaves with whoever does."""
    match.touch()
    if not match.table.is_gathering:
        return
    for each in match.humans if match.table.kind == TableKind.ONE_DEVICE else [seat]:
        each.pupil, each.is_guest, each.bot, each.assignment = None, False, STAND_IN, None
        Round.objects.filter(seat=each).delete()
        each.round, each.is_grown_up = None, False
        each.save(update_fields=SEAT_FIELDS)
    if not match.humans:
        match.change(ended_at=timezone.now())


@transaction.atomic
def deal(match: Match) -> None:
    match.touch()
    if match.table.is_gathering and match.humans:
        piles = shared_piles(match.table.game, match.seats)
        # The rules give the first move by age, which the site does not know.
        match.change(piles=piles, first=SystemRandom().choice(match.humans).number)


def _open(request: HttpRequest, table: Table, pupil: Pupil | None, players: int) -> Seat:
    host = seat_of(pupil, plan_if_any(pupil), table.game, table.league)
    free = [Seat(bot=STAND_IN) for _seat in range(players - 1)]
    return open_at_this_device(request, table, [host, *free])


def take_turns(classroom_id: int) -> None:
    """Change a class's seating one request at a time, so a second tap finds the first's work."""
    Classroom.objects.select_for_update(no_key=True).get(pk=classroom_id)


def _just_opened(own: QuerySet[Seat], wanted: Table, players: int) -> Seat | None:
    same = own.filter(
        number=0,
        table__kind=wanted.kind,
        table__game=wanted.game,
        table__league=wanted.league,
        table__created_at__range=clock.last(SECOND_TAP_WITHIN),
        table__ended_at=None,
        round__questions=None,
    )
    seat = same.last()
    return seat if seat and seat.table.seats.count() == players else None


def _get_up_elsewhere(pupil: Pupil, but_for: Table | None = None) -> None:
    """A pupil waits at one table, so that no friend sits down at another."""
    # Not at a classmate's device, where getting up would take everyone along.
    own = Q(table__kind=TableKind.LIVE) | Q(number=0)
    waiting = pupil.seats.filter(own, table__piles="", table__ended_at=None)
    for seat in waiting.exclude(table=but_for):
        match = Match(seats_at(seat.table_id))
        get_up(match, match.seats[seat.number])
