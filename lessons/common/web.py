"""Small pieces that views share."""

import re
import unicodedata
from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import Any
from zlib import crc32

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render, resolve_url
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

View = Callable[..., HttpResponseBase]

page_or_form = require_http_methods(["GET", "HEAD", "POST"])


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def go_to(request: HttpRequest, to: Any, *args: Any, **kwargs: Any) -> HttpResponse:
    """Redirect the whole page, so that htmx never draws another page inside a panel."""
    url = resolve_url(to, *args, **kwargs)
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def whole_number(text: str | None) -> int | None:
    """A number that fits any database's integer. ``int`` alone would take ``1_0`` and ``-1``."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 16 else None


def digits_in(typed: str) -> str:
    """A code as people type it: with gaps, dashes or another keyboard's digits."""
    return re.sub("[^0-9]", "", unicodedata.normalize("NFKC", typed))


def keep_on_device(response: HttpResponseBase, cookie: str, value: str, span: timedelta) -> None:
    """In a signed cookie that no script can read."""
    response.set_signed_cookie(
        cookie,
        value,
        max_age=span,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def render_stage(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    *,
    title: object,
    page: str = "stage.html",
) -> HttpResponse:
    """A full-screen page for a child; for htmx, only what changes on it.

    A plain POST is answered with the page too: its form is safe to send twice.
    """
    context = {**context, "scene_template": template, "title": title}
    return render(request, "scene.html" if is_htmx(request) else page, context)


def stamp_of(state: object) -> str:
    """What a live page sends back as ``?stamp=``. It is empty while there is nothing to show."""
    return str(crc32(repr(state).encode())) if state else ""


def polled(request: HttpRequest, state: object, draw: Callable[[], HttpResponse]) -> HttpResponse:
    """Answer a poll with 204, and draw nothing, while ``state`` is what its page shows."""
    if request.GET.get("stamp", "") == stamp_of(state):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return draw()


def render_polled(
    request: HttpRequest, page: str, part: str, context: dict[str, Any], state: object
) -> HttpResponse:
    """A whole page, or for its poll only the ``part`` that shows ``state``."""
    context = {**context, "stamp": stamp_of(state)}
    if not is_htmx(request):
        return render(request, page, context)
    return polled(request, state, lambda: render(request, part, context))
