"""Failures that whoever runs the server can mend, each told in one line."""

import errno
import sqlite3

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _


class Refusal(Exception):
    """The message is for the user: it names the cause and what to do."""


MENDABLE = (Refusal, OSError, DatabaseError, sqlite3.DatabaseError)
POSTGRES_DISK_FULL, POSTGRES_READ_ONLY = "53100", "25006"
# Windows' own code, which Python reports as a lack of permission.
SHARING_VIOLATION = 32


def explain(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if is_disk_full(error):
        return _("The disk is full. Free some space and try again.")
    reason = str(getattr(error, "strerror", None) or error).partition("\n")[0]
    place = {"place": getattr(error, "filename", None) or settings.DATA_DIR, "reason": reason}
    if isinstance(error, DatabaseError) and connection.vendor == "postgresql":
        return _("PostgreSQL (DATABASE_URL) cannot be used: %(reason)s") % place
    if is_damaged(error):
        message = _(
            "The database in %(place)s is damaged. Run “divozviri restore FILE” with your own "
            "backup, or the newest in the folder backups there."
        )
        return message % place
    if getattr(error, "winerror", None) == SHARING_VIOLATION:
        return _("Another program has %(place)s open. Close it and try again.") % place
    if is_read_only(error):
        return _("%(place)s is read-only or closed to this user. Choose another place.") % place
    return _("Cannot use %(place)s: %(reason)s") % place


def is_disk_full(error: BaseException | None) -> bool:
    no_space = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return no_space or _code(error) in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", POSTGRES_DISK_FULL)


def is_damaged(error: BaseException) -> bool:
    return _code(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_read_only(error: BaseException | None) -> bool:
    denied = getattr(error, "errno", None) in (errno.EROFS, errno.EACCES, errno.EPERM)
    codes = "SQLITE_READONLY", "SQLITE_CANTOPEN", POSTGRES_READ_ONLY
    return denied or _code(error).startswith(codes)


def _code(error: BaseException | None) -> str:
    original = error.__cause__ if isinstance(error, DatabaseError) else error
    return getattr(original, "sqlite_errorname", "") or getattr(original, "sqlstate", "") or ""
