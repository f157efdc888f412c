"""Check the data folder, migrate and collect static files, before the first request."""

import sqlite3
import tempfile

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from divozviri_site import bundles, failures, leftovers, locks
from divozviri_site.backups import automatic, contents, restoring
from divozviri_site.demo import school as demo_school
from divozviri_site.failures import Refusal
from divozviri_site.schema import Schema
from lessons.accounts.teachers import setup_path
from lessons.answers.log import rebuild_missing_caches

ROOM_TO_START = 1_000_000
# The first with RETURNING, by which questions and moves are stored.
OLDEST_SQLITE = (3, 35)


def prepare(*, asks: bool = False) -> str | None:
    """Return the path that makes the first teacher, while there is none."""
    _check_sqlite_is_new_enough()
    _check_folder_takes_writes()
    leftovers.sweep()
    try:
        return _prepare()
    except DatabaseError as error:
        if not (asks and failures.is_damaged(error) and _restored_by_consent()):
            raise
    return _prepare()


def _restored_by_consent() -> bool:
    """Offer the newest backup in the terminal, since no page opens on a damaged database."""
    newest = next(iter(automatic.backups()), None)
    question = _("The database is damaged. To restore the backup of %(day)s, type 1 and Enter: ")
    if not newest:
        return False
    with newest.path.open("rb") as file, restoring.checked(file) as backup:
        print(contents.compare(backup).as_text())
        if input(question % {"day": newest.made.date()}).strip() != "1":
            return False
        restoring.restore(backup)
    return True


def _prepare() -> str | None:
    with locks.one_host_at_a_time():
        _migrate()
        _check_database_takes_writes()
        bundles.collect_if_changed()
        if not settings.DEMO:
            return setup_path()
        demo_school.fill()
        return None


def _check_sqlite_is_new_enough() -> None:
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        message = _(
            "This Python has SQLite %(found)s, and Divozviri needs %(needed)s or newer. "
            "Upgrade Python or the system."
        )
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise Refusal(message % {"found": sqlite3.sqlite_version, "needed": needed})


def _check_folder_takes_writes() -> None:
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as probe:
            probe.write(bytes(ROOM_TO_START))
    except OSError as error:
        error.filename = settings.DATA_DIR
        raise


def _check_database_takes_writes() -> None:
    """A read-only file, or a standby, opens well and would fail at the first answer."""
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_migrations WHERE id < 0")


def _migrate() -> None:
    schema = Schema(connection)
    if schema.is_from_newer_version:
        raise Refusal(_("This data is from a newer version of Divozviri. Upgrade the program."))
    if schema.is_behind:
        automatic.keep_before_migrating(schema)
        schema.migrate()
    else:
        # The power may have gone between an upgrade's migrations and its rebuilding.
        rebuild_missing_caches()
