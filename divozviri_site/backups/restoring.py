"""Check a backup on a scratch copy, and only then put it in place of the present data."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.translation import gettext as _

from divozviri_site import data_folder, failures
from divozviri_site.backups import archive, automatic, saving, tables
from divozviri_site.failures import Refusal
from divozviri_site.schema import Schema

# An empty file that has the time of the last restore, which no session or signature outlives.
LAST_RESTORE = "last-restore"


@dataclass(frozen=True)
class CheckedBackup:
    manifest: archive.Manifest
    database: BaseDatabaseWrapper


@contextmanager
def checked(file: IO[bytes]) -> Iterator[CheckedBackup]:
    """The backup, sound and brought up to this version. The present data is not touched."""
    with saving.scratch_database() as path:
        manifest = archive.unpack(file, path)
        _refuse_to_mix_demo_and_real(manifest)
        with tables.sqlite_file(path) as database:
            try:
                _check_and_upgrade(database)
            except (DatabaseError, UnicodeError) as error:
                if failures.is_disk_full(error):
                    raise
                raise archive.damaged() from error
            yield CheckedBackup(manifest, database)


def restore(backup: CheckedBackup) -> Path | None:
    """Put the backup in place. Return where the replaced data was kept, if there was any."""
    kept = _replace_sqlite(backup) if connection.vendor == "sqlite" else _replace_postgres(backup)
    data_folder.write_secret_key(settings.DATA_DIR, backup.manifest.secret_key)
    Path(settings.DATA_DIR, LAST_RESTORE).touch()
    return kept


def last_restored() -> datetime | None:
    note = Path(settings.DATA_DIR, LAST_RESTORE)
    return datetime.fromtimestamp(note.stat().st_mtime, UTC) if note.exists() else None


def _refuse_to_mix_demo_and_real(manifest: archive.Manifest) -> None:
    if manifest.demo and not settings.DEMO:
        raise Refusal(_("This is a backup of the demo, so it is restored only with --demo."))
    if settings.DEMO and not manifest.demo:
        raise Refusal(_("This backup has real pupils, and the demo would show them to anyone."))


def _check_and_upgrade(database: BaseDatabaseWrapper) -> None:
    with database.cursor() as cursor:
        if cursor.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise archive.damaged()
    schema = Schema(database)
    if schema.is_empty:
        raise archive.damaged()
    if schema.is_from_newer_version:
        raise archive.too_new()
    schema.migrate()
    database.check_constraints()
    for model in apps.get_models():
        # Fails if a table or a column is missing.
        list(model._base_manager.using(database.alias).values_list()[:1])


def _replace_sqlite(backup: CheckedBackup) -> Path | None:
    try:
        kept = automatic.keep("before-restore") if saving.has_data() else None
    except DatabaseError as error:
        if not failures.is_damaged(error):
            raise
        kept = _set_damaged_database_aside()
    connection.ensure_connection()
    backup.database.connection.backup(connection.connection)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return kept


def _set_damaged_database_aside() -> Path:
    """Copy the database if SQLite can still open it, since a running server has it open."""
    kept = automatic.new_path("damaged.sqlite3")
    try:
        connection.ensure_connection()
        with closing(sqlite3.connect(kept)) as copy:
            connection.connection.backup(copy)
    except (DatabaseError, sqlite3.DatabaseError) as error:
        kept.unlink(missing_ok=True)
        if not failures.is_damaged(error):
            raise
        _move_database(kept)
    return kept


def _move_database(kept: Path) -> None:
    """Move the files of a database that cannot be opened, and so that no page is using."""
    connection.close()
    for suffix in ("-shm", "-wal", ""):
        part = Path(f"{connection.settings_dict['NAME']}{suffix}")
        if part.exists():
            part.replace(f"{kept}{suffix}")


def _replace_postgres(backup: CheckedBackup) -> Path | None:
    had_data = saving.has_data()
    Schema(connection).migrate()
    kept = automatic.keep("before-restore") if had_data else None
    tables.replace_all(backup.database, connection)
    return kept
