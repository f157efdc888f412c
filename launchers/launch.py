"""Set up what is missing, start the server and open the browser. Needs only Python 3.11."""

import hashlib
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".launcher"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = ENVIRONMENT / "installed"
PORTS = range(8000, 8020)
INTERRUPTED = 130

# Both languages at once: nothing that could choose between them is installed yet.
SETTING_UP = """Встановлюємо «Дивозвірів». Це кілька хвилин, і цього разу потрібен інтернет.
Setting up Divozviri. It takes a few minutes, and needs the internet this once."""
FAILED = """Не вдалося встановити. Перевірте інтернет і вільне місце на диску та спробуйте ще раз.
Setting up failed. Check the internet connection and the free disk space, and try again."""


def main() -> int:
    if not is_set_up():
        print(SETTING_UP, flush=True)
        if not set_up():
            print(FAILED)
            return 1
    # Options given to the launcher come last, and so win.
    serve = ["-m", "divozviri_site", "serve", "--open", f"--port={free_port()}", *sys.argv[1:]]
    # Ctrl+C reaches the server too. Were it raised here, `subprocess` would kill it in mid-stop.
    signal.signal(signal.SIGINT, lambda *_signal: None)
    status = run(PYTHON, *serve)
    return 0 if status == INTERRUPTED else status


def is_set_up() -> bool:
    if not (PYTHON.exists() and STAMP.exists() and STAMP.read_text() == fingerprint()):
        return False
    # An upgrade of Python, or a copy to another laptop, leaves an environment that cannot run.
    return run(PYTHON, "-c", "import django, granian._granian", stderr=subprocess.DEVNULL) == 0


def set_up() -> bool:
    if run(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        return False
    if run(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "--editable", "."):
        return False
    STAMP.write_text(fingerprint())
    return True


def fingerprint() -> str:
    """Of all that an installation depends on. The code itself is run from this folder."""
    sources = [ROOT / "pyproject.toml", *sorted(ROOT.glob("[a-z]*/**/django.po"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
    return digest.hexdigest()


def free_port() -> int:
    for port in PORTS:
        with socket.socket() as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            return port
    return PORTS[0]


def run(*command: str | Path, stderr: int | None = None) -> int:
    return subprocess.call(command, cwd=ROOT, stderr=stderr)  # noqa: S603


if __name__ == "__main__":
    sys.exit(main())
