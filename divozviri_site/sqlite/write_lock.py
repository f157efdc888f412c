"""The turn to write to one SQLite database, among threads and among workers."""

import sys
import threading
from pathlib import Path
from typing import IO

if sys.platform != "win32":
    import fcntl


class WriteLock:
    """It only orders the queue. SQLite's own locks still keep the data safe."""

    def __init__(self) -> None:
        self._among_threads = threading.Lock()
        self._among_workers: IO[bytes] | None = None

    def share(self, path: Path) -> None:
        """With each process that names this file. Windows has only ever one worker."""
        self._among_workers = path.open("ab")

    def acquire(self, timeout: float) -> bool:
        if not self._among_threads.acquire(timeout=timeout):
            return False
        if sys.platform != "win32" and self._among_workers:
            fcntl.flock(self._among_workers, fcntl.LOCK_EX)
        return True

    def release(self) -> None:
        if sys.platform != "win32" and self._among_workers:
            fcntl.flock(self._among_workers, fcntl.LOCK_UN)
        self._among_threads.release()
