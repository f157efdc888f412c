import re
import unicodedata
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.signin import sessions
from lessons.classrooms.signin.pad import by_given_name, read_pad
from lessons.common.web import go_to

# The device remembers the class, never the pupil.
CLASS_COOKIE = "class"
CLASS_KEPT_FOR = timedelta(days=365)


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("classrooms:list")
    if sessions.pupil_of(request):
        return redirect("journey:home")
    if "anew" not in request.GET and (classroom := remembered_class(request)):
        return _names(request, classroom)
    return render(request, "classrooms/signin/front.html")


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    """The names of the class whose code is typed, scanned or remembered."""
    typed = request.GET.get("code")
    classroom = remembered_class(request) if typed is None else _with_code(typed)
    if classroom:
        return _names(request, classroom)
    error = "" if typed is None else _("There is no class with this code. Check the digits.")
    return render(request, "classrooms/signin/front.html", {"typed": typed, "error": error})


@require_http_methods(["GET", "HEAD", "POST"])
def pictures(request: HttpRequest, pupil_id: int) -> HttpResponse:
    if not (classroom := remembered_class(request)):
        return redirect("signin:start")
    pupil = get_object_or_404(Pupil, pk=pupil_id, classroom=classroom, is_archived=False)
    pad = read_pad(request, pupil)
    if not pad.is_right:
        return render(request, "classrooms/signin/pictures.html", {"pad": pad})
    sessions.sign_in(request, pupil)
    return redirect("journey:home")


@require_POST
def done(request: HttpRequest) -> HttpResponse:
    sessions.sign_out(request)
    return go_to(request, "signin:front")


def _with_code(typed: str) -> Classroom | None:
    code = re.sub("[^0-9]", "", unicodedata.normalize("NFKC", typed))
    return Classroom.objects.filter(code=code).first() if code else None


def remembered_class(request: HttpRequest) -> Classroom | None:
    return _with_code(request.COOKIES.get(CLASS_COOKIE, ""))


def _names(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    context = {"classroom": classroom, "pupils": by_given_name(classroom)}
    response = render(request, "classrooms/signin/names.html", context)
    response.set_cookie(
        CLASS_COOKIE,
        classroom.code,
        max_age=CLASS_KEPT_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
