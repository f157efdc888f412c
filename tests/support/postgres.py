"""A throwaway PostgreSQL from Debian's package.

`python -m tests.support.postgres COMMAND…` runs a command with DATABASE_URL pointing at one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.servers import free_port


def programs():
    """The folder that has initdb and pg_ctl, if PostgreSQL is installed."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, *settings):
        self._settings = settings
        self.port = free_port()
        self.url = f"postgres://divozviri@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self):
        self._folder = tempfile.mkdtemp(prefix="divozviri-postgres-")
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "divozviri", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *exception):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        options += "".join(f" -c {setting}" for setting in self._settings)
        self._run("pg_ctl", "start", "-o", options, "-l", f"{self._folder}/log")

    def crash(self):
        """Stop with no checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    def _run(self, program, *arguments):
        subprocess.run(
            [programs() / program, "-D", f"{self._folder}/data", *arguments],
            user=self._user,
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            check=True,
        )


if __name__ == "__main__":
    # No test crashes this one, so it need not wait for the disk.
    with Postgres("fsync=off", "full_page_writes=off") as postgres:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url})
    sys.exit(status)
