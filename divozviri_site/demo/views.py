"""A GET signs in, which only made-up data can afford."""

from django.conf import settings
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from divozviri_site.demo.family import fill_family
from divozviri_site.demo.other_classes import fill_school
from divozviri_site.demo.school import Demo, fill
from lessons.classrooms.pupils import link_for
from lessons.classrooms.signin.devices import remember
from lessons.classrooms.signin.sessions import sign_in, sign_out


@require_safe
def teacher(request: HttpRequest) -> HttpResponse:
    demo = _enter(request)
    login(request, demo.teacher)
    return redirect("reports:overview", demo.pupil.classroom_id)


@require_safe
def head(request: HttpRequest) -> HttpResponse:
    login(request, fill_school(_enter(request).teacher))
    return redirect("schools:school")


@require_safe
def pupil(request: HttpRequest) -> HttpResponse:
    child = _enter(request).pupil
    # One visitor's play must not use up the next one's time for the day.
    child.last_seen = None
    sign_in(request, child)
    return redirect("journey:home")


@require_safe
def parent(request: HttpRequest) -> HttpResponse:
    return redirect("reports:parent", link_for(_enter(request).pupil).token)


@require_safe
def family(request: HttpRequest) -> HttpResponse:
    _clear_the_device(request)
    grown_up, home = fill_family()
    login(request, grown_up)
    return remember(redirect("families:home"), home)


def _enter(request: HttpRequest) -> Demo:
    _clear_the_device(request)
    return fill()


def _clear_the_device(request: HttpRequest) -> None:
    if not settings.DEMO:
        raise Http404
    sign_out(request)
