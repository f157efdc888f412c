"""What holds for every request, whichever app answers it."""

from collections.abc import Callable
from functools import cache, lru_cache
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import PurePosixPath

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect
from django.urls import is_valid_path, reverse

from divozviri_site import errors
from divozviri_site.headers import CONTENT_SECURITY_POLICY
from divozviri_site.laptop.access import is_from_this_computer

View = Callable[[HttpRequest], HttpResponse]

LOCAL_DOMAINS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")


def protective_headers(get_response: View) -> View:
    """Run nothing inline, and leave no pupil's page in a shared tablet's cache or history."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        response["Cache-Control"] = "no-store"
        return response

    return middleware


def own_hosts_only(get_response: View) -> View:
    """Answer at whatever address the laptop has, but to no internet name pointed at it."""
    if settings.PUBLIC_URL:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        host, _port = split_domain_port(request.get_host())
        if not _is_local(host):
            raise DisallowedHost
        return get_response(request)

    return middleware


def sound_session_keys_only(get_response: View) -> View:
    """A garbled cookie is no session. PostgreSQL would refuse to look up a key with a NUL in it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""):
            del request.COOKIES[settings.SESSION_COOKIE_NAME]
        return get_response(request)

    return middleware


def limit_size(get_response: View) -> View:
    """Refuse by the declared length, before anything is read into memory or onto the disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        limit = _limit_for(request)
        if not (length.isdecimal() and len(length) < 20 and int(length) <= limit):
            return errors.too_large(request, limit)
        return get_response(request)

    return middleware


def no_dead_ends(get_response: View) -> View:
    """Lead a person from an address that only takes a form to the page above it.

    A reload, a switch of language or a sign-in can each bring a browser there.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_refused = response.status_code == HTTPStatus.METHOD_NOT_ALLOWED
        if not (is_refused and "text/html" in request.headers.get("Accept", "")):
            return response
        if request.method == "GET":
            return redirect(_address_above(request.path))
        return errors.wrong_method(request, response["Allow"])

    return middleware


def _address_above(path: str) -> str:
    above = (f"{parent}/" for parent in PurePosixPath(path).parents)
    return next(filter(is_valid_path, above), "/")


def _limit_for(request: HttpRequest) -> int:
    if is_from_this_computer(request) and request.path == _restore_path():
        return int(settings.BACKUP_UPLOAD_MAX_BYTES)
    return int(settings.REQUEST_MAX_BYTES)


@cache
def _restore_path() -> str:
    return reverse("laptop_restore")


@lru_cache
def _is_local(host: str) -> bool:
    if "." not in host or host.endswith(LOCAL_DOMAINS):
        return True
    try:
        ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True
