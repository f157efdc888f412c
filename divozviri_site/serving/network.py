"""This computer's addresses. They are read afresh each time, since a laptop's address changes."""

import errno
import os
import socket
from ipaddress import IPv4Address

import ifaddr
from django.utils.translation import gettext as _

from divozviri_site.failures import Refusal

THIS_COMPUTER = "127.0.0.1"
EVERYWHERE = "0.0.0.0"  # noqa: S104 (only with --lan or the teacher's button)
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "tun", "virtual", "vmware", "vpn", "hyper-v")


def own_url(host: str, port: int) -> str:
    return f"http://{THIS_COMPUTER if host == EVERYWHERE else host}:{port}"


def class_urls(port: int) -> list[str]:
    """Where a tablet can reach this computer, the likeliest first."""
    found = [
        (_is_virtual(adapter.nice_name), IPv4Address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[1].is_link_local, pair[0], not pair[1].is_private))
    return [f"http://{address}:{port}/" for _virtual, address in found if not address.is_loopback]


def check_port_is_free(host: str, port: int) -> None:
    """Refuse a busy port: two granians would share it, and each get half the class."""
    try:
        IPv4Address(host)
        # Windows and macOS let one program have 127.0.0.1 while another has every address.
        for address in {host, THIS_COMPUTER} if host == EVERYWHERE else {host}:
            with socket.socket() as probe:
                if os.name == "posix":
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((address, port))
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            message = _("Port %(port)s is busy or reserved. Choose another with --port.")
            raise Refusal(message % {"port": port}) from error
        message = _("%(host)s is not an IPv4 address of this computer.")
        raise Refusal(message % {"host": host}) from error


def _is_virtual(adapter: str) -> bool:
    return any(mark in adapter.lower() for mark in VIRTUAL_ADAPTERS)
