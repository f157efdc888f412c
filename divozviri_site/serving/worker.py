"""The application as each of granian's worker processes loads it."""

import gc
import multiprocessing
import os
import threading
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication

from django.core.wsgi import get_wsgi_application
from django.urls import reverse


def load() -> WSGIApplication:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    site = get_wsgi_application()
    reverse("health")  # Imports every view before the first pupil has to wait for it.
    gc.freeze()

    def application(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        response = site(environ, start_response)
        if response.streaming:
            return response
        # granian sends a list in one write, and anything else piece by piece.
        try:
            return list(response)
        finally:
            response.close()

    return application


def _end_with_parent() -> None:
    """A worker that outlived a killed server would hold the port against the next one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
