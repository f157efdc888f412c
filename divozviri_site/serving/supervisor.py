"""Keep a listener running, start a new one when a page asks, and run `tidy` hourly."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import connection, connections
from django.utils import translation
from django.utils.translation import gettext as _

from divozviri_site import data_folder
from divozviri_site.failures import Refusal
from divozviri_site.serving import greeting, listener, network, switch

FIRST_TIDY_SECONDS = 10
TIDY_SECONDS = 3600
# Long enough for the teacher's browser to fetch the page that follows the button.
GRACE_SECONDS = 1
WATCH_SECONDS = 0.1

_told_to_stop = threading.Event()


def serve(host: str, port: int, workers: int, on_ready: Callable[[], None]) -> None:
    connections.close_all()  # Workers may be forked, and must not share a connection.
    listening = switch.Listening(host, port)
    switch.install(listening)
    _stop_at_signals()

    def once_ready() -> None:
        _in_background(_tidy_hourly)
        on_ready()

    announce: Callable[[], None] = once_ready
    try:
        while wanted := _serve_until_switched(listening, workers, announce):
            listening, announce = _take_up(wanted, listening)
    finally:
        switch.remove()
    if connection.vendor == "sqlite":
        # So that a stopped server's data is all in the one file that people will copy.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _stop_at_signals() -> None:
    stopping = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        stopping.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        stopping.append(signal.SIGHUP)  # The window is closed, and this is not under nohup.
    for number in stopping:
        signal.signal(number, lambda *_signal: _told_to_stop.set())


def _serve_until_switched(
    listening: switch.Listening, workers: int, announce: Callable[[], None]
) -> switch.Listening | None:
    """Return where to listen next, or None to stop."""
    wanted = None
    with listener.running(listening.host, listening.port, workers) as process:
        # Only after the fork, which would copy any lock that a starting thread held, for ever held.
        # Windows blocks printing while text in the window is selected, so this has a thread.
        _in_background(partial(_when_listening, listening.host, listening.port, announce))
        while process.is_alive() and not _told_to_stop.is_set():
            process.join(WATCH_SECONDS)
            if (asked := switch.read()) not in (None, listening):
                wanted = asked
                process.join(GRACE_SECONDS)
                break
    # Ctrl+C reaches the workers too, and granian takes one that ends first for a failure.
    if _told_to_stop.is_set():
        return None
    if process.exitcode and not wanted:
        sys.exit(1)
    return wanted


def _take_up(
    wanted: switch.Listening, before: switch.Listening
) -> tuple[switch.Listening, Callable[[], None]]:
    """Where to listen, and what to say once the server does."""
    lines = [_("The server starts again, as the teacher’s page asked.")]
    # A restore brings its own key, and forked workers inherit these settings.
    if not os.environ.get("DIVOZVIRI_SECRET_KEY"):
        settings.SECRET_KEY = data_folder.secret_key(settings.DATA_DIR)
    try:
        network.check_port_is_free(wanted.host, wanted.port)
    except Refusal as refusal:
        lines.append(str(refusal))
        switch.ask_for(wanted := before)
    if wanted.host == network.EVERYWHERE:
        lines += greeting.class_network(wanted.port)
    return wanted, partial(print, *lines, sep="\n", flush=True)


def _when_listening(host: str, port: int, action: Callable[[], None]) -> None:
    address = network.THIS_COMPUTER if host == network.EVERYWHERE else host
    while True:
        with socket.socket() as probe:
            if probe.connect_ex((address, port)) == 0:
                break
        time.sleep(0.02)
    action()


def _tidy_hourly() -> None:
    """Run `tidy` in its own process, so that a backup takes nothing from the workers."""
    command = [sys.executable, "-m", "divozviri_site", "tidy", *(["--demo"] * settings.DEMO)]
    time.sleep(FIRST_TIDY_SECONDS)
    while True:
        subprocess.run(command, check=False, cwd=settings.SITE_DIR.parent)  # noqa: S603
        # By the wall clock, which goes on while a laptop sleeps.
        last = time.time()
        while abs(time.time() - last) < TIDY_SECONDS:
            time.sleep(60)


def _in_background(job: Callable[[], None]) -> None:
    language = translation.get_language()
    threading.Thread(target=translation.override(language)(job), daemon=True).start()
