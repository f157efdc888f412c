"""A laptop and a tablet, each in a network namespace, joined by a Wi-Fi and to nothing else."""

import ctypes
import os
import secrets
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

LAPTOP_ADDRESS, TABLET_ADDRESS = "192.168.7.5", "192.168.7.20"


@dataclass(frozen=True)
class Host:
    name: str

    def ip(self, arguments):
        subprocess.run(["ip", "-netns", self.name, *arguments.split()], check=True)

    def connect(self, adapter, address):
        self.ip(f"address add {address}/24 dev {adapter}")
        self.ip(f"link set {adapter} up")

    @contextmanager
    def here(self):
        """Move this thread there. The sockets, threads and processes that it makes stay there."""
        there = Path("/run/netns", self.name)
        with Path("/proc/thread-self/ns/net").open() as before, there.open() as namespace:
            _enter(namespace)
            try:
                yield
            finally:
                _enter(before)


@contextmanager
def class_wifi():
    """The laptop and the tablet. The test goes on at the laptop."""
    laptop, tablet = (Host(f"divozviri-{secrets.token_hex(4)}") for _host in range(2))
    with ExitStack() as cleanup:
        for host in (laptop, tablet):
            _make(host)
            cleanup.callback(subprocess.run, ["ip", "netns", "delete", host.name], check=True)
            host.ip("link set lo up")
        laptop.ip(f"link add wifi type veth peer name wifi netns {tablet.name}")
        laptop.connect("wifi", LAPTOP_ADDRESS)
        tablet.connect("wifi", TABLET_ADDRESS)
        with laptop.here():
            yield laptop, tablet


def _make(host):
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    if not shutil.which("ip"):
        give_up("a second network namespace needs Linux and iproute2")
    done = subprocess.run(["ip", "netns", "add", host.name], capture_output=True, text=True)
    if done.returncode:
        give_up(f"a second network namespace needs root: {done.stderr.strip()}")


def _enter(namespace):
    """`os.setns` comes with Python 3.12."""
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
        raise OSError(ctypes.get_errno(), "setns")
