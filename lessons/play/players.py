"""How the player at a seat is shown to others."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from lessons.common.art import animal, art
from lessons.common.wording import BOT_NAMES
from lessons.play.models import Seat, TableKind

# For a character's second and third bots at one table.
TWINS = {
    "gentle": (pgettext_lazy("a bot's name", "Cloud"), pgettext_lazy("a bot's name", "Button")),
    "steady": (pgettext_lazy("a bot's name", "Bolt"), pgettext_lazy("a bot's name", "Spring")),
    "sharp": (pgettext_lazy("a bot's name", "Comet"), pgettext_lazy("a bot's name", "Flash")),
}


def name_of(seat: Seat, seats: list[Seat]) -> str:
    if seat.pupil:
        given = [other.pupil.given_name.casefold() for other in seats if other.pupil]
        is_shared = given.count(seat.pupil.given_name.casefold()) > 1
        return seat.pupil.short_name if is_shared else seat.pupil.given_name
    if seat.is_guest and seat.table.kind == TableKind.PROJECTOR:
        return _("The class")
    if seat.is_guest:
        return _("Guest %(number)d") % {"number": seat.number + 1}
    if not seat.bot:
        return _("Player %(number)d") % {"number": seat.number + 1}
    twins = [other.number for other in seats if other.bot == seat.bot and not other.is_taken]
    return str((BOT_NAMES[seat.bot], *TWINS[seat.bot])[twins.index(seat.number) % 3])


def face_of(seat: Seat) -> SafeString:
    if seat.character:
        return art(f"bot-{seat.character}")
    return animal(seat.pupil.head, seat.pupil.tail) if seat.pupil else art("guest")
