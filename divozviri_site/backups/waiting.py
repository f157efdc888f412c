"""The one backup that waits, for a short while, for the teacher's word to restore it."""

import secrets
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import IO

from django.conf import settings

from divozviri_site import data_folder
from lessons.common import clock

PATIENCE = timedelta(minutes=30)
PREFIX = ".divozviri-waiting-"


def hold(file: IO[bytes]) -> str:
    """Return the file's key, so that a page left open can never confirm a later file."""
    discard()
    key = secrets.token_hex(16)
    with data_folder.replacing(_path(key)) as copy:
        shutil.copyfileobj(file, copy)
    return key


def find(key: str) -> Path | None:
    remove_expired()
    return _path(key) if _path(key) in _files() else None


def discard() -> None:
    for path in _files():
        path.unlink(missing_ok=True)


def remove_expired() -> None:
    for path in _files():
        with suppress(FileNotFoundError):
            if not clock.is_within(datetime.fromtimestamp(path.stat().st_mtime, UTC), PATIENCE):
                path.unlink()


def _path(key: str) -> Path:
    return Path(settings.DATA_DIR, f"{PREFIX}{key}.zip")


def _files() -> list[Path]:
    """With any that a power cut left half-written."""
    return list(settings.DATA_DIR.glob(f"{PREFIX}*"))
