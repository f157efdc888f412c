"""Queue transactions on a lock, rather than on SQLite's busy handler.

The busy handler sleeps and tries again, so under load one unlucky writer can wait for seconds
while later ones go ahead. A lock hands over the moment it is released.
"""

from collections import defaultdict

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from divozviri_site.sqlite.write_lock import WriteLock

# By the database's file.
write_locks: defaultdict[str, WriteLock] = defaultdict(WriteLock)


class DatabaseWrapper(base.DatabaseWrapper):
    _held_lock: WriteLock | None = None

    def _start_transaction_under_autocommit(self) -> None:
        lock = write_locks[str(self.settings_dict["NAME"])]
        if not lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._held_lock = lock
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def _commit(self) -> None:
        # A commit that fails keeps the lock: Django rolls back next.
        super()._commit()  # type: ignore[misc]
        self._release()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._release()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._release()

    def _release(self) -> None:
        lock, self._held_lock = self._held_lock, None
        if lock:
            lock.release()
