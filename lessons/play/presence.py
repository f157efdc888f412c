"""Who is still at a shared table, and whether anything there has changed."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from lessons.classrooms.models import Pupil
from lessons.common import clock, sql
from lessons.play.match import Match
from lessons.play.models import STAND_IN, Seat, Table, TableKind

NOTED_EVERY = timedelta(seconds=8)
AWAY_AFTER = timedelta(seconds=20)
# A page goes on polling when its child has walked off, so classmates wait for so long at most.
PATIENCE = timedelta(minutes=1)

SEATS_AT_A_GLANCE = """
    SELECT seat.*, play_table.*, pupil.* FROM play_seat seat
    JOIN play_table ON play_table.id = seat.table_id
    LEFT JOIN classrooms_pupil pupil ON pupil.id = seat.pupil_id
    WHERE seat.table_id = %(table)s ORDER BY seat.number
"""
NOTE_A_PLAYER = """
    UPDATE play_seat SET seen_at = %(seen_at)s, acted_at = COALESCE(%(acted_at)s, acted_at)
    WHERE id = %(id)s
"""


def is_away(seat: Seat) -> bool:
    """A slow caller is not away: the page goes on polling while the child thinks."""
    if seat.table.kind != TableKind.LIVE or not seat.is_taken:
        return False
    return not clock.is_within(seat.seen_at or seat.table.created_at, AWAY_AFTER)


def still_since(seat: Seat) -> datetime:
    """Since when nothing has happened at the table, and its player has sent nothing."""
    table = seat.table
    return max(filter(None, (table.changed_at, table.paused_until, seat.acted_at)))


def is_still(seat: Seat) -> bool:
    """Whether the player is keeping the others waiting, if the game needs this seat."""
    is_live = seat.table.kind == TableKind.LIVE and seat.table.is_in_play
    return is_live and not clock.is_within(still_since(seat), PATIENCE)


def has_left(seat: Seat, held: list[Seat]) -> bool:
    """Whether the seat's player is gone, as far as the device that holds ``held`` can tell."""
    is_lost = seat.table.kind == TableKind.ONE_DEVICE and seat not in held
    return not seat.character and (is_lost or is_away(seat))


def seats_at_a_glance(table_id: int) -> list[Seat]:
    """A table's seats, with no more read than a poll needs."""
    rows = sql.fetch(SEATS_AT_A_GLANCE, {"table": table_id}, Seat, Table, Pupil)
    for seat, table, pupil in rows:
        seat.table, seat.pupil = table, pupil
    return [row[0] for row in rows]


def state_of(seats: list[Seat]) -> list[int]:
    """What differs whenever a table's screens should be drawn again.

    The table's version is not enough: a pause runs out, a player goes quiet or a pupil is erased
    with no write to the table.
    """
    table = seats[0].table
    return [
        table.version,
        table.is_paused,
        *map(is_away, seats),
        *map(is_still, seats),
        *(seat.is_taken for seat in seats),
    ]


def note_presence(seat: Seat, has_acted: bool = False) -> None:
    if seat.table.kind != TableKind.LIVE:
        return
    has_acted = has_acted and not clock.is_within(still_since(seat), NOTED_EVERY)
    if has_acted or not clock.is_within(seat.seen_at, NOTED_EVERY):
        seat.seen_at = timezone.now()
        seat.acted_at = seat.seen_at if has_acted else seat.acted_at
        sql.run(NOTE_A_PLAYER, {**vars(seat), "acted_at": seat.acted_at if has_acted else None})


def may_be_stood_in_for(match: Match, seat: Seat, held: list[Seat]) -> bool:
    """Whether the device that holds ``held`` may hand this seat to a bot."""
    if seat.character or not match.table.is_in_play:
        return False
    if seat in held:
        return any(other != seat and not other.character for other in held)
    return has_left(seat, held) or (is_still(seat) and seat in match.awaited())


@transaction.atomic
def hand_to_a_bot(match: Match, seat: Seat) -> None:
    """Do so unless the table has just changed. The player's question stays, and still counts."""
    if match.change():
        seat.bot = STAND_IN
        seat.save(update_fields=["bot"])


@transaction.atomic
def take_back(match: Match, seat: Seat) -> None:
    match.touch()
    seat.bot = ""
    seat.save(update_fields=["bot"])
