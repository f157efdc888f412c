"""Which request a worker takes next, and which it does not take at all.

A page gives up on an htmx request after 8 seconds, and sends it again. Doing it after that would
only hold up its own repeat, so a request that is still waiting shortly before is turned away, in
such a way that a sender who is still there comes again.
"""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from queue import PriorityQueue
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.db import connection
from django.urls import reverse
from django.utils.http import escape_leading_slashes

from lessons.joining.smtp import MUST_NOT_WAIT, ROUTES_THAT_SEND

# Each thread has its own connection to the database. Moves get few on purpose: a thread that holds
# the write lock must win Python's own lock back from the others after each statement. SQLite has
# one writer, so there a second thread would only sleep until the first has finished.
THREADS_FOR_MOVES = {"sqlite": 1, "postgresql": 2}
THREADS_FOR_PAGES = 3
# For each form that sends a letter.
THREADS_FOR_MAIL = 4
# Each holds one of the server's threads for the network, and pupils need the others.
MOST_WAITING_FOR_MAIL = 60
PATIENCE_SECONDS = 7


class Manners(NamedTuple):
    """How a kind of request waits."""

    # It lets those that come up to so many seconds later go first.
    gives_way: float
    # Its answer, if no thread has taken it in time.
    refusal: HTTPStatus


# The page sends it again.
MOVE = Manners(gives_way=0, refusal=HTTPStatus.SERVICE_UNAVAILABLE)
# It gives way only so far, or a busy school's live tables would stand still. The page takes the
# refusal as "nothing new", and asks again.
POLL = Manners(gives_way=2, refusal=HTTPStatus.NO_CONTENT)
# It leads to the same address. A browser that still waits sends the request again, form and all,
# and the earlier taps of an impatient child end here.
PAGE = Manners(gives_way=0, refusal=HTTPStatus.TEMPORARY_REDIRECT)


@dataclass(order=True)
class Waiting:
    place: float
    work: Callable[[], Iterable[bytes]] = field(compare=False)
    response: Future[Iterable[bytes]] = field(compare=False, default_factory=Future)


class Lane:
    """A few threads and their queue. Unlike an executor's, the queue is in order of ``place``."""

    def __init__(self, threads: int) -> None:
        self.queue: PriorityQueue[Waiting] = PriorityQueue()
        for _thread in range(threads):
            threading.Thread(target=self._keep_working, daemon=True).start()

    def offer(
        self, work: Callable[[], Iterable[bytes]], gives_way: float = 0
    ) -> Iterable[bytes] | None:
        """The response, or None if no thread has taken the work in time."""
        waiting = Waiting(time.monotonic() + gives_way, work)
        self.queue.put(waiting)
        wait([waiting.response], PATIENCE_SECONDS)
        return None if waiting.response.cancel() else waiting.response.result()

    def _keep_working(self) -> None:
        while True:
            _do(self.queue.get())


def in_lanes(site: WSGIApplication) -> WSGIApplication:
    """What htmx sends is short, and never waits behind a whole page."""
    moves, pages = Lane(THREADS_FOR_MOVES[connection.vendor]), Lane(THREADS_FOR_PAGES)

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        manners = _manners_of(environ)
        lane = pages if manners is PAGE else moves
        response = lane.offer(partial(site, environ, start_response), manners.gives_way)
        if response is None:
            _refuse(manners.refusal, environ, start_response)
            return []
        return response

    return application


def with_lanes_for_mail(site: WSGIApplication, others: WSGIApplication) -> WSGIApplication:
    """Only these lanes' threads ever wait for the mail server.

    Each form has its own, so that a flood of sign-ups stops no recovery. A request that finds no
    thread is drawn like any page, with a mark by which it sends nothing and says so.
    """
    lanes = {reverse(route): Lane(THREADS_FOR_MAIL) for route in ROUTES_THAT_SEND}

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def work() -> Iterable[bytes]:
            with closing(connection):
                return site(environ, start_response)

        if environ["REQUEST_METHOD"] == "POST" and (lane := lanes.get(environ["PATH_INFO"])):
            has_room = lane.queue.qsize() < MOST_WAITING_FOR_MAIL
            if has_room and (response := lane.offer(work)) is not None:
                return response
            environ[MUST_NOT_WAIT] = True
        return others(environ, start_response)

    return application


def _manners_of(environ: WSGIEnvironment) -> Manners:
    if "HTTP_HX_REQUEST" not in environ:
        return PAGE
    return POLL if environ["REQUEST_METHOD"] == "GET" else MOVE


def _refuse(status: HTTPStatus, environ: WSGIEnvironment, start_response: StartResponse) -> None:
    headers = [("Cache-Control", "no-store")]
    if status == HTTPStatus.TEMPORARY_REDIRECT:
        headers.append(("Location", escape_leading_slashes(WSGIRequest(environ).get_full_path())))
    start_response(f"{status.value} {status.phrase}", headers)


def _do(waiting: Waiting) -> None:
    if waiting.response.set_running_or_notify_cancel():
        try:
            waiting.response.set_result(waiting.work())
        except BaseException as error:
            waiting.response.set_exception(error)
