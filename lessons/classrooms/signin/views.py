from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from lessons.accounts.models import Role, Teacher
from lessons.classrooms.models import Classroom
from lessons.classrooms.signin import codes, sessions
from lessons.classrooms.signin.devices import may_list, remember, remembered_class, remembered_code
from lessons.classrooms.signin.pad import by_given_name, read_pad, render_pad
from lessons.common.senders import sender_of
from lessons.common.web import go_to, page_or_form


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    sessions.leave_the_seats(request)
    if request.user.is_authenticated:
        return redirect("classrooms:list")
    if sessions.pupil_of(request):
        return redirect("journey:home")
    if "anew" not in request.GET and (classroom := remembered_class(request)):
        return _names(request, classroom)
    return _ask_for_code(request)


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    """The names of the class whose code is typed, scanned or remembered."""
    typed = request.GET.get("code")
    if typed is None:
        classroom = remembered_class(request)
        return _names(request, classroom) if classroom else _ask_for_code(request)
    try:
        classroom = codes.try_code(typed, remembered_code(request), sender_of(request))
    except codes.TooManyWrongCodes:
        error = _("Check the digits. Then ask your teacher to show the code, or try later.")
        return _ask_for_code(request, typed, error, status=429)
    if classroom and may_list(request, classroom):
        return _names(request, classroom)
    return _ask_for_code(request, typed, _("There is no class with this code. Check the digits."))


@page_or_form
def pictures(request: HttpRequest, pupil_id: int) -> HttpResponse:
    if not (classroom := remembered_class(request)):
        return go_to(request, "signin:start")
    pad = read_pad(request, classroom, pupil_id)
    if not pad.is_right:
        return render_pad(request, pad)
    sessions.sign_in(request, pad.pupil)
    return redirect("journey:home")


@require_POST
def done(request: HttpRequest) -> HttpResponse:
    sessions.sign_out(request)
    return go_to(request, "signin:front")


def _ask_for_code(
    request: HttpRequest, typed: str = "", error: str = "", status: int = 200
) -> HttpResponse:
    context = {"typed": typed, "error": error, **_who_is_here()}
    return render(request, "classrooms/signin/front.html", context, status=status)


def _names(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    page = "family" if classroom.is_family else "names"
    context = {"classroom": classroom, "pupils": by_given_name(classroom), **_who_is_here()}
    return remember(render(request, f"classrooms/signin/{page}.html", context), classroom)


def _who_is_here() -> dict[str, object]:
    """A family's laptop asks for no class code, and a school's speaks of no parents."""
    return {
        "has_teachers": cache(Teacher.objects.exclude(role=Role.PARENT).exists),
        "has_parents": cache(Teacher.objects.filter(role=Role.PARENT).exists),
    }
