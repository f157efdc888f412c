"""Where tablets reach this server, and who may look after it."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from divozviri_site.serving import network, switch
from lessons.accounts.teachers import setup_path

PROXY_HEADERS = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_FOR", "HTTP_X_REAL_IP")


def is_from_this_computer(request: HttpRequest) -> bool:
    """False behind a proxy, where every request seems to come from 127.0.0.1."""
    if settings.PUBLIC_URL or any(header in request.META for header in PROXY_HEADERS):
        return False
    return request.META.get("REMOTE_ADDR") == network.THIS_COMPUTER


def looks_after_laptop(request: HttpRequest) -> bool:
    return is_from_this_computer(request) and getattr(request.user, "is_first", False)


def setup_link(request: HttpRequest) -> str | None:
    """Whoever sits at this computer could read the link in the server's window too."""
    return setup_path() if is_from_this_computer(request) else None


def class_addresses(request: HttpRequest) -> list[str]:
    """Where a pupil's tablet opens the site, the likeliest first. Empty while none can."""
    if settings.PUBLIC_URL:
        return [f"{settings.PUBLIC_URL}/"]
    listening = switch.read()
    if not listening or listening.host == network.THIS_COMPUTER:
        return []
    if listening.host != network.EVERYWHERE:
        return [f"{network.own_url(listening.host, listening.port)}/"]
    # An address that has just brought a request is known to work.
    in_use = request.build_absolute_uri("/")
    return sorted(network.class_urls(listening.port), key=lambda url: url != in_use)


def context(request: HttpRequest) -> dict[str, Any]:
    """What every template knows of this server."""
    return {
        "demo": settings.DEMO,
        "on_laptop": partial(looks_after_laptop, request),
        "setup_link": partial(setup_link, request),
        "public_url": settings.PUBLIC_URL,
        "class_address": SimpleLazyObject(lambda: next(iter(class_addresses(request)), "")),
    }
