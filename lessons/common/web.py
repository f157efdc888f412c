"""Small pieces that views share."""

from typing import Any
from zlib import crc32

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django_htmx.http import HttpResponseClientRedirect


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def go_to(request: HttpRequest, to: Any, *args: Any, **kwargs: Any) -> HttpResponse:
    """Redirect the whole page, so that htmx never draws another page inside a panel."""
    url = resolve_url(to, *args, **kwargs)
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def whole_number(text: str | None) -> int | None:
    """A number that fits any database's integer. ``int`` alone would take ``1_0`` and ``-1``."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 16 else None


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
    if is_htmx(request):
        return render(request, template, context)
    return render(request, page, {**context, "scene_template": template, "title": title})


def context(request: HttpRequest) -> dict[str, bool]:
    return {"demo": settings.DEMO}


def render_polled(
    request: HttpRequest, page: str, part: str, context: dict[str, Any], state: object
) -> HttpResponse:
    """A page whose ``part`` polls with ``?stamp=``, and gets 204 while ``state`` is the same."""
    stamp = str(crc32(repr(state).encode()))
    if is_htmx(request) and request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    return render(request, part if is_htmx(request) else page, {**context, "stamp": stamp})
