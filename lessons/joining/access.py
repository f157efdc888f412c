"""What this server offers. A page that it does not offer is not there."""

from typing import cast

from django.conf import settings
from django.http import Http404, HttpRequest

from lessons.accounts.models import Teacher


def account_of(request: HttpRequest) -> Teacher:
    """A teacher, a head or a parent, in a view under ``login_required``."""
    return cast("Teacher", request.user)


def need_mail() -> None:
    if not settings.HAS_MAIL:
        raise Http404


def need_sign_up() -> None:
    if not settings.SIGN_UP:
        raise Http404


def context(request: HttpRequest) -> dict[str, bool]:
    return {"has_mail": settings.HAS_MAIL, "has_sign_up": settings.SIGN_UP}
