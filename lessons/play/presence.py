"""Who is still at a shared table, and whether anything there has changed."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from lessons.answers.rounds import put_off
from lessons.classrooms.models import Pupil
from lessons.common import clock, sql
from lessons.play.match import Match
from lessons.play.models import STAND_IN, Seat, Table, TableKind

NOTED_EVERY = timedelta(seconds=8)
AWAY_AFTER = timedelta(seconds=20)

SEATS_AT_A_GLANCE = """
    SELECT seat.*, play_table.*, pupil.* FROM play_seat seat
    JOIN play_table ON play_table.id = seat.table_id
    LEFT JOIN classrooms_pupil pupil ON pupil.id = seat.pupil_id
    WHERE seat.table_id = %(table)s ORDER BY seat.number
"""


def is_away(seat: Seat) -> bool:
    """A slow caller is not away: the page goes on polling while the child thinks."""
    if seat.table.kind != TableKind.LIVE or seat.pupil_id is None:
        return False
    return not clock.is_within(seat.seen_at or seat.table.created_at, AWAY_AFTER)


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
        *(seat.is_taken for seat in seats),
    ]


def note_presence(seat: Seat) -> None:
    if seat.table.kind == TableKind.LIVE and not clock.is_within(seat.seen_at, NOTED_EVERY):
        with transaction.atomic(savepoint=False):
            seat.seen_at = timezone.now()
            seat.save(update_fields=["seen_at"])


def hand_to_a_bot(match: Match, number: int | None, held: list[Seat]) -> None:
    for seat in match.seats:
        if seat.number == number and has_left(seat, held):
            with transaction.atomic():
                match.touch()
                seat.bot = STAND_IN
                seat.save(update_fields=["bot"])
                if seat.round:
                    put_off(seat.round)


@transaction.atomic
def take_back(match: Match, seat: Seat) -> None:
    match.touch()
    seat.bot = ""
    seat.save(update_fields=["bot"])
