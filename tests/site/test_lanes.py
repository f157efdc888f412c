"""The order in which a busy worker takes requests, and those that it turns away."""

import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import count
from queue import PriorityQueue
from types import SimpleNamespace

import pytest
from django.db import connection
from django.template.loader import render_to_string

from divozviri_site.serving import lanes
from tests.support.servers import wait_until

HTMX = {"HTTP_HX_REQUEST": "true"}
KINDS = {
    "move": HTMX | {"REQUEST_METHOD": "POST"},
    "poll": HTMX | {"REQUEST_METHOD": "GET"},
    "page": {"REQUEST_METHOD": "POST", "PATH_INFO": "/play/", "wsgi.input": BytesIO()},
}
PATIENCE = 30


class Worker:
    """One thread to a lane, and a site that holds whatever is named "slow …" until it is let go."""

    def __init__(self, network):
        self.network, self.done, self.now = network, [], 0
        self.queued, self.begun = threading.Semaphore(0), threading.Semaphore(0)
        self.let_go = threading.Event()

    def site(self, environ, start_response):
        if environ["name"].startswith("slow"):
            self.begun.release()
            assert self.let_go.wait(PATIENCE)
        if environ["name"].startswith("faulty"):
            raise LookupError
        self.done.append(environ["name"])
        start_response("200 OK", [])
        return []

    def send(self, name):
        """Once it is in its queue, give the future of its status. A name ends with its kind."""

        def status():
            statuses, environ = [], KINDS[name.split()[-1]] | {"name": name}
            self.application(environ, lambda status, _headers: statuses.append(status))
            [only] = statuses
            return int(only.split()[0])

        sent = self.network.submit(status)
        assert self.queued.acquire(timeout=PATIENCE)
        if name.startswith("slow"):
            assert self.begun.acquire(timeout=PATIENCE)
        return sent

    def work_through(self, *names):
        sent = [self.send(name) for name in names]
        self.let_go.set()
        return [each.result(PATIENCE) for each in sent]


@pytest.fixture
def worker(monkeypatch):
    class Queue(PriorityQueue):
        def put(self, waiting):
            super().put(waiting)
            worker.queued.release()

    ticks = count()
    clock = SimpleNamespace(monotonic=lambda: worker.now + next(ticks) / 1000)
    monkeypatch.setattr(lanes, "time", clock)
    monkeypatch.setattr(lanes, "PATIENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(lanes, "PriorityQueue", Queue)
    monkeypatch.setitem(lanes.THREADS_FOR_MOVES, connection.vendor, 1)
    monkeypatch.setattr(lanes, "THREADS_FOR_PAGES", 1)
    with ThreadPoolExecutor(8) as network:
        worker = Worker(network)
        worker.application = lanes.in_lanes(worker.site)
        yield worker
        worker.let_go.set()


def test_a_move_does_not_queue_behind_pages(worker):
    page = worker.send("slow page")
    assert worker.send("move").result(PATIENCE) == 200
    assert not page.done()


def test_moves_go_before_polls_and_each_kind_in_its_order(worker):
    worker.work_through("slow move", "first poll", "first move", "second poll", "second move")
    assert worker.done[1:] == ["first move", "second move", "first poll", "second poll"]


def test_a_poll_that_has_given_way_for_long_enough_goes_first(worker):
    worker.send("slow move")
    worker.send("poll")
    worker.now += lanes.POLL.gives_way
    worker.work_through("late move")
    assert worker.done == ["slow move", "poll", "late move"]


@pytest.mark.parametrize(("kind", "status"), [("move", 503), ("poll", 204), ("page", 307)])
def test_a_request_that_has_waited_too_long_is_turned_away_and_never_done(
    worker, monkeypatch, kind, status
):
    worker.send(f"slow {kind}")
    with monkeypatch.context() as patch:
        patch.setattr(lanes, "PATIENCE_SECONDS", 0)
        assert worker.send(f"dead {kind}").result(PATIENCE) == status
    assert worker.work_through(f"repeated {kind}") == [200]
    assert worker.done == [f"slow {kind}", f"repeated {kind}"]


def test_a_move_that_has_begun_is_finished_however_long_it_takes(worker, monkeypatch):
    out_of_patience = threading.Event()

    def wait(responses, _seconds):
        wait_until(responses[0].running, "a thread has taken it")
        out_of_patience.set()

    monkeypatch.setattr(lanes, "wait", wait)
    move = worker.send("slow move")
    assert out_of_patience.wait(PATIENCE)
    worker.let_go.set()
    assert move.result(PATIENCE) == 200


@pytest.mark.parametrize(
    ("path", "location"), [("/play/", "/play/?seen=2"), ("//a.example/", "/%2Fa.example/?seen=2")]
)
def test_a_whole_page_is_sent_back_to_its_own_address(worker, monkeypatch, path, location):
    worker.send("slow page")
    monkeypatch.setattr(lanes, "PATIENCE_SECONDS", 0)
    sent, environ = {}, KINDS["page"] | {"PATH_INFO": path, "QUERY_STRING": "seen=2"}
    worker.application(environ, lambda _status, headers: sent.update(headers))
    assert sent["Location"] == location


def test_a_lane_outlives_a_request_that_fails(worker):
    assert isinstance(worker.send("faulty move").exception(PATIENCE), LookupError)
    assert worker.work_through("move") == [200]


def test_a_request_is_turned_away_before_its_page_gives_up():
    milliseconds = render_to_string("common/script.html").partition('"timeout": ')[2]
    assert int(milliseconds.split("}")[0]) > 1000 * lanes.PATIENCE_SECONDS
