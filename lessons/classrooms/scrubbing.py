"""Clearing deleted names out of the database's files, without holding up anyone's lesson."""

import time
from collections.abc import Callable
from functools import partial

from django.db import OperationalError, connection, transaction

from lessons.common.jobs import store

LONGEST_WAIT_SECONDS = 30
# Every pupil's request queues behind a rewrite that waits for its lock.
LOCK_WAIT_MS = 200
# The tables with the names of children, adults and families, and with email addresses.
TABLES_OF_PEOPLE = (
    *("classrooms_pupil", "classrooms_classroom"),
    *("accounts_teacher", "accounts_school", "joining_link", "schools_entry"),
)
# With them, all else that a teacher typed or that could identify a child. All are small.
TABLES_OF_NAMES = (
    *TABLES_OF_PEOPLE,
    *("classrooms_group", "classrooms_formername", "classrooms_parentlink", "checks_check"),
    "homework_childlink",
)


def scrub() -> bool:
    """False if traces may remain."""
    if connection.in_atomic_block:  # Neither database can be rewritten inside a transaction.
        return False
    is_clean = _scrub_sqlite() if connection.vendor == "sqlite" else _scrub_postgres()
    return is_clean and _keep_trying(store.remove_expired)


def _keep_trying(succeeds: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while not succeeds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    return True


def _scrub_sqlite() -> bool:
    """`secure_delete` blanks a row and a freed page, but not older copies in rearranged pages.

    Emptying a table frees all its pages. `VACUUM` would stop every writer for the whole file.
    """
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        for table in TABLES_OF_NAMES:
            with transaction.atomic():
                cursor.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")  # noqa: S608
                cursor.execute(f"DELETE FROM {table}")  # noqa: S608
                cursor.execute(f"INSERT INTO {table} SELECT * FROM kept")  # noqa: S608
                cursor.execute("DROP TABLE kept")
    return _keep_trying(_empty_the_log)


def _empty_the_log() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")  # Most of the work, with no lock.
        [usual] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")
        try:
            was_busy, *_pages = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
    return not was_busy


def _scrub_postgres() -> bool:
    """Rewrite the tables that hold people's names, and the planner's samples of them."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_snapshot_xmax(pg_current_snapshot())::xid::text")
        [after_the_delete] = cursor.fetchone()
    is_out_of_sight = _keep_trying(lambda: not _is_any_transaction_before(after_the_delete))
    return is_out_of_sight and all(
        _keep_trying(partial(_rewrite, table)) for table in TABLES_OF_PEOPLE
    )


def _is_any_transaction_before(moment: str) -> bool:
    """A rewrite keeps a deleted row while any transaction that began before the delete is open."""
    with connection.cursor() as cursor:
        # This statement's own snapshot is among them, and is held back by every database.
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE age(backend_xmin) > age(%s::xid)"
            " AND (datname = current_database() OR datname IS NULL)",
            [moment],
        )
        return bool(cursor.fetchone())


def _rewrite(table: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = {LOCK_WAIT_MS}")
        try:
            cursor.execute(f"VACUUM (FULL, ANALYZE) {table}")
        except OperationalError:
            return False
        finally:
            cursor.execute("RESET lock_timeout")
    return True
