"""The application as each of granian's worker processes loads it."""

import gc
import io
import multiprocessing
import os
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication

from django.conf import settings
from django.core.signals import request_finished
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import reverse

# The threads that run the site, each with its own connection to the database.
THREADS = 4


def load() -> WSGIApplication:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    site = get_wsgi_application()
    reverse("health")  # Imports every view before the first pupil has to wait for it.
    # The collector need never walk what is loaded by now, nor run within most requests.
    gc.freeze()
    gc.set_threshold(10_000)
    pool = ThreadPoolExecutor(THREADS, initializer=_keep_connections)

    def respond(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        response = site(environ, start_response)
        if response.streaming:
            return response
        # granian sends a list in one write, and anything else piece by piece.
        try:
            return list(response)
        finally:
            response.close()

    def application(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        """granian's many threads wait on the network, so a lost tablet holds up nobody."""
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if 0 < length <= settings.REQUEST_MAX_BYTES:
            environ["wsgi.input"] = io.BytesIO(environ["wsgi.input"].read(length))
        return pool.submit(respond, environ, start_response).result()

    request_finished.connect(_close_borrowed_connections)
    return application


_this_thread = threading.local()


def _keep_connections() -> None:
    _this_thread.keeps_connections = True


def _close_borrowed_connections(**signal: Any) -> None:
    """A streamed export reads the database from one of granian's threads."""
    if not getattr(_this_thread, "keeps_connections", False):
        connections.close_all()


def _end_with_parent() -> None:
    """A worker that outlived a killed server would hold the port against the next one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
