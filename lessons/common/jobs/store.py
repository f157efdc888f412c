"""Jobs, as folders within the data folder. None is in the database, so none is in a backup."""

import json
import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.models import Model
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.module_loading import import_string
from filelock import FileLock

from lessons.common import clock
from lessons.common.jobs import progress

FOLDER = "divozviri-jobs"
# Begins the name of an empty file in a job's folder.
ASKED_BY = "asked-by-"
KEPT_FOR = timedelta(minutes=5)


class Queue(StrEnum):
    """Each runs one job at a time. So a login card never waits for a year's answers."""

    SHORT = "short"
    LONG = "long"
    ERASING = "erasing"

    @property
    def folder(self) -> Path:
        return _root() / self

    def jobs(self) -> "list[Job]":
        """Oldest first."""
        return [Job(folder) for folder in sorted(self.folder.glob("*-*-*"))]


class State(StrEnum):
    """The name of the file that holds the order. Renaming it works even on a full disk."""

    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    NO_ROOM = "no-room"


UNFINISHED = (State.WAITING, State.RUNNING)


@dataclass(frozen=True)
class Order:
    """A function of some module, and arguments that JSON can hold: numbers of rows, never names.

    What it returns, whole or in pieces, becomes the job's file.
    """

    function: Callable[..., bytes | Iterable[bytes] | None]
    arguments: tuple[Any, ...]
    # The class whose pupils the file names.
    classroom_id: int = 0
    queue: Queue = Queue.SHORT
    # For a file of more than one class: the classes and the account whose erasing must delete it.
    also_about: tuple[Model, ...] = ()

    def as_json(self) -> str:
        function = f"{self.function.__module__}.{self.function.__name__}"
        return json.dumps([function, self.arguments, translation.get_language()])


@dataclass(frozen=True)
class Job:
    folder: Path

    @property
    def queue(self) -> Queue:
        return Queue(self.folder.parent.name)

    @property
    def state(self) -> State | None:
        """None once it is discarded."""
        return next((state for state in State if (self.folder / state).exists()), None)

    @property
    def file(self) -> Path:
        return self.folder / "file"

    @property
    def percent(self) -> int:
        with suppress(FileNotFoundError):
            return (self.folder / progress.FILE).stat().st_size
        return 0

    @property
    def changed_at(self) -> float:
        """When it was ordered, or when it ended."""
        for state in State:
            with suppress(FileNotFoundError):
                return (self.folder / state).stat().st_mtime
        return 0

    @property
    def is_expired(self) -> bool:
        return not clock.is_within(datetime.fromtimestamp(self.changed_at, UTC), KEPT_FOR)

    def run(self) -> None:
        order = (self.folder / State.WAITING).rename(self.folder / State.RUNNING)
        function, arguments, language = json.loads(order.read_bytes())
        with translation.override(language), progress.noted_in(self.folder):
            made = import_string(function)(*arguments) or b""
            with self.file.open("wb") as file:
                file.writelines([made] if isinstance(made, bytes) else made)
        self.end(State.DONE)

    def _remove_what_was_made(self) -> None:
        self.file.unlink(missing_ok=True)
        for scratch in filter(Path.is_dir, list(self.folder.iterdir())):
            shutil.rmtree(scratch, ignore_errors=True)

    def end(self, outcome: State) -> None:
        if (state := self.state) not in UNFINISHED:
            return
        order, now = self.folder / str(state), time.time()
        with suppress(FileNotFoundError):
            if outcome != State.DONE:
                self._remove_what_was_made()
            os.utime(order, (now, now))
            order.rename(self.folder / outcome)

    @property
    def classroom_id(self) -> int:
        return int(self.folder.name.split("-")[1])

    @property
    def asker(self) -> str:
        """The school or family that ordered it. Empty for guests, and for the site's own work."""
        mark = next(self.folder.glob(f"{ASKED_BY}*"), None)
        return mark.name.removeprefix(ASKED_BY) if mark else ""

    def is_also_about(self, model: type[Model], pk: int) -> bool:
        return self.mark_of(model, pk).exists()

    def mark_of(self, model: type[Model], pk: int) -> Path:
        return self.folder / f"about-{model._meta.label_lower}-{pk}"


def place(order: Order, asked_at: float, asker: str = "") -> Job:
    """The job for an order: one that is under way or has ended since it was asked, or a new one."""
    text = order.as_json()
    name = f"{order.classroom_id}-{salted_hmac(__name__, text).hexdigest()[:16]}"
    with _lock():
        for job in reversed(order.queue.jobs()):
            if job.folder.name.partition("-")[2] == name and (
                job.state in UNFINISHED or (job.changed_at >= asked_at and not job.is_expired)
            ):
                return job
        job = Job(order.queue.folder / f"{time.time_ns()}-{name}")
        job.folder.mkdir(parents=True)
        (job.folder / f"{ASKED_BY}{asker}").touch()
        for row in order.also_about:
            job.mark_of(row._meta.model, row.pk).touch()
        draft = job.folder / "draft"
        draft.write_text(text, encoding="utf-8")
        draft.rename(job.folder / State.WAITING)
    return job


def discard(is_unwanted: Callable[[Job], bool]) -> None:
    """Delete jobs with their files. One that is running stops at its next step."""
    with _lock():
        for job in filter(is_unwanted, _all_jobs()):
            # Windows keeps a file that is open. The job is gone even so, and counts as expired.
            shutil.rmtree(job.folder, ignore_errors=True)


def remove_expired() -> bool:
    """False if something of a discarded job could not be deleted yet."""
    discard(lambda job: job.state not in UNFINISHED and job.is_expired)
    return all(job.state for job in _all_jobs())


def _all_jobs() -> list[Job]:
    return [job for queue in Queue for job in queue.jobs()]


def _lock() -> FileLock:
    return FileLock(_root() / "orders.lock")


def _root() -> Path:
    root = Path(settings.DATA_DIR, FOLDER)
    root.mkdir(mode=0o700, exist_ok=True)
    return root
