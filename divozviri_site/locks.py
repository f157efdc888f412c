"""Locks between processes that end with their holder, so a power cut leaves none behind."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress

from django.conf import settings
from django.db import Error, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.translation import gettext as _

from divozviri_site import data_folder
from divozviri_site.failures import Refusal

UPKEEP_KEY = 0x4449564F
IN_USE_KEY = 0x44495655
RENEWAL_SECONDS = 1


class AlreadyRunning(Refusal):
    pass


def for_serving() -> AbstractContextManager[None]:
    """Keep a restore off the data, and on SQLite a second server too."""
    return _sole_use_of_sqlite() if connection.vendor == "sqlite" else _share_of_postgres()


def for_restoring() -> AbstractContextManager[None]:
    """Refuse while a server runs on the data, on whichever host."""
    return _sole_use_of_sqlite() if connection.vendor == "sqlite" else _sole_use_of_postgres()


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


@contextmanager
def _sole_use_of_sqlite() -> Iterator[None]:
    # SQLite knows how to lock a file on every system, which the standard library does not.
    lock = sqlite3.connect(settings.DATA_DIR / data_folder.LOCK, timeout=0.5, isolation_level=None)
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
            message = _("Divozviri is already running on the data in %(place)s. Stop it first.")
            raise AlreadyRunning(message % {"place": settings.DATA_DIR}) from error
        yield


@contextmanager
def _sole_use_of_postgres() -> Iterator[None]:
    with connection.cursor() as cursor:
        # A restart drops every lock, and the servers need a moment to take theirs again.
        cursor.execute(
            "SELECT pg_sleep_until(pg_postmaster_start_time() + make_interval(secs => %s))",
            [5 * RENEWAL_SECONDS],
        )
        cursor.execute("SELECT pg_try_advisory_lock(%s, %s)", _in_use())
        if not cursor.fetchone()[0]:
            message = _("Divozviri is already running on the database %(name)s. Stop it first.")
            raise AlreadyRunning(message % {"name": connection.settings_dict["NAME"]})
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s, %s)", _in_use())


@contextmanager
def _share_of_postgres() -> Iterator[None]:
    """Hold a shared lock, after any restore ends, on a connection kept open for it."""
    holder, is_over = connection.copy(), threading.Event()
    holder.inc_thread_sharing()
    _take_share(holder)
    threading.Thread(target=_keep_share, args=[holder, is_over], daemon=True).start()
    try:
        yield
    finally:
        is_over.set()


def _take_share(holder: BaseDatabaseWrapper) -> None:
    with holder.cursor() as cursor:
        # A host that loses power closes no connection, and would keep its share for hours.
        cursor.execute("SET idle_session_timeout = '60s'")
        cursor.execute("SELECT pg_advisory_lock_shared(%s, %s)", _in_use())


def _keep_share(holder: BaseDatabaseWrapper, is_over: threading.Event) -> None:
    is_held = True
    while not is_over.wait(RENEWAL_SECONDS):
        if is_held and holder.is_usable():
            continue
        is_held = False
        with suppress(Error):
            holder.close()
            _take_share(holder)
            is_held = True
    holder.close()


def _in_use() -> list[int]:
    """The lock's key. The demo has its own, since it shares no table with real data."""
    return [IN_USE_KEY, int(settings.DEMO)]
