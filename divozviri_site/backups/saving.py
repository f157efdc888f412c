"""Make a backup, while pupils go on answering."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from divozviri_site import data_folder
from divozviri_site.backups import archive, tables
from divozviri_site.failures import Refusal
from divozviri_site.schema import Schema

SCRATCH_PREFIX = ".divozviri-scratch-"


def save(path: Path) -> None:
    if not _may_be_replaced(path):
        message = _("%(place)s exists, and is not an earlier backup of this kind. Choose another.")
        raise Refusal(message % {"place": path})
    with data_folder.replacing(path) as file:
        write(file)


def write(file: IO[bytes]) -> None:
    manifest = archive.Manifest(timezone.now().isoformat(), settings.DEMO, settings.SECRET_KEY)
    with scratch_database() as database:
        _snapshot(database)
        archive.pack(manifest, database, file)


def has_data() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return "django_migrations" in connection.introspection.table_names()


@contextmanager
def scratch_database() -> Iterator[Path]:
    """A path in the data folder, which is private and, unlike the system's /tmp, not in memory."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=settings.DATA_DIR) as folder:
        yield Path(folder, archive.DATABASE)


def _may_be_replaced(path: Path) -> bool:
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return True
    try:
        with path.open("rb") as file:
            return archive.manifest_of(file).demo == settings.DEMO
    except (Refusal, IsADirectoryError):
        return False


def _snapshot(path: Path) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])
        return
    schema = Schema(connection)
    if schema.is_behind or schema.is_from_newer_version:
        raise Refusal(_("The database belongs to another version of Divozviri. Use that version."))
    with tables.sqlite_file(path) as copy:
        Schema(copy).migrate()
        tables.replace_all(connection, copy)
