"""Whose request this is, for limits that must not make one sender's mistakes cost another.

Each answer is a keyed digest, which tells senders apart and names none.
"""

from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac


class Sender(NamedTuple):
    device: str
    network: str


def sender_of(request: HttpRequest) -> Sender:
    return Sender(device_of(request), network_of(request))


def network_of(request: HttpRequest) -> str:
    """A school or a home. With no public address there is only one: the laptop's own."""
    if not settings.PUBLIC_URL:
        return _digest("")
    # The nearest proxy writes last. With no proxy the header is the sender's own word, so a
    # limit by network needs a wider one for the whole site behind it.
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    try:
        address = ip_address(forwarded or request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return _digest("")
    if isinstance(address, IPv6Address):
        # One home has a whole /64.
        return _digest(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return _digest(address)


def device_of(request: HttpRequest) -> str:
    """A browser that keeps our cookies. Empty for one that does not."""
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return _digest(cookie) if cookie else ""


def _digest(sender: object) -> str:
    return salted_hmac("divozviri.sender", str(sender), algorithm="sha256").hexdigest()
