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
    Path(os.environ[VARIABLE]).write_text(json.dumps(asdict(listening)), encoding="utf-8")


def read() -> Listening | None:
    """None under any server but `divozviri serve`, and while the file is half written."""
    try:
        return Listening(**json.loads(Path(os.environ[VARIABLE]).read_text(encoding="utf-8")))
    except (KeyError, OSError, ValueError):
        return None
