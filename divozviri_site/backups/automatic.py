"""The backups that Divozviri makes by itself, and their expiry."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from divozviri_site import data_folder
from divozviri_site.backups import archive, saving, tables
from divozviri_site.failures import Refusal
from divozviri_site.schema import Schema
from lessons.accounts.models import Teacher
from lessons.classrooms.models import Pupil
from lessons.common import clock

STAMP = "%Y-%m-%dT%H%M%SZ"
# So that a laptop used once a week still has the backups from before its last lessons.
ALWAYS_KEPT = 3
# Names the daily backup made last. After the clock is set back, the dates do not tell which it is.
LAST_DAILY = "last-daily.txt"
REASONS = {
    "daily": _("daily"),
    "before-upgrade": _("before an upgrade"),
    "before-restore": _("before a restore"),
}


class Backup(NamedTuple):
    made: datetime
    path: Path
    label: str


def keep(reason: str) -> Path:
    path = new_path(f"{reason}.zip")
    saving.save(path)
    return path


def keep_daily() -> None:
    note = Path(settings.DATA_DIR, LAST_DAILY)
    made_last = note.read_bytes() if note.exists() else b""
    todays = _folder().glob(f"{timezone.now():%Y-%m-%d}T*_daily.zip")
    if made_last not in [path.name.encode() for path in todays]:
        note.write_bytes(keep("daily").name.encode())


def keep_before_migrating(schema: Schema) -> None:
    if connection.vendor == "sqlite" and schema.is_behind and not schema.is_empty:
        keep("before-upgrade")


def new_path(ending: str) -> Path:
    """A backup's name starts with the time, which decides its expiry even in a copied folder."""
    _folder().mkdir(exist_ok=True)
    moment = timezone.now()
    while (path := _folder() / f"{moment:{STAMP}}_{ending}").exists():
        moment += timedelta(seconds=1)
    return path


def backups() -> list[Backup]:
    """The automatic backups, newest first."""
    found = [
        Backup(made, path, str(label))
        for reason, label in REASONS.items()
        for path in _folder().glob(f"*_{reason}.zip")
        if (made := _made(path))
    ]
    return sorted(found, reverse=True)


def remove_expired() -> None:
    """An erased child is in no automatic backup after BACKUP_DAYS, as the teacher was told."""
    now = timezone.now()
    newest = [backup.path for backup in backups()[:ALWAYS_KEPT]]
    for path in _folder().glob("*_*"):
        made = _made(path)
        is_old = made and now - made >= timedelta(days=data_folder.BACKUP_DAYS)
        if is_old and (path not in newest or _holds_someone_erased(path)):
            path.unlink(missing_ok=True)
    for backup in backups():
        # Its age is unknown. A wrong clock must not cost a backup that breaks no promise.
        if backup.made > now + clock.LEEWAY and _holds_someone_erased(backup.path):
            backup.path.unlink(missing_ok=True)
    for left_by_a_crash in settings.DATA_DIR.glob(f"{saving.SCRATCH_PREFIX}*"):
        if now.timestamp() - left_by_a_crash.stat().st_mtime > timedelta(days=1).total_seconds():
            shutil.rmtree(left_by_a_crash, ignore_errors=True)


def _holds_someone_erased(path: Path) -> bool:
    """Whether a backup has a pupil or an account that is erased now. An unreadable one may have."""
    try:
        with saving.scratch_database() as scratch, path.open("rb") as file:
            archive.unpack(file, scratch)
            with tables.sqlite_file(scratch) as database:
                then = {model: _numbers(model, database.alias) for model in (Pupil, Teacher)}
    except (Refusal, DatabaseError):
        return True
    return any(_is_any_erased(model, numbers) for model, numbers in then.items())


def _numbers(model: type[Model], alias: str) -> set[int]:
    return set(model._base_manager.using(alias).values_list("pk", flat=True))


def _is_any_erased(model: type[Model], numbers: set[int]) -> bool:
    gone = numbers - _numbers(model, connection.alias)
    # A number that this database has never given out was lost with an earlier one, not erased.
    return bool(gone) and min(gone) <= (tables.last_id(model, connection) or 0)


def _folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def _made(path: Path) -> datetime | None:
    try:
        return datetime.strptime(path.name.partition("_")[0], STAMP).replace(tzinfo=UTC)
    except ValueError:
        return None
