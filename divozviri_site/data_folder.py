"""Where a school's data is kept. The settings import this, so it uses no Django."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from platformdirs import user_data_path

DATABASE = "divozviri.sqlite3"
SECRET_KEY = "secret_key"  # noqa: S105 (a file's name)
LOCK = "server.lock"
DEMO_MARK = "this-is-the-demo"
BACKUP_DAYS = 7


def is_demo() -> bool:
    return os.environ.get("DIVOZVIRI_DEMO") == "1"


def locate() -> Path:
    """The demo gets a folder inside the chosen one, so that it never meets real pupils."""
    chosen = os.environ.get("DIVOZVIRI_DATA_DIR") or user_data_path("divozviri", appauthor=False)
    folder = Path(chosen).expanduser().absolute()
    return folder / "demo" if is_demo() else folder


def create(folder: Path) -> None:
    """Make the folder, private to its owner, with a secret key in it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if (folder / SECRET_KEY).exists():
        (folder / SECRET_KEY).read_bytes()  # A key that is closed to this user is not a lost one.
    if not secret_key(folder):
        write_secret_key(folder, secrets.token_urlsafe(48))


def secret_key(folder: Path) -> str:
    try:
        return (folder / SECRET_KEY).read_text(encoding="utf-8").strip()
    except (OSError, UnicodeError):
        return ""


def write_secret_key(folder: Path, key: str) -> None:
    with replacing(folder / SECRET_KEY) as file:
        file.write(key.encode())


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that appears whole or not at all, and that only its owner may read."""
    draft = path.parent / f"{path.name}.{os.getpid()}.part"
    try:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        if draft.exists():
            draft.unlink()
