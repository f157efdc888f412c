"""Which seats a device holds: the signed-in pupil's own, and those granted to it."""

from django.http import Http404, HttpRequest

from lessons.classrooms.signin.sessions import pupil_of
from lessons.play.match import Match, seats_at
from lessons.play.models import Seat

GRANTS_KEY = "seats"
GRANTS_KEPT = 40


class SignedOut(Exception):
    """Nobody is at this device, so the way on is the sign-in."""


def grant(request: HttpRequest, seat: Seat) -> None:
    request.session[GRANTS_KEY] = [*granted(request), seat.pk][-GRANTS_KEPT:]


def granted(request: HttpRequest) -> list[int]:
    return list(request.session.get(GRANTS_KEY, ()))


def held_seats(request: HttpRequest, match: Match) -> list[Seat]:
    pupil, grants = pupil_of(request), granted(request)
    return [
        seat
        for seat in match.seats
        if seat.is_taken and (seat.pk in grants or (pupil and seat.pupil_id == pupil.pk))
    ]


def seat_for(request: HttpRequest, table_id: int, number: int) -> tuple[Match, Seat]:
    pupil = pupil_of(request)
    if seats := seats_at(table_id):
        match = Match(seats)
        for seat in held_seats(request, match):
            if seat.number == number:
                if pupil and seat.pupil and seat.pupil == pupil:
                    seat.pupil.classroom = pupil.classroom
                return match, seat
    raise Http404 if pupil or request.user.is_authenticated else SignedOut
