"""Which seats a device holds: the signed-in pupil's own, and those granted to it."""

from django.http import Http404, HttpRequest

from lessons.classrooms.signin.sessions import note_seated, pupil_of, signed_in_pupil_id
from lessons.play.match import Match, seats_at
from lessons.play.models import Seat, TableKind

GRANTS_KEY = "seats"
GRANTS_KEPT = 40


class SignedOut(Exception):
    """Nobody is at this device, so the way on is the sign-in."""


def grant(request: HttpRequest, seat: Seat) -> None:
    grants = request.session.get(GRANTS_KEY, [])
    request.session[GRANTS_KEY] = [*grants, _grant_for(seat)][-GRANTS_KEPT:]


def holds(request: HttpRequest, seat: Seat) -> bool:
    """Whether the device may play this seat. Given its table and pupil, this makes no query."""
    pupil, table = seat.pupil, seat.table
    is_granted = _grant_for(seat) in request.session.get(GRANTS_KEY, ())
    if pupil is None:
        return seat.is_guest and is_granted
    # A game against bots follows a pupil to a new class. A seat among the old class does not.
    belongs = table.kind == TableKind.SOLO or table.classroom_id == pupil.classroom_id
    is_here = is_granted or pupil.pk == signed_in_pupil_id(request)
    return belongs and is_here and not pupil.is_archived


def held_seats(request: HttpRequest, match: Match) -> list[Seat]:
    return [seat for seat in match.seats if holds(request, seat)]


def note_company(request: HttpRequest, match: Match) -> None:
    """Note the pupils who play at this device beside the one signed in, until the game ends."""
    held = [] if match.table.ended_at else held_seats(request, match)
    pupil_ids = {seat.pupil_id for seat in held if seat.pupil_id}
    note_seated(request, pupil_ids - {signed_in_pupil_id(request)})


def seat_for(request: HttpRequest, table_id: int, number: int) -> tuple[Match, Seat]:
    seats = seats_at(table_id)
    pupil = pupil_of(request, at_hand=[seat.pupil for seat in seats if seat.pupil])
    for seat in seats[number : number + 1]:
        if holds(request, seat):
            return Match(seats), seat
    raise Http404 if pupil or request.user.is_authenticated else SignedOut


def seat_left_here(request: HttpRequest) -> Seat | None:
    """The seat at the latest unfinished game that this device was granted a seat in."""
    granted = [seat_id for seat_id, _pictures in request.session.get(GRANTS_KEY, ())]
    seats = Seat.objects.filter(pk__in=granted, table__ended_at=None, table__way_back="")
    latest = seats.select_related("table", "pupil").order_by("-table_id", "number")
    return next((seat for seat in latest if holds(request, seat)), None)


def _grant_for(seat: Seat) -> list[int | str]:
    """A reset password ends the grants that the old one gave."""
    return [seat.pk, seat.pupil.pictures if seat.pupil else ""]
