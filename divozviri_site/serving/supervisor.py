"""Run granian, move it when the class network is opened or closed, and run `tidy` hourly."""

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
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from divozviri_site import data_folder
from divozviri_site.failures import Refusal
from divozviri_site.serving import greeting, network, switch, worker

# A request waits for its lane in one of these, where its age is known. They are made as needed.
NETWORK_THREADS = 500
CONNECTIONS = 4000
DISCREET = {"()": "divozviri_site.logs.DiscreetFormatter"}
FIRST_TIDY_SECONDS = 10
TIDY_SECONDS = 3600
# Long enough for the teacher's browser to fetch the page that follows the button.
GRACE_SECONDS = 1
# The longest that a stop waits for requests in flight.
STOP_SECONDS = 3


def serve(host: str, port: int, workers: int, on_ready: Callable[[], None]) -> None:
    connections.close_all()  # Workers may be forked, and must not share a connection.
    listening = switch.Listening(host, port)
    switch.install(listening)
    _in_background(lambda: _when_listening(host, port, on_ready))
    _in_background(_tidy_hourly)
    try:
        while wanted := _serve_until_switched(listening, workers):
            listening = _take_up(wanted, listening)
    finally:
        switch.remove()
    if connection.vendor == "sqlite":
        # So that a stopped server's data is all in the one file that people will copy.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _serve_until_switched(listening: switch.Listening, workers: int) -> switch.Listening | None:
    server = Granian(
        "divozviri",
        address=listening.host,
        port=listening.port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=NETWORK_THREADS,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=STOP_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig={"formatters": {"generic": DISCREET, "access": DISCREET}},
    )
    _stop_when_window_closes(server.on_startup, server.signal_handler_interrupt)
    asked: list[switch.Listening] = []

    def watch() -> None:
        while (wanted := switch.read()) in (None, listening):
            time.sleep(0.25)
        time.sleep(GRACE_SECONDS)
        if wanted and not server.interrupt_signal:
            asked.append(wanted)
            server.signal_handler_interrupt()  # type: ignore[no-untyped-call]

    _in_background(watch)
    try:
        server.serve(target_loader=worker.load, wrap_loader=False)
    except SystemExit:
        # Ctrl+C reaches the workers too, and granian takes one that ends first for a failure.
        if not server.interrupt_signal:
            raise
    return asked[0] if asked else None


def _stop_when_window_closes(on_startup: Callable[..., object], stop: Callable[..., None]) -> None:
    """granian takes SIGHUP to mean "reload", and would serve on with no window to stop it from."""
    if sys.platform != "win32":
        is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handler = signal.SIG_IGN if is_under_nohup else stop
        on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def _take_up(wanted: switch.Listening, before: switch.Listening) -> switch.Listening:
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
    # Windows blocks printing while text in the window is selected, and the server must not wait.
    say = partial(print, *lines, sep="\n", flush=True)
    _in_background(partial(_when_listening, wanted.host, wanted.port, say))
    return wanted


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
