"""The teacher's word to one pupil: a seat at a table, or a pause."""

from typing import NamedTuple

from django.http import HttpRequest
from django.utils.safestring import SafeString

from lessons.classrooms.signin.sessions import is_out_of_class, signed_in_pupil_id
from lessons.common import clock, sql
from lessons.common.parts import drawn, drawn_by
from lessons.common.web import stamp_of
from lessons.play.in_progress import SHARED_TABLE_LASTS
from lessons.play.models import PAUSE_LASTS, Pause, Seat, Table

WORD_FOR_A_PUPIL = """
    SELECT pause.*, seat.*, play_table.* FROM classrooms_pupil pupil
    LEFT JOIN play_pause pause ON pause.classroom_id = pupil.classroom_id
    LEFT JOIN play_seat seat ON seat.id = (
        SELECT MAX(given.id) FROM play_seat given
        JOIN play_table its ON its.id = given.table_id
        WHERE given.pupil_id = pupil.id AND given.seen_at IS NULL AND its.kind = 'live'
            AND its.classroom_id = pupil.classroom_id AND its.ended_at IS NULL
    )
    LEFT JOIN play_table ON play_table.id = seat.table_id
    WHERE pupil.id = %(pupil)s
"""


class Word(NamedTuple):
    # A seat that the teacher has given, and that the pupil has not come to.
    invitation: Seat | None = None
    is_paused: bool = False


@drawn_by("play/word.html")
class Listening(NamedTuple):
    """What a page shows of the word, and what it says of itself when it asks again."""

    table_address: str
    stamp: str
    is_paused: bool
    stops_for_a_pause: bool


def drawn_word(word: Word, stops_for_a_pause: bool = False) -> SafeString:
    seat = word.invitation
    address = seat.get_absolute_url() if seat else ""
    return drawn(Listening(address, stamp_of(seat), word.is_paused, bool(stops_for_a_pause)))


def teachers_word(request: HttpRequest) -> Word | None:
    """None if no pupil is signed in. Asking is no activity, so a poll may ask."""
    pupil_id = signed_in_pupil_id(request)
    if pupil_id and is_out_of_class(request):
        return Word()
    rows = sql.fetch(WORD_FOR_A_PUPIL, {"pupil": pupil_id}, Pause, Seat, Table) if pupil_id else []
    for pause, seat, table in rows:
        is_invited = seat and clock.is_within(table.changed_at, SHARED_TABLE_LASTS)
        is_paused = clock.is_running(pause and pause.until, PAUSE_LASTS)
        return Word(seat if is_invited else None, is_paused)
    return None
