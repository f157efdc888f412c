"""This computer's addresses. They are read afresh each time, since a laptop's address changes."""

import errno
import os
import socket
from ipaddress import IPv4Address

import ifaddr
import psutil
from django.utils.translation import gettext as _

from divozviri_site.failures import Refusal

THIS_COMPUTER = "127.0.0.1"
EVERYWHERE = "0.0.0.0"  # noqa: S104 (only with --lan or the teacher's button)
USUAL_PORTS = range(8000, 8020)
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "tun", "virtual", "vmware", "vpn", "hyper-v")


def own_url(host: str, port: int) -> str:
    return f"http://{THIS_COMPUTER if host == EVERYWHERE else host}:{port}"


def class_urls(port: int) -> list[str]:
    """Where a tablet can reach this computer, the likeliest first."""
    return [f"http://{address}:{port}/" for address in _class_addresses()]


def free_port() -> int:
    """The first usual port on which the class network could be opened too."""
    return next((port for port in USUAL_PORTS if _is_free(EVERYWHERE, port)), USUAL_PORTS[0])


def check_port_is_free(host: str, port: int) -> None:
    """Refuse a busy port: two granians would share it, and each get half the class."""
    try:
        IPv4Address(host)
        _bind(host, 0)
    except (OSError, ValueError) as error:
        message = _("%(host)s is not an IPv4 address of this computer.")
        raise Refusal(message % {"host": host}) from error
    if not _is_free(host, port):
        message = _("Port %(port)s is busy or reserved. Choose another with --port.")
        raise Refusal(message % {"port": port})


def _is_free(host: str, port: int) -> bool:
    # Windows and macOS let one program have a single address while another has every address.
    for address in [host, THIS_COMPUTER, *_class_addresses()] if host == EVERYWHERE else [host]:
        try:
            _bind(address, port)
        except OSError as error:
            if error.errno in (errno.EADDRINUSE, errno.EACCES):
                return False
    return True


def _bind(address: str, port: int) -> None:
    """Without listening, at which a firewall would ask its question."""
    with socket.socket() as probe:
        if os.name == "posix":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((address, port))


def _class_addresses() -> list[str]:
    # An unplugged adapter keeps its address. Only psutil knows which those are, and only ifaddr
    # has the make of a Windows adapter, which tells a virtual one.
    unplugged = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        (_is_virtual(adapter.nice_name), IPv4Address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4 and address.nice_name not in unplugged
    ]
    found.sort(key=lambda pair: (pair[1].is_link_local, pair[0], not pair[1].is_private))
    return [str(address) for _virtual, address in found if not address.is_loopback]


def _is_virtual(adapter: str) -> bool:
    return any(mark in adapter.lower() for mark in VIRTUAL_ADAPTERS)
