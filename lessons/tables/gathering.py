"""A shared table before its deal: players take seats, and bots get those left over."""

from random import SystemRandom

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from lessons.answers.models import Round
from lessons.classrooms.models import Pupil
from lessons.classrooms.signin.sessions import pupil_of
from lessons.play.match import Match
from lessons.play.models import STAND_IN, Seat, Table, TableKind
from lessons.play.starting import open_at_this_device
from lessons.tables.seating import (
    assignment_at,
    leagues_open_to,
    plan_if_any,
    seat_of,
    shared_piles,
)

SEAT_FIELDS = ["pupil", "is_guest", "bot", "league", "assignment", "seen_at", "round"]


def gather(request: HttpRequest, kind: TableKind, game: str, league: str, players: int) -> Seat:
    pupil = pupil_of(request)
    host = seat_of(pupil, plan_if_any(pupil), game, league)
    free = [Seat(bot=STAND_IN) for _seat in range(players - 1)]
    return open_at_this_device(request, Table(kind=kind, game=game, league=league), [host, *free])


def is_gathering(match: Match) -> bool:
    return not match.table.is_dealt and match.table.ended_at is None


@transaction.atomic
def sit_down(match: Match, pupil: Pupil | None) -> Seat | None:
    """The pupil's seat, or a new guest's. None if the table is full or has been dealt."""
    match.touch()
    table = match.table
    if pupil and (own := [seat for seat in match.seats if seat.pupil_id == pupil.pk]):
        return own[0]
    free = [seat for seat in match.seats if not seat.is_taken]
    if not free or not is_gathering(match):
        return None
    seat, plan = free[0], plan_if_any(pupil)
    leagues = leagues_open_to(plan)
    keeps_own = table.game == "horde" and pupil is not None
    seat.league = leagues[0] if keeps_own else table.league
    seat.pupil, seat.is_guest, seat.bot, seat.seen_at = pupil, not pupil, "", timezone.now()
    seat.assignment_id = assignment_at(plan, table.game, seat.league)
    seat.round = Round.objects.create(pupil=pupil)
    seat.save(update_fields=SEAT_FIELDS)
    if pupil and table.classroom_id is None:
        match.change(classroom_id=pupil.classroom_id)
    return seat


@transaction.atomic
def choose_league(match: Match, seat: Seat, league: str) -> None:
    match.touch()
    may_choose = is_gathering(match) and match.table.game == "horde"
    if may_choose and league in leagues_open_to(plan := plan_if_any(seat.pupil)):
        seat.league, seat.assignment_id = league, assignment_at(plan, "horde", league)
        seat.save(update_fields=["league", "assignment"])


@transaction.atomic
def get_up(match: Match, seat: Seat) -> None:
    match.touch()
    if not is_gathering(match):
        return
    seat.pupil, seat.is_guest, seat.bot, seat.assignment = None, False, STAND_IN, None
    Round.objects.filter(seat=seat).delete()
    seat.round = None
    seat.save(update_fields=SEAT_FIELDS)
    if not match.humans:
        match.change(ended_at=timezone.now())


@transaction.atomic
def deal(match: Match) -> None:
    match.touch()
    if is_gathering(match):
        piles = shared_piles(match.table.game, match.seats)
        # The rules give the first move by age, which the site does not know.
        match.change(piles=piles, first=SystemRandom().choice(match.humans).number)
