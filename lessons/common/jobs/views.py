"""Answering a download's address: with the file, or with how far it has come."""

import math
import time
from http import HTTPStatus
from urllib.parse import urlencode
from wsgiref.util import FileWrapper

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from lessons.common.downloads import download
from lessons.common.jobs.runners import see_to
from lessons.common.jobs.store import UNFINISHED, Job, Order, Queue, State
from lessons.common.web import whole_number

# How long a person's click may show nothing, in the hope that the file simply arrives.
PATIENCE_SECONDS = {Queue.SHORT: 10, Queue.LONG: 1}
# nginx gives up after 60.
PROXY_SECONDS = 45
REFRESH_SECONDS = 2
TICKS_A_SECOND = 10_000
BYTES_AT_ONCE = 64 * 1024
OUR_PARAMETERS = ("asked", "watch", "waited")
STATUSES = {
    State.FAILED: HTTPStatus.INTERNAL_SERVER_ERROR,
    State.NO_ROOM: HTTPStatus.SERVICE_UNAVAILABLE,
}


def deliver(
    request: HttpRequest, order: Order, name: str, extension: str, *, back: str
) -> HttpResponseBase:
    """The file that the order makes. The view has checked who asks, and does at every look.

    The address gains ``asked``, the time of the first request, so that nobody is given a file
    that was finished before they asked. With ``watch`` it is the page of progress.
    """
    now = int(time.time() * TICKS_A_SECOND)
    asked = min(whole_number(request.GET.get("asked")) or now, now)
    is_watching = "watch" in request.GET
    if is_watching and request.GET.get("asked") != str(asked):
        return redirect(_address(request, asked=asked, watch=1))
    patience = 0 if is_watching else _patience(request, order.queue)
    job = see_to(order, asked_at=asked / TICKS_A_SECOND, patience=patience, asker=_asker(request))
    state = job.state
    if state is None:  # A pupil has been erased meanwhile, so the view must look again.
        return redirect(_address(request, asked=asked, **({"watch": 1} if is_watching else {})))
    if is_watching or state in STATUSES:
        return _page(request, job, state, asked, {"name": name, "back": back})
    if state == State.DONE:
        return _file(job, name, extension)
    if _is_a_person(request):
        return redirect(_address(request, asked=asked, watch=1))
    if time.time() - now / TICKS_A_SECOND >= patience - 1:
        # Scripts take a redirect to the same address for a loop.
        return redirect(_address(request, asked=asked, waited=now))
    response = _page(request, job, state, asked, {"name": name, "back": back})
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE  # Too many are waiting already.
    response["Retry-After"] = REFRESH_SECONDS
    return response


def _asker(request: HttpRequest) -> str:
    """Schools and families take turns at the queues. All guests together have one turn."""
    if school := getattr(request.user, "school_id", None):
        return f"school-{school}"
    return f"family-{request.user.pk}" if request.user.is_authenticated else ""


def _is_a_person(request: HttpRequest) -> bool:
    """Browsers send this when they open a page, over plain HTTP too. Scripts do not."""
    return "Upgrade-Insecure-Requests" in request.headers


def _patience(request: HttpRequest, queue: Queue) -> float:
    if _is_a_person(request):
        return PATIENCE_SECONDS[queue]
    return PROXY_SECONDS if settings.PUBLIC_URL else math.inf


def _file(job: Job, name: str, extension: str) -> HttpResponseBase:
    if extension == "pdf":
        return download(job.file.read_bytes(), name, extension)
    return download(FileWrapper(job.file.open("rb"), BYTES_AT_ONCE), name, extension)


def _page(
    request: HttpRequest, job: Job, state: State, asked: int, context: dict[str, object]
) -> HttpResponse:
    file = _address(request, asked=asked)
    context |= {"state": state, "percent": job.percent, "file": file, "again": _address(request)}
    response = render(request, "jobs/download.html", context, status=STATUSES.get(state))
    if state in UNFINISHED:
        response["Refresh"] = REFRESH_SECONDS
    elif state == State.DONE:
        response["Refresh"] = f"0; url={file}"
    return response


def _address(request: HttpRequest, **ours: int) -> str:
    query = {key: values for key, values in request.GET.lists() if key not in OUR_PARAMETERS}
    return f"{request.path}?{urlencode(query | ours, doseq=True)}"
