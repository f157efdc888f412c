"""Whether the disk has room for the next answer. Asking writes nothing."""

import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings

from lessons.common import clock

# With less, some of a lesson's writes fit and some do not.
LEAST_FREE_BYTES = 1_000_000
# Longer than a page waits before it sends a refused answer again.
REFUSAL_HOLDS = timedelta(seconds=15)


def is_full() -> bool:
    if _has_no_room():
        return True
    try:
        refused_at = datetime.fromtimestamp(_refusal().stat().st_mtime, UTC)
    except FileNotFoundError:
        return False
    return clock.is_within(refused_at, REFUSAL_HOLDS)


def note_refusal() -> None:
    """Tell every worker what free space does not show: a quota, or PostgreSQL's own disk."""
    if not _has_no_room():
        with suppress(OSError):
            _refusal().touch()


def _has_no_room() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES


def _refusal() -> Path:
    return Path(settings.DATA_DIR) / "disk-was-full"
