from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from lessons.classrooms.access import classroom_for
from lessons.common.web import is_htmx, render_polled
from lessons.reports.live import State, presence_in


@require_safe
def live(request: HttpRequest, classroom_id: int) -> HttpResponse:
    """A poll whose session has ended reloads the page, or the sign-in would be drawn inside it."""
    if is_htmx(request) and not request.user.is_authenticated:
        return HttpResponseClientRefresh()
    return _live(request, classroom_id)


@login_required
def _live(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    presences = presence_in(classroom)
    states = [(state, [each for each in presences if each.state == state]) for state in State]
    # A pupil's repr holds the name, so a renaming shows too.
    shown = [(each.pupil.pk, *each) for each in presences]
    context = {"classroom": classroom, "states": states}
    return render_polled(
        request, "reports/live.html", "reports/parts/presence.html", context, shown
    )
