from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from lessons.classrooms.access import classroom_for
from lessons.common.web import is_htmx
from lessons.reports.live import State, presence_in, version_of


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
    version = version_of(presences)
    if is_htmx(request) and request.GET.get("version") == version:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    states = [(state, [each for each in presences if each.state == state]) for state in State]
    template = "reports/parts/presence.html" if is_htmx(request) else "reports/live.html"
    return render(request, template, {"classroom": classroom, "states": states, "version": version})
