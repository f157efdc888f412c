"""The backup file: a zip of a manifest and an SQLite database."""

import errno
import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from divozviri_site.failures import Refusal

FORMAT = 1
MANIFEST = "divozviri.json"
DATABASE = "database.sqlite3"
MANIFEST_LIMIT = 10_000

# What reading a cut or altered zip can raise; RuntimeError is a member flagged as encrypted.
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Manifest:
    made: str
    demo: bool
    secret_key: str
    format: int = FORMAT

    @property
    def made_at(self) -> datetime | None:
        """None if it cannot be read: that is no reason to refuse a school its data."""
        try:
            return datetime.fromisoformat(self.made).astimezone(UTC)
        except (ValueError, OverflowError):
            return None


def damaged() -> Refusal:
    return Refusal(_("This file is damaged, or is not a Divozviri backup. Nothing was changed."))


def too_new() -> Refusal:
    return Refusal(
        _("This backup is from a newer version of Divozviri. Upgrade first. Nothing was changed.")
    )


def pack(manifest: Manifest, database: Path, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=2))
        archive.write(database, DATABASE)


def manifest_of(file: IO[bytes]) -> Manifest:
    with _opened(file) as archive, archive.open(MANIFEST) as member:
        return _manifest(json.loads(member.read(MANIFEST_LIMIT)))


def unpack(file: IO[bytes], database: Path) -> Manifest:
    """Write the backup's database to a path. Reading it through checks its checksum."""
    manifest = manifest_of(file)
    with _opened(file) as archive:
        if archive.getinfo(DATABASE).file_size > shutil.disk_usage(database.parent).free:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        with archive.open(DATABASE) as member, database.open("wb") as unpacked:
            shutil.copyfileobj(member, unpacked)
    return manifest


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except UNREADABLE as error:
        raise damaged() from error
    except OSError as error:
        if error.errno in (None, errno.EINVAL):  # a bad stream, or a seek to a nonsense offset
            raise damaged() from error
        raise


def _manifest(stored: object) -> Manifest:
    match stored:
        case {"format": int(number)} if number > FORMAT:
            raise too_new()
        case {"format": 1, "made": str(made), "demo": bool(demo), "secret_key": str(key)} if key:
            return Manifest(made, demo, key)
    raise damaged()
