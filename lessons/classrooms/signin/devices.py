"""The class or the family that a device remembers. It never remembers a pupil."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from lessons.classrooms.models import Classroom
from lessons.common.web import keep_on_device

# It is signed, or codes could be tried in it.
CLASS_COOKIE = "class"
CLASS_KEPT_FOR = timedelta(days=365)


def remember(response: HttpResponse, classroom: Classroom) -> HttpResponse:
    keep_on_device(response, CLASS_COOKIE, classroom.code, CLASS_KEPT_FOR)
    return response


def remembered_code(request: HttpRequest) -> str:
    return request.get_signed_cookie(CLASS_COOKIE, default="") or ""


def remembered_class(request: HttpRequest) -> Classroom | None:
    code = remembered_code(request)
    return Classroom.objects.filter(code=code).first() if code else None


def remembered_family(request: HttpRequest) -> Classroom | None:
    classroom = remembered_class(request)
    return classroom if classroom and classroom.is_family else None


def may_list(request: HttpRequest, classroom: Classroom) -> bool:
    """A child at home may have no pictures, so only the family's own devices offer the names."""
    return not classroom.is_family or remembered_code(request) == classroom.code
