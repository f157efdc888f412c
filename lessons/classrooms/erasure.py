"""Erasing children for good: from the tables, and from the database's files."""

import time
from datetime import date, timedelta

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.dispatch import Signal

from lessons.classrooms.alike import mark_namesakes
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Classroom, Pupil

# Sent with `pupil_ids`, for rows that are too many to leave to the cascade.
erasing = Signal()

LONGEST_WAIT_SECONDS = 30


def erase(subject: Pupil | Classroom) -> bool:
    """Delete a pupil or a whole class. False if traces may remain in the database's files."""
    pupils = [subject] if isinstance(subject, Pupil) else subject.pupils.all()
    with transaction.atomic():
        lock(subject.classroom if isinstance(subject, Pupil) else subject)
        erasing.send(Pupil, pupil_ids=[pupil.pk for pupil in pupils])
        subject.delete()
        if isinstance(subject, Pupil):
            mark_namesakes(subject.classroom)
    if connection.in_atomic_block:  # Neither database can be rewritten inside a transaction.
        return False
    try:
        return _scrub_sqlite() if connection.vendor == "sqlite" else _scrub_postgres()
    except DatabaseError:
        return False


def last_backup_expires(classroom: Classroom) -> date | None:
    """The day when today's backup is deleted. None where this program makes no backups."""
    days = settings.BACKUP_DAYS
    return classroom.today() + timedelta(days=days) if days else None


def _scrub_sqlite() -> bool:
    """`secure_delete` blanks the row, but not older copies in rearranged pages or in the log."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        was_busy, *_pages = cursor.fetchone()
    return not was_busy


def _scrub_postgres() -> bool:
    """Rewrite the one table that holds names, and the planner's samples of it."""
    table = connection.ops.quote_name(Pupil._meta.db_table)
    is_out_of_sight = _outwait_older_transactions()
    with connection.cursor() as cursor:
        # Every pupil's request queues behind this lock, so it must not wait long itself.
        cursor.execute("SET lock_timeout = '3s'")
        try:
            cursor.execute(f"VACUUM (FULL, ANALYZE) {table}")
        finally:
            cursor.execute("RESET lock_timeout")
    return is_out_of_sight


def _outwait_older_transactions() -> bool:
    """A rewrite keeps a deleted row while any transaction that began before the delete is open."""
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_snapshot_xmax(pg_current_snapshot())::xid::text")
        after_the_delete = cursor.fetchone()
        while time.monotonic() < deadline:
            # This statement's own snapshot is among them, and is held back by every database.
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE age(backend_xmin) > age(%s::xid)"
                " AND (datname = current_database() OR datname IS NULL)",
                after_the_delete,
            )
            if not cursor.fetchone():
                return True
            time.sleep(0.05)
    return False
