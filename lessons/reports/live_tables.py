"""The class's shared tables as they are now, for the teacher."""

from typing import NamedTuple

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.views import HordeView
from lessons.play.match import Match
from lessons.play.models import Seat, Table, TableKind
from lessons.play.players import face_of, name_of
from lessons.play.presence import is_away, still_since
from lessons.reports.live import MINUTE


class Doing(TextChoices):
    FREE = "free", _("Free seat")
    INVITED = "invited", _("has not come yet")
    AWAY = "away", _("away")
    STOOD_IN_FOR = "stood-in-for", _("a bot is playing")
    ON_TURN = "on-turn", _("to move")


class Player(NamedTuple):
    number: int
    face: str
    name: str
    # Empty for a bot, and for a seat that is still free.
    league: str
    doing: Doing | None
    # For how long the table has waited for this player.
    minutes: int
    cards: int | None
    beasts: int | None


class SharedTable(NamedTuple):
    pk: int
    game: str
    is_dealt: bool
    is_paused: bool
    is_at_one_device: bool
    players: list[Player]

    @property
    def is_held_up(self) -> bool:
        return any(player.minutes for player in self.players)


def as_it_is(table: Table) -> SharedTable:
    match = Match(list(table.seats.all()))
    awaited = match.awaited() if table.is_in_play else []
    return SharedTable(
        table.pk,
        table.game,
        table.is_dealt,
        table.is_paused,
        table.kind == TableKind.ONE_DEVICE,
        [_player(match, seat, seat in awaited) for seat in match.seats],
    )


def _player(match: Match, seat: Seat, is_awaited: bool) -> Player:
    view = match.game.view(seat.number) if match.table.is_dealt else None
    has_namesake = seat.pupil and seat.pupil.has_namesake
    return Player(
        seat.number,
        face_of(seat),
        str(seat.pupil) if has_namesake else name_of(seat, match.seats),
        seat.league if seat.is_taken else "",
        _doing(seat, is_awaited),
        max(0, (timezone.now() - still_since(seat)) // MINUTE) if is_awaited else 0,
        view.hand_sizes[seat.number] if view else None,
        len(view.hordes[seat.number]) if isinstance(view, HordeView) else None,
    )


def _doing(seat: Seat, is_awaited: bool) -> Doing | None:
    if not seat.is_taken:
        return None if seat.table.is_dealt else Doing.FREE
    if seat.bot:
        return Doing.STOOD_IN_FOR
    if seat.table.kind == TableKind.LIVE and seat.seen_at is None:
        return Doing.INVITED
    if is_away(seat):
        return Doing.AWAY
    return Doing.ON_TURN if is_awaited else None
