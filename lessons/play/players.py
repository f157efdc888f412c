"""How the player at a seat is shown to others."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from lessons.common.art import animal, art
from lessons.play.models import Seat, TableKind
from lessons.play.rivals import RIVALS, Rival, usual_rival


def name_of(seat: Seat, seats: list[Seat]) -> str:
    if seat.pupil:
        given = [other.pupil.given_name.casefold() for other in seats if other.pupil]
        is_shared = given.count(seat.pupil.given_name.casefold()) > 1
        return seat.pupil.short_name if is_shared else seat.pupil.given_name
    if seat.is_grown_up:
        grown_ups = [other.number for other in seats if other.is_grown_up]
        name = _("Grown-up")
        return f"{name} {grown_ups.index(seat.number) + 1}" if grown_ups[1:] else name
    if seat.is_guest and seat.table.kind == TableKind.PROJECTOR:
        return _("The class")
    if seat.is_guest:
        return _("Guest %(number)d") % {"number": seat.number + 1}
    if not seat.bot:
        return _("Player %(number)d") % {"number": seat.number + 1}
    return str(_rival_at(seat).name)


def face_of(seat: Seat) -> SafeString:
    """Only a bot that has its rival's habit wears the badge."""
    if seat.character:
        return _rival_at(seat).face if seat.rival else _rival_at(seat).bare_face
    return animal(seat.pupil.head, seat.pupil.tail) if seat.pupil else art("guest")


def _rival_at(seat: Seat) -> Rival:
    return RIVALS[seat.rival] if seat.rival else usual_rival(seat.character, seat.number)
