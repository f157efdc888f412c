"""Locks between processes that end with their holder, so a power cut leaves none behind."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from divozviri_site import data_folder
from divozviri_site.failures import Refusal

UPKEEP_KEY = 0x4449564F


class AlreadyRunning(Refusal):
    pass


@contextmanager
def sole_use_of_data() -> Iterator[None]:
    """Keep a second server, or a restore, off an SQLite database. PostgreSQL is made to share."""
    if connection.vendor != "sqlite":
        yield
        return
    # SQLite knows how to lock a file on every system, which the standard library does not.
    lock = sqlite3.connect(settings.DATA_DIR / data_folder.LOCK, timeout=0.5, isolation_level=None)
    with closing(lock):
        _take(lock)
        yield


@contextmanager
def one_host_at_a_time() -> Iterator[None]:
    """Make servers that start together on one PostgreSQL database take turns at migrating."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [UPKEEP_KEY])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [UPKEEP_KEY])


def _take(lock: sqlite3.Connection) -> None:
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        message = _("Divozviri is already running on the data in %(place)s. Stop it first.")
        raise AlreadyRunning(message % {"place": settings.DATA_DIR}) from error
