"""What this server offers. A page that it does not offer is not there."""

from django.conf import settings
from django.http import Http404, HttpRequest


def need_mail() -> None:
    if not settings.HAS_MAIL:
        raise Http404


def need_sign_up() -> None:
    if not settings.SIGN_UP:
        raise Http404


def context(request: HttpRequest) -> dict[str, bool]:
    return {"has_mail": settings.HAS_MAIL, "has_sign_up": settings.SIGN_UP}
