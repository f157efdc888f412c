"""What heavy code knows of the job that runs it. Outside a job, it runs just the same."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from django.conf import settings

Step = TypeVar("Step")

# It gets a byte for each per cent, so that it is never read half written.
FILE = "progress"


@dataclass
class _Meter:
    folder: Path
    # The share of the whole job that the innermost step stands for.
    start: float = 0
    width: float = 1

    def note(self) -> None:
        """Fails once the file is gone, which stops a job that is no longer wanted."""
        with (self.folder / FILE).open("r+b") as file:
            file.write(b"." * (min(int(100 * self.start), 99) - file.seek(0, os.SEEK_END)))


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


@contextmanager
def noted_in(folder: Path) -> Iterator[None]:
    (folder / FILE).touch()
    token = _meter.set(_Meter(folder))
    try:
        yield
    finally:
        _meter.reset(token)


def counted(steps: Collection[Step], weights: Iterable[int] = ()) -> Iterator[Step]:
    """The steps, as shares of the job, or of the counted step that they are within."""
    if not (meter := _meter.get()):
        yield from steps
        return
    start, width = meter.start, meter.width
    shares = list(weights) or [1] * len(steps)
    whole, done = sum(shares) or 1, 0
    for step, share in zip(steps, shares, strict=True):
        meter.start, meter.width = start + width * done / whole, width * share / whole
        meter.note()
        yield step
        done += share
    meter.start, meter.width = start, width


def scratch_folder() -> Path:
    """For half-made files. They hold names, so it is never the system's temp folder."""
    meter = _meter.get()
    return meter.folder if meter else Path(settings.DATA_DIR)
