"""The process that runs one queue's jobs: `python -m divozviri_site.runner QUEUE`.

A web process starts it. It ends with that process, or when its last job has expired.
"""

import logging
import os
import signal
import sys
import threading
import time
from itertools import count

import django
from django.db import connection

from divozviri_site import failures
from lessons.common.jobs import runners, store
from lessons.common.jobs.store import Job, Queue, State

# Someone is waiting for a short job, so on a busy server it must still get its turns.
NICENESS = {Queue.SHORT: 3, Queue.LONG: 10}
BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def main(queue: Queue) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C ends the server, and so this too.
    # An erasure holds the lock for writing, and pupils would wait for it while it was starved.
    if queue in NICENESS:
        _give_way_to_the_lesson(queue)
    lifeline = _take_stdin()
    django.setup()
    with runners.taking(queue, patience=1) as is_taken:
        if is_taken:
            threading.Thread(target=_end_with_parent, args=[lifeline, queue], daemon=True).start()
            _work_through(queue)


def _work_through(queue: Queue) -> None:
    for job in queue.jobs():
        if job.state == State.RUNNING:  # An earlier runner was killed.
            job.end(State.FAILED)
    last_turns: dict[str, int] = {}
    turns = count(1)
    while jobs := queue.jobs():
        if waiting := [job for job in jobs if job.state == State.WAITING]:
            # One school's many files must not keep another's one waiting behind them all.
            job = min(waiting, key=lambda each: last_turns.get(each.asker, 0))
            last_turns[job.asker] = next(turns)
            _run(job)
        elif any(job.is_expired for job in jobs):
            store.remove_expired()
        time.sleep(runners.LOOK_EVERY_SECONDS)


def _run(job: Job) -> None:
    try:
        job.run()
    except Exception as error:
        if job.state:
            logging.getLogger(__name__).exception("A job failed")
            job.end(State.NO_ROOM if failures.is_disk_full(error) else State.FAILED)
    finally:
        connection.close()
    store.remove_expired()


def _give_way_to_the_lesson(queue: Queue) -> None:
    if sys.platform == "win32":
        from ctypes import windll, wintypes

        this_process = wintypes.HANDLE(-1)
        windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS[queue])


def _take_stdin() -> int:
    """On Windows, loading a library can hang while another thread reads standard input."""
    pipe = os.dup(0)
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    return pipe


def _end_with_parent(lifeline: int, queue: Queue) -> None:
    os.read(lifeline, 1)
    try:
        store.discard(lambda job: job.queue == queue)
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(Queue(sys.argv[1]))
