"""The pages that a teacher keeps open through a lesson: their own, and the projector's."""

from functools import wraps

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from lessons.classrooms.access import classroom_for
from lessons.classrooms.signin import codes
from lessons.common import disk
from lessons.common.senders import network_of
from lessons.common.web import View, is_htmx, render_polled
from lessons.play.in_progress import end_of_pause, shared_tables
from lessons.play.unseated import unseated
from lessons.reports.goals import STRIPES, nest_of
from lessons.reports.live import State, presence_in
from lessons.reports.live_tables import as_it_is


def _kept_open(view: View) -> View:
    """A poll whose session has ended reloads the page, or the sign-in would be drawn inside it."""
    guarded = login_required(view)

    @require_safe
    @wraps(view)
    def page(request: HttpRequest, classroom_id: int) -> HttpResponseBase:
        if is_htmx(request) and not request.user.is_authenticated:
            return HttpResponseClientRefresh()
        return guarded(request, classroom_id)

    return page


@_kept_open
def lesson(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    # Not at a poll: a page left open overnight would leave the code open to guessing as long.
    if not is_htmx(request):
        codes.note_shown(classroom)
    presences, tables = presence_in(classroom), shared_tables(classroom)
    of_the_class = {
        "code": classroom.spaced_code,
        "is_code_refused": codes.is_refused(classroom, network_of(request)),
        "is_disk_full": disk.is_full(),
        "is_paused": end_of_pause(classroom) is not None,
        "waiting": unseated(classroom, tables).count(),
        "tables": [as_it_is(table) for table in tables],
    }
    states = [(state, [each for each in presences if each.state == state]) for state in State]
    context = {
        **of_the_class,
        "classroom": classroom,
        "has_pupils": bool(presences),
        "locked_out": [each.pupil for each in presences if each.is_locked_out],
        "states": [(state, rows) for state, rows in states if rows or state != State.HELD_UP],
    }
    # A pupil's repr holds the name, so a renaming shows too.
    shown = (of_the_class, [(each.pupil.pk, *each) for each in presences])
    return render_polled(request, "reports/live.html", "reports/lesson/now.html", context, shown)


@_kept_open
def goal(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    nest = nest_of(classroom)
    context = {"classroom": classroom, "nest": nest, "all_stripes": STRIPES}
    return render_polled(request, "reports/goal/page.html", "reports/goal/nest.html", context, nest)
