import threading
from concurrent.futures import ThreadPoolExecutor

from divozviri_site.serving import worker

MOVE, PAGE = {"HTTP_HX_REQUEST": "true"}, {}


def status_from(application, environ):
    statuses = []
    application(environ, lambda status, _headers: statuses.append(status))
    return statuses[0]


def ok(_environ, start_response):
    start_response("200 OK", [])
    return []


def test_a_move_does_not_queue_behind_pages():
    all_taken, let_go = threading.Barrier(worker.THREADS_FOR_PAGES + 1), threading.Event()

    def site(environ, start_response):
        if environ is PAGE:
            all_taken.wait(10)
            let_go.wait(30)
        return ok(environ, start_response)

    application = worker.in_lanes(site)
    with ThreadPoolExecutor(worker.THREADS_FOR_PAGES) as network:
        pages = [
            network.submit(status_from, application, PAGE) for _ in range(worker.THREADS_FOR_PAGES)
        ]
        all_taken.wait(10)
        assert status_from(application, MOVE) == "200 OK"
        assert not any(page.done() for page in pages)
        let_go.set()
