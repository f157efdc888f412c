"""The few threads that run the site. What htmx sends is short, and never waits behind a PDF."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# Each thread has its own connection to the database. Moves get few on purpose: a thread that holds
# the write lock must win Python's own lock back from the others after each statement.
THREADS_FOR_MOVES = 2
THREADS_FOR_PAGES = 3


def in_lanes(site: WSGIApplication) -> WSGIApplication:
    moves, pages = ThreadPoolExecutor(THREADS_FOR_MOVES), ThreadPoolExecutor(THREADS_FOR_PAGES)

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        lane = moves if "HTTP_HX_REQUEST" in environ else pages
        return lane.submit(site, environ, start_response).result()

    return application
