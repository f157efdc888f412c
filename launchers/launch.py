"""Set up what is missing, start the server and open the browser. Needs only Python 3.11."""

import hashlib
import os
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".launcher"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = ENVIRONMENT / "installed"
INTERRUPTED = 130

# Both languages at once: nothing that could choose between them is installed yet.
SETTING_UP = """Встановлюємо «Дивозвірів». Це кілька хвилин, і цього разу потрібен інтернет.
Setting up Divozviri. It takes a few minutes, and needs the internet this once."""
DISK_FULL = """Не вдалося встановити: на диску немає місця. Звільніть його та спробуйте ще раз.
Setting up failed: the disk is full. Free some space and try again."""
NO_INTERNET = """Не вдалося встановити: немає зв’язку. Перевірте інтернет і спробуйте ще раз.
Setting up failed: there is no connection. Check the internet and try again."""
THIS_PYTHON = f"Python {sysconfig.get_python_version()}, {sysconfig.get_platform()}"
NOT_BUILT = f"""Не вдалося встановити: потрібної бібліотеки немає для {THIS_PYTHON}.
Встановіть 64-розрядний Python 3.12 (у Windows — x64) і спробуйте ще раз.
Setting up failed: a library that it needs is not made for {THIS_PYTHON}.
Install the 64-bit Python 3.12 (on Windows, x64) and try again."""
FAILED = """Не вдалося встановити. Причину названо вище: покажіть її тому, хто доглядає комп’ютер.
Setting up failed. The reason is above: show it to whoever looks after this computer."""
# By what pip says, in this order: with no connection it finds no distribution either.
CAUSES = {
    r"Errno 28\]|WinError 112\]": DISK_FULL,
    r"connection broken|Could not fetch URL|Connection(Reset)?Error|timed out": NO_INTERNET,
    r"No matching distribution|ResolutionImpossible": NOT_BUILT,
}


def main() -> int:
    if not is_set_up():
        print(SETTING_UP, flush=True)
        try:
            set_up()
        except subprocess.CalledProcessError as failure:
            print(failure.output, cause_of(failure.output), sep="\n")
            return 1
    # Options given to the launcher come last, and so win.
    serve = ["-m", "divozviri_site", "serve", "--open", "--port=free", *sys.argv[1:]]
    # Ctrl+C reaches the server too. Were it raised here, `subprocess` would kill it in mid-stop.
    signal.signal(signal.SIGINT, lambda *_signal: None)
    status = run(PYTHON, *serve)
    return 0 if status == INTERRUPTED else status


def is_set_up() -> bool:
    if not (PYTHON.exists() and STAMP.exists() and STAMP.read_text() == fingerprint()):
        return False
    # An upgrade of Python, or a copy to another laptop, leaves an environment that cannot run.
    return run(PYTHON, "-c", "import django, granian._granian", stderr=subprocess.DEVNULL) == 0


def set_up() -> None:
    quietly(sys.executable, "-m", "venv", "--clear", ENVIRONMENT)
    install()
    STAMP.write_text(fingerprint())


def install() -> None:
    """Not as an editable: that writes this folder's path where Python 3.11 reads it in the system's
    encoding, and dies of a Cyrillic name. Only wheels, since a laptop has no compiler.
    """
    options = ["--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
    quietly(PYTHON, "-m", "pip", "install", *options, ".")


def cause_of(output: str) -> str:
    return next((cause for sign, cause in CAUSES.items() if re.search(sign, output)), FAILED)


def fingerprint() -> str:
    """Of all that an installation depends on. The code itself is run from this folder."""
    sources = [ROOT / "pyproject.toml", *sorted(ROOT.glob("[a-z]*/**/django.po"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
    return digest.hexdigest()


def quietly(*command: str | Path) -> None:
    subprocess.check_output(command, cwd=ROOT, stderr=subprocess.STDOUT, errors="replace")  # noqa: S603


def run(*command: str | Path, stderr: int | None = None) -> int:
    return subprocess.call(command, cwd=ROOT, stderr=stderr)  # noqa: S603


if __name__ == "__main__":
    sys.exit(main())
