"""End a worker that was told to stop as soon as it has no request in hand.

Left to granian, it would stay until it is killed in two common cases: a browser has opened a spare
connection and sent nothing on it yet, or the signal came while the site was still loading.
"""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# For granian to send the last responses.
SENDING_SECONDS = 0.25
# On Windows granian stops a worker by killing it, so it is first asked to say when it is idle.
HAS_NO_SIGNALS = sys.platform == "win32"

_in_hand: set[int] = set()


def watch_for_signals() -> None:
    """Hear signals through the wake-up socket, since granian replaces every handler."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.detach())
    threading.Thread(target=_end_when_told, args=[reader], daemon=True).start()


def counted(application: WSGIApplication) -> WSGIApplication:
    def counting(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        _in_hand.add(id(environ))
        try:
            return application(environ, start_response)
        finally:
            _in_hand.remove(id(environ))

    return counting


def say_when_idle(listener: Connection) -> None:
    with suppress(EOFError, OSError):  # The listener is gone.
        listener.recv()
        _wait_until_idle()
        listener.send("idle")


def _end_when_told(signals: socket.socket) -> None:
    while signals.recv(1)[0] not in (signal.SIGINT, signal.SIGTERM):
        pass
    _wait_until_idle()
    os._exit(0)


def _wait_until_idle() -> None:
    last_busy = time.monotonic()
    while time.monotonic() - last_busy < SENDING_SECONDS:
        time.sleep(0.01)
        if _in_hand:
            last_busy = time.monotonic()
