"""The application as each of granian's worker processes loads it.

granian's many threads only wait on the network, and hand each whole request to one of a few threads
that run the site. So a tablet that drops off the Wi-Fi in mid-request holds up nobody.
"""

import gc
import io
import multiprocessing
import os
import sys
import threading
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse

from divozviri_site.serving import stopping
from divozviri_site.serving.lanes import in_lanes, with_lanes_for_mail

Environ = dict[str, Any]

# Requests to these addresses wait long, for a job or for the disk, so they take no lane's thread.
WAITING_LONG = (".pdf", ".xlsx", ".csv", ".zip", "/erase/", "/laptop/backup/")
# While a teacher's page keeps Python busy, an answer waits this long after each of its statements.
LONGEST_RUN_SECONDS = 0.001


def load() -> WSGIApplication:
    stopping.watch_for_signals()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    respond = partial(_respond, get_wsgi_application())
    site = in_lanes(respond)
    if settings.HAS_MAIL:
        site = with_lanes_for_mail(respond, others=site)
    reverse("health")  # Imports every view before the first pupil has to wait for it.
    # The collector need never walk what is loaded by now, nor run within most requests.
    gc.freeze()
    gc.set_threshold(3000)
    sys.setswitchinterval(LONGEST_RUN_SECONDS)

    def application(environ: Environ, start_response: StartResponse) -> Iterable[bytes]:
        if not _receive_body(environ):
            start_response("400 Bad Request", [])
            return []
        if environ["PATH_INFO"].endswith(WAITING_LONG):
            with closing(connection):
                return respond(environ, start_response)
        return site(environ, start_response)

    return stopping.counted(application)


def _receive_body(environ: Environ) -> bool:
    """Read the whole body. False if it was cut short: `typed=12` must not be judged as 1."""
    length = int(environ.get("CONTENT_LENGTH") or 0)
    if not 0 < length <= settings.REQUEST_MAX_BYTES:
        return True
    body = environ["wsgi.input"].read(length)
    environ["wsgi.input"] = io.BytesIO(body)
    return len(body) == length


def _respond(site: WSGIHandler, environ: Environ, start_response: StartResponse) -> Iterable[bytes]:
    response: Any = site(environ, start_response)
    if response.streaming:  # A file that is made already, which granian reads and closes.
        return response  # type: ignore[no-any-return]
    with closing(response):
        return list(response)  # granian sends a list in one write.


def _end_with_parent() -> None:
    """A worker that outlived a killed server would hold the port against the next one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
