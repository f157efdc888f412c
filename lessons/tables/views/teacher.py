"""The teacher's buttons: for all of a class's tables, for one table, and for one seat."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lessons.classrooms.access import classroom_for
from lessons.classrooms.models import Classroom
from lessons.common.web import go_to, page_or_form, whole_number
from lessons.play import presence
from lessons.play.in_progress import shared_tables
from lessons.play.match import Match, seats_at
from lessons.tables import class_tables, gathering

# A button, and the game and the mixing that it stands for.
SEATINGS = {
    "horde_mixed": ("horde", True),
    "horde": ("horde", False),
    "hold_the_line": ("hold_the_line", False),
}


@login_required
@page_or_form
def tables(request: HttpRequest, classroom_id: int) -> HttpResponse:
    """The buttons and the tables are on the lesson's page, so a GET leads there too."""
    classroom = classroom_for(request, classroom_id)
    if request.method == "POST" and "table" in request.POST:
        _act_at_a_table(request, classroom, *request.POST.get("do", "").partition(":")[::2])
    elif request.method == "POST":
        _act(request, classroom, request.POST.get("do", ""))
    return go_to(request, "reports:live", classroom.pk)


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


def _act_at_a_table(request: HttpRequest, classroom: Classroom, does: str, whom: str) -> None:
    found = shared_tables(classroom).filter(pk=whole_number(request.POST["table"]) or 0)
    if not (table := found.first()):
        messages.info(request, _("That game is over already."))
        return
    match = Match(seats_at(table.pk))
    seat = next((each for each in match.seats if str(each.number) == whom and each.is_taken), None)
    if does == "end":
        class_tables.end_tables(classroom, found)
        messages.success(request, _("That game has ended. Every answer is kept."))
    elif does == "deal":
        gathering.deal(match)
    elif does == "come_back" and seat:
        presence.take_back(match, seat)
    elif does == "bot" and seat and table.is_dealt:
        while not seat.bot:
            presence.hand_to_a_bot(match, seat)
