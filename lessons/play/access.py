"""Which seats a device holds: the signed-in pupil's own, and those granted to it."""

from django.http import Http404, HttpRequest
from django.utils import timezone

from lessons.classrooms.models import Classroom
from lessons.classrooms.signin import sessions
from lessons.classrooms.signin.devices import remembered_family
from lessons.classrooms.signin.sessions import note_seated, pupil_of, signed_in_pupil_id
from lessons.common import clock
from lessons.play.in_progress import SHARED_TABLE_LASTS
from lessons.play.match import Match, seats_at
from lessons.play.models import Seat, TableKind

# Guests' seats, and the signed-in pupil's at one device. They last as long as the session.
GRANTS_KEY = "seats"
# When the other pupils' seats were last played. They are kept under ``sessions.TABLE_SEATS_KEY``.
PLAYED_KEY = "pupils_seats_played"
GRANTS_KEPT = 40


class SignedOut(Exception):
    """Nobody is at this device, so the way on is the sign-in."""


def grown_ups_family(request: HttpRequest) -> Classroom | None:
    """Whoever plays at a family's device with nobody signed in is one of its grown-ups."""
    is_someone = signed_in_pupil_id(request) or request.user.is_authenticated
    return None if is_someone else remembered_family(request)


def grant(request: HttpRequest, seat: Seat) -> None:
    """For a guest, or for a pupil who has shown their pictures at this device."""
    session = request.session
    if seat.pupil_id in (None, signed_in_pupil_id(request)):
        session[GRANTS_KEY] = [*session.get(GRANTS_KEY, ()), _grant_for(seat)][-GRANTS_KEPT:]
    else:
        grants = [*_classmates_grants(request), _grant_for(seat)]
        session[sessions.TABLE_SEATS_KEY] = grants[-GRANTS_KEPT:]
        session[PLAYED_KEY] = timezone.now().timestamp()


def holds(request: HttpRequest, seat: Seat) -> bool:
    """Whether the device may play this seat. Given its table and pupil, this makes no query."""
    pupil, table = seat.pupil, seat.table
    if pupil is None:
        return seat.is_guest and _grant_for(seat) in request.session.get(GRANTS_KEY, ())
    # A game against bots follows a pupil to a new class. A seat among the old class does not.
    is_in_class = table.classroom_id == pupil.classroom_id and not sessions.is_out_of_class(request)
    belongs = table.kind == TableKind.SOLO or is_in_class
    is_signed_in = pupil.pk == signed_in_pupil_id(request)
    is_here = is_signed_in or _grant_for(seat) in _classmates_grants(request)
    return belongs and is_here and not pupil.is_archived


def held_seats(request: HttpRequest, match: Match) -> list[Seat]:
    return [seat for seat in match.seats if holds(request, seat)]


def note_company(request: HttpRequest, match: Match) -> None:
    """Note the pupils who play at this device beside the one signed in, until the game ends."""
    held = {seat.pupil_id for seat in held_seats(request, match) if seat.pupil_id}
    company = held - {signed_in_pupil_id(request)}
    note_seated(request, () if match.table.ended_at else company)
    if company and not sessions.was_noted_within(request, PLAYED_KEY, sessions.NOTED_EVERY):
        request.session[PLAYED_KEY] = timezone.now().timestamp()


def seat_for(request: HttpRequest, table_id: int, number: int) -> tuple[Match, Seat]:
    seats = seats_at(table_id)
    pupil = pupil_of(request, at_hand=[seat.pupil for seat in seats if seat.pupil])
    for seat in seats[number : number + 1]:
        if holds(request, seat):
            seat.table.is_out_of_class = sessions.is_out_of_class(request)
            return Match(seats), seat
    raise Http404 if pupil or request.user.is_authenticated else SignedOut


def seat_left_here(request: HttpRequest) -> Seat | None:
    """A seat at the latest unfinished game at this device, or at one that its pupil has hosted."""
    granted = [seat_id for seat_id, _pictures in request.session.get(GRANTS_KEY, ())]
    hosted = Seat.objects.filter(
        pupil=signed_in_pupil_id(request) or 0,
        number=0,
        table__kind=TableKind.ONE_DEVICE,
        table__changed_at__range=clock.last(SHARED_TABLE_LASTS),
    )
    seats = Seat.objects.filter(
        table__seats__in=[*granted, *hosted.values_list("pk", flat=True)],
        table__ended_at=None,
        table__way_back="",
    ).order_by("-table_id", "number")
    return next((s for s in seats.select_related("table", "pupil") if holds(request, s)), None)


def _classmates_grants(request: HttpRequest) -> list[list[int | str]]:
    """They end at Home, and after as long with no play as a sign-in does."""
    grants = request.session.get(sessions.TABLE_SEATS_KEY, [])
    limit = sessions.IDLE_LIMIT + sessions.NOTED_EVERY
    return grants if grants and sessions.was_noted_within(request, PLAYED_KEY, limit) else []


def _grant_for(seat: Seat) -> list[int | str]:
    """A reset password ends the grants that the old one gave."""
    return [seat.pk, seat.pupil.pictures if seat.pupil else ""]
