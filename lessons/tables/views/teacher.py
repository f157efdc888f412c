"""The teacher's page of a class's tables."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lessons.classrooms.access import classroom_for
from lessons.classrooms.models import Classroom
from lessons.common.web import page_or_form, render_polled
from lessons.play.in_progress import end_of_pause, shared_tables
from lessons.play.models import Seat, Table
from lessons.play.players import face_of, name_of
from lessons.tables import class_tables

# A button, and the game and the mixing that it stands for.
SEATINGS = {
    "horde_mixed": ("horde", True),
    "horde": ("horde", False),
    "hold_the_line": ("hold_the_line", False),
}


@login_required
@page_or_form
def tables(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    if request.method == "POST":
        _act(request, classroom, request.POST.get("do", ""))
        return redirect("play:teacher_tables", classroom.pk)
    shared = list(shared_tables(classroom))
    waiting = len(class_tables.pupils_to_seat(classroom))
    is_paused = end_of_pause(classroom) is not None
    seated = [(table, _players_at(table)) for table in shared]
    context = {"classroom": classroom, "tables": seated, "waiting": waiting, "is_paused": is_paused}
    shown = [
        (table.is_dealt, [name for _face, name, _seat in players]) for table, players in seated
    ]
    state = (waiting, is_paused, shown)
    return render_polled(request, "play/teacher.html", "play/class_tables.html", context, state)


def _players_at(table: Table) -> list[tuple[str, str, Seat]]:
    seats = list(table.seats.all())
    return [(face_of(seat), _name_of(seat, seats), seat) for seat in seats]


def _name_of(seat: Seat, seats: list[Seat]) -> str:
    return str(seat.pupil) if seat.pupil and seat.pupil.has_namesake else name_of(seat, seats)


def _act(request: HttpRequest, classroom: Classroom, does: str) -> None:
    if does in ("pause", "resume"):
        class_tables.pause_tables(classroom, does == "pause")
    elif does == "end":
        class_tables.end_tables(classroom)
        messages.success(request, _("The shared games have ended. Every answer is kept."))
    elif does in SEATINGS and (opened := class_tables.seat_the_class(classroom, *SEATINGS[does])):
        done = ngettext("%(count)d table is open.", "%(count)d tables are open.", opened)
        messages.success(request, done % {"count": opened})
    else:
        messages.info(request, _("Nobody is waiting for a seat. Pupils must sign in first."))
