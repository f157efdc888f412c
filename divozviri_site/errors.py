"""Error pages. They use neither the database nor the session, since either may be what failed."""

import sys

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.db import Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.functional import Promise
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from divozviri_site import failures
from lessons.common import disk

Words = str | Promise

# Tells a page's script why its request was refused.
TROUBLE = "X-Divozviri-Trouble"


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return too_large(request, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    if isinstance(exception, SessionInterrupted):
        # Django's name for any failure to save the session.
        return _cannot_save(request, _from_the_database(exception))
    if isinstance(exception, DisallowedHost):
        advice = _("Whoever runs the site can allow this address with DIVOZVIRI_PUBLIC_URL.")
        return _page(request, 400, _("This is not the site’s address"), advice)
    return _page(request, 400, _("That request made no sense"), _("Go back and try again."))


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    advice = _("The limit is {size} MB. Go back and send something smaller.")
    sized = format_lazy(advice, size=limit // 1_000_000)
    return _page(request, 413, _("That is too much to send"), sized)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("It belongs to someone else, or needs you to sign in.")
    return _page(request, 403, _("This page is closed"), advice)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Go back, reload the page and try again. The site needs cookies to be allowed.")
    response = _page(request, 403, _("This page was open for too long"), advice)
    if "HX-Request" in request.headers:
        response["HX-Refresh"] = "true"  # A fresh page brings a fresh token.
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("The address may be mistyped, or the link may no longer work.")
    return _page(request, 404, _("There is no such page"), advice)


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    response = _page(request, 405, _("That request made no sense"), _("Go back and try again."))
    response["Allow"] = allowed
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    refused = _from_the_database(error)
    if failures.is_disk_full(error):
        return _cannot_save(request, error)
    if isinstance(refused, OperationalError | InterfaceError) or failures.is_read_only(refused):
        return _cannot_save(request, refused)
    advice = _("The fault is ours, not yours. Go back and try again.")
    return _page(request, 500, _("Something went wrong"), advice)


def _from_the_database(error: BaseException | None) -> Error | None:
    """The database's own error, which another may have been raised over."""
    while not (error is None or isinstance(error, Error)):
        error = error.__context__
    return error


def _cannot_save(request: HttpRequest, error: BaseException | None) -> HttpResponse:
    """A page keeps its answer at a 503, and sends it again."""
    if isinstance(error, Error) and failures.is_disk_full(error):
        disk.note_refusal()
    # A full disk can also stop PostgreSQL, or fail a write under another name.
    if failures.is_disk_full(error) or disk.is_full():
        advice = _("Nothing new is saved until space is freed on the computer that runs the site.")
        response = _page(request, 503, _("The disk is full"), advice)
        response[TROUBLE] = "disk-full"
    else:
        advice = _("All that was saved is safe. Try again in a minute.")
        response = _page(request, 503, _("The site is resting for a moment"), advice)
    response["Retry-After"] = "5"
    return response


def _page(request: HttpRequest, status: int, title: Words, advice: Words) -> HttpResponse:
    # Some requests are refused before the middleware that picks the language has run.
    language = translation.get_language_from_request(request)
    with translation.override(language):
        context = {"title": title, "advice": advice, "language": language, "demo": settings.DEMO}
        return HttpResponse(render_to_string("site/error.html", context), status=status)
