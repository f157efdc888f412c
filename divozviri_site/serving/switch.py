"""How a page asks the running server to listen elsewhere: a small file that the server watches."""

import json
import os
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path

from django.conf import settings

VARIABLE = "DIVOZVIRI_SWITCH"


@dataclass(frozen=True)
class Listening:
    host: str
    port: int
    # Differs in every request, so that asking for the same address again restarts the workers.
    request: str = field(default_factory=secrets.token_hex)


def install(listening: Listening) -> None:
    os.environ[VARIABLE] = str(settings.DATA_DIR / f"listening-{listening.port}.json")
    ask_for(listening)


def remove() -> None:
    Path(os.environ.pop(VARIABLE)).unlink(missing_ok=True)


def ask_for(listening: Listening) -> None:
    # Padded and written in place, so that a reader never finds the file empty.
    path = Path(os.environ[VARIABLE])
    path.touch()
    with path.open("r+b") as file:
        file.write(json.dumps(asdict(listening)).encode().ljust(200))


def read() -> Listening | None:
    """Where the server is to listen. None outside `divozviri serve`, or on an unreadable file."""
    return _read(Path(os.environ[VARIABLE])) if VARIABLE in os.environ else None


def latest() -> Listening | None:
    """Where the last server to start on this data listens, as seen from another process."""
    files = settings.DATA_DIR.glob("listening-*.json")
    newest = max(files, key=lambda path: path.stat().st_mtime, default=None)
    return _read(newest) if newest else None


def _read(path: Path) -> Listening | None:
    try:
        return Listening(**json.loads(path.read_text(encoding="utf-8")))
    except (OSError, ValueError):
        return None
