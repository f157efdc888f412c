"""One run of granian at one address, in a process of its own.

The process ends with the run, so nothing of it can keep the port from the next one.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from divozviri_site.serving import stopping, worker

# A request waits for its lane in one of these, where its age is known. They are made as needed.
NETWORK_THREADS = 500
CONNECTIONS = 4000
DISCREET = {"()": "divozviri_site.logs.DiscreetFormatter"}
# The longest that a stop waits for requests in flight.
STOP_SECONDS = 3


@contextmanager
def running(host: str, port: int, workers: int) -> Iterator[BaseProcess]:
    """On leaving, the process and its workers have ended."""
    # A pipe, since on Windows a signal would kill the process and leave its workers the port.
    heard, told = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=_run, args=[host, port, workers, heard])
    with heard, told:
        process.start()
        try:
            yield process
        finally:
            told.send("stop")
            process.join()


def _run(host: str, port: int, workers: int, orders: Connection) -> None:
    server = Granian(
        "divozviri",
        address=host,
        port=port,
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
    if sys.platform != "win32":
        # granian takes it to mean "reload". What a closed window means is the supervisor's to say.
        server.on_startup(lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    to_worker, to_listener = multiprocessing.Pipe()

    def stop() -> None:
        if stopping.HAS_NO_SIGNALS:
            to_worker.send("finish")  # On Windows there is only one.
            to_worker.poll(STOP_SECONDS)
        server.signal_handler_interrupt()  # type: ignore[no-untyped-call]

    threading.Thread(target=_obey, args=[orders, stop], daemon=True).start()
    server.serve(target_loader=partial(_load_worker, to_listener), wrap_loader=False)


def _load_worker(to_listener: Connection) -> WSGIApplication:
    if stopping.HAS_NO_SIGNALS:
        threading.Thread(target=stopping.say_when_idle, args=[to_listener], daemon=True).start()
    return worker.load()


def _obey(orders: Connection, stop: Callable[[], None]) -> None:
    """Stop when told. If the supervisor is killed, end at once, and the workers will follow."""
    if supervisor := multiprocessing.parent_process():
        if supervisor.sentinel not in wait([orders, supervisor.sentinel]):
            stop()
            supervisor.join()
        os._exit(1)
