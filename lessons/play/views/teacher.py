"""The teacher's page of a class's tables."""

from zlib import crc32

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from lessons.classrooms.access import classroom_for
from lessons.classrooms.models import Classroom
from lessons.common.web import is_htmx
from lessons.play import class_tables
from lessons.play.finding import shared_tables
from lessons.play.models import Table
from lessons.play.players import face_of, name_of

# A button, and the game and the mixing that it stands for.
SEATINGS = {
    "horde_mixed": ("horde", True),
    "horde": ("horde", False),
    "hold_the_line": ("hold_the_line", False),
}


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def tables(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    if request.method == "POST":
        _act(request, classroom, request.POST.get("do", ""))
        return redirect("play:teacher_tables", classroom.pk)
    shared = list(shared_tables(classroom))
    waiting = len(class_tables.pupils_to_seat(classroom))
    is_paused = Table.objects.filter(
        classroom=classroom, ended_at=None, paused_until__gt=timezone.now()
    ).exists()
    rows = [
        (table, [(face_of(seat), name_of(seat, seats), seat) for seat in seats])
        for table in shared
        for seats in [list(table.seats.all())]
    ]
    faces = [
        (table.pk, table.is_dealt, [(seat.pupil_id, seat.bot) for *_shown, seat in seats])
        for table, seats in rows
    ]
    stamp = str(crc32(repr((waiting, is_paused, faces)).encode()))
    if is_htmx(request) and request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    context = {
        "classroom": classroom,
        "tables": rows,
        "waiting": waiting,
        "is_paused": is_paused,
        "stamp": stamp,
    }
    template = "play/class_tables.html" if is_htmx(request) else "play/teacher.html"
    return render(request, template, context)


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
