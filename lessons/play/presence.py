"""Who is still at a shared table, and whether anything there has changed."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from lessons.common import rows
from lessons.play.match import Match
from lessons.play.models import STAND_IN, Kind, Seat

NOTED_EVERY = timedelta(seconds=8)
AWAY_AFTER = timedelta(seconds=20)


def is_away(seat: Seat) -> bool:
    """A slow caller is not away: the page goes on polling while the child thinks."""
    if seat.table.kind != Kind.LIVE or seat.pupil_id is None:
        return False
    return timezone.now() - (seat.seen_at or seat.table.created_at) > AWAY_AFTER


def has_left(seat: Seat, held: list[Seat]) -> bool:
    """As seen from the device that holds ``held``."""
    is_lost = seat.table.kind == Kind.ONE_DEVICE and seat not in held
    return not seat.character and (is_lost or is_away(seat))


def seats_at_a_glance(table_id: int) -> list[Seat]:
    """With no more than a poll needs."""
    return sorted(rows.find(Seat, "table", "pupil", table=table_id), key=lambda seat: seat.number)


def stamp_of(seats: list[Seat]) -> str:
    """Differs whenever the screens should be drawn again. Time and erasure leave the version."""
    table = seats[0].table
    flags = [table.is_paused, *map(is_away, seats), *(seat.is_taken for seat in seats)]
    return f"{table.version}-" + "".join("1" if flag else "0" for flag in flags)


def note_presence(seat: Seat) -> None:
    now = timezone.now()
    if seat.table.kind == Kind.LIVE and not (seat.seen_at and now - seat.seen_at < NOTED_EVERY):
        with transaction.atomic(savepoint=False):
            rows.update(seat, {"seen_at": now})


def hand_to_a_bot(match: Match, number: int | None, held: list[Seat]) -> None:
    for seat in match.seats:
        if seat.number == number and has_left(seat, held):
            with transaction.atomic():
                match.touch()
                rows.update(seat, {"bot": STAND_IN, "question": None, "intent": ""})


@transaction.atomic
def take_back(match: Match, seat: Seat) -> None:
    match.touch()
    rows.update(seat, {"bot": ""})
