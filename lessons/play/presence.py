"""Who is still at a live table, and whether anything there has changed."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from lessons.common import rows
from lessons.play.match import Match
from lessons.play.models import STAND_IN, Kind, Seat

NOTED_EVERY = timedelta(seconds=8)
AWAY_AFTER = timedelta(seconds=20)


class Glance(NamedTuple):
    """The little that a poll reads of a seat."""

    pk: int
    pupil_id: int | None
    is_signed_in: bool | None
    seen_at: datetime | None
    kind: str
    created_at: datetime
    paused_until: datetime | None
    version: int

    @classmethod
    def of(cls, seat: Seat) -> "Glance":
        table = seat.table
        is_signed_in = seat.pupil.is_signed_in if seat.pupil else None
        about_table = (table.kind, table.created_at, table.paused_until, table.version)
        return cls(seat.pk, seat.pupil_id, is_signed_in, seat.seen_at, *about_table)

    @property
    def is_away(self) -> bool:
        """A slow caller is not away: the page goes on polling while the child thinks."""
        if self.kind != Kind.LIVE or self.pupil_id is None:
            return False
        silence = timezone.now() - (self.seen_at or self.created_at)
        return not self.is_signed_in or silence > AWAY_AFTER


def glance_at(table_id: int) -> list[Glance]:
    seats = rows.find(Seat, "table", "pupil", table=table_id)
    return [Glance.of(seat) for seat in sorted(seats, key=lambda seat: seat.number)]


def stamp_of(glances: list[Glance]) -> str:
    """Differs whenever the screens should be drawn again."""
    table = glances[0]
    is_paused = table.paused_until is not None and table.paused_until > timezone.now()
    flags = [is_paused, *(glance.is_away for glance in glances)]
    return f"{table.version}-" + "".join("1" if flag else "0" for flag in flags)


def note_presence(glance: Glance) -> datetime | None:
    """When the seat was last seen."""
    now = timezone.now()
    if glance.kind != Kind.LIVE or (glance.seen_at and now - glance.seen_at < NOTED_EVERY):
        return glance.seen_at
    with transaction.atomic(savepoint=False):
        Seat.objects.filter(pk=glance.pk).update(seen_at=now)
    return now


@transaction.atomic
def hand_to_a_bot(match: Match, number: int | None) -> None:
    seat = next((seat for seat in match.humans if seat.number == number), None)
    if seat and Glance.of(seat).is_away:
        match.touch()
        seat.bot, seat.question, seat.intent = STAND_IN, None, ""
        seat.save(update_fields=["bot", "question", "intent"])


@transaction.atomic
def take_back(match: Match, seat: Seat) -> None:
    match.touch()
    seat.bot = ""
    seat.save(update_fields=["bot"])
