"""Starting the process that runs a queue's jobs, and waiting for it.

Whichever web process finds a queue with no runner starts one. A runner holds its queue's lock,
which ends with it, so nothing that is killed can leave a job stuck.
"""

import os
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from lessons.common.jobs.store import UNFINISHED, Job, Order, Queue, State, discard, place

# Each holds one of the server's threads for the network, and pupils need the others.
MOST_WAITING = 96
MOST_WAITING_FOR_ONE_ASKER = 24
LOOK_EVERY_SECONDS = 0.1

_places_to_wait = threading.Semaphore(MOST_WAITING)
_askers_places: defaultdict[str, threading.Semaphore] = defaultdict(
    lambda: threading.Semaphore(MOST_WAITING_FOR_ONE_ASKER)
)
_has_a_child = {queue: threading.Lock() for queue in Queue}


def see_to(order: Order, *, asked_at: float, patience: float, asker: str = "") -> Job:
    """Have the order carried out once, and wait up to ``patience`` seconds for that."""
    job = place(order, asked_at, asker)
    if not settings.JOB_RUNNER:
        _run_here(job)
        return job
    connection.close()  # There may be more of those who wait than the database has room for.
    deadline = time.monotonic() + patience
    with _holding(_askers_places[asker], _places_to_wait) as has_a_place:
        while job.state in UNFINISHED:
            _start_runner(order.queue)
            if not has_a_place or time.monotonic() >= deadline:
                break
            time.sleep(LOOK_EVERY_SECONDS)
    return job


@contextmanager
def _holding(*places: threading.Semaphore) -> Iterator[bool]:
    with ExitStack() as taken:
        for each in places:
            if not (is_free := each.acquire(blocking=False)):
                break
            taken.callback(each.release)
        yield is_free


@contextmanager
def taking(queue: Queue, patience: float = 0) -> Iterator[bool]:
    """Hold the queue, unless a runner does."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(queue.folder.with_suffix(".lock"), timeout=patience))
        except Timeout:
            is_taken = False
        else:
            is_taken = True
        yield is_taken


def sweep(*, only_expired: bool = False) -> None:
    """Delete what is left in queues that have no runner. Whoever still waits orders it again."""
    with ExitStack() as stack:
        idle = [queue for queue in Queue if stack.enter_context(taking(queue))]
        discard(lambda job: job.queue in idle and (job.is_expired or not only_expired))


def _run_here(job: Job) -> None:
    if job.state == State.WAITING:
        try:
            job.run()
        finally:
            job.end(State.FAILED)


def _start_runner(queue: Queue) -> None:
    with taking(queue) as has_none:
        pass
    if has_none and _has_a_child[queue].acquire(blocking=False):
        threading.Thread(target=_look_after_runner, args=[queue], daemon=True).start()


def _look_after_runner(queue: Queue) -> None:
    command = [sys.executable, "-m", str(settings.JOB_RUNNER), queue]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    status = None
    try:
        # Nothing is written to the pipe. Its closing tells the runner that this process is gone.
        with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment) as runner:  # noqa: S603
            status = runner.wait()
    finally:
        try:
            if status != 0:
                _fail_what_stopped_it(queue)
        finally:
            _has_a_child[queue].release()


def _fail_what_stopped_it(queue: Queue) -> None:
    """The job that it ran, or all if it could not start. Else it would be started for ever."""
    with taking(queue, patience=1) as is_taken:
        jobs = queue.jobs() if is_taken else []
        for job in [job for job in jobs if job.state == State.RUNNING] or jobs:
            job.end(State.FAILED)
