"""An earlier release's code, taken from git, to run beside this checkout's."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.servers import ROOT

FIRST_RELEASE = "f872f32f3294d267800ae1359a2383b84507362e"


@contextmanager
def checkout_of(commit: str) -> Iterator[Path]:
    """A temporary folder to put on a server's PYTHONPATH."""
    packed = subprocess.check_output(["git", "archive", commit], cwd=ROOT)  # noqa: S603, S607
    with tempfile.TemporaryDirectory(prefix="divozviri-release-") as folder:
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(folder, filter="data")
        # Any command compiles the translations.
        subprocess.check_output([sys.executable, "manage.py", "version"], cwd=folder)
        yield Path(folder)
