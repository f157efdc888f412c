"""A real `divozviri serve` in a process of its own, to start, kill and start again."""

import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "divozviri_site"]
PATIENCE = 90


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port, host="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def listening_at(port):
    """The processes that take a port's connections."""
    sockets = [each for each in psutil.net_connections() if each.status == psutil.CONN_LISTEN]
    return [psutil.Process(each.pid) for each in sockets if each.laddr.port == port]


def wait_until(condition, what, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return result


@contextmanager
def fresh_postgres_database(like=None):
    """The URL of a new database on DATABASE_URL's server: empty, or a copy of the one at `like`."""
    import psycopg

    url, name = os.environ["DATABASE_URL"], f"divozviri_{uuid.uuid4().hex}"
    template = urlsplit(like).path.lstrip("/") if like else "DEFAULT"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        parts = urlsplit(url)
        yield f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"
    finally:
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    seconds_to_start = PATIENCE

    def __init__(self, data_dir, *options, env=None, command=COMMAND):
        self.data_dir = Path(data_dir)
        self.options = options
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir.with_name(f"{self.data_dir.name}-{self.port}.log")
        self.process = None
        # Without bytecode, each start would compile the whole site again.
        ours = ("DIVOZVIRI_", "DJANGO_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env = inherited | {"LANG": "C.UTF-8", "PYTHONPATH": str(ROOT)} | (env or {})

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    @property
    def output(self):
        """All that it has printed since its last start."""
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def setup_url(self):
        return self.output.partition("one-time link: ")[2].split()[0]

    def start(self, stdin=subprocess.DEVNULL):
        with self.log.open("wb") as log:
            self.process = self.launch(stdin, log)
        try:
            wait_until(
                lambda: "Ctrl+C" in self.output or self.process.poll(),
                "the server is up",
                self.seconds_to_start,
            )
            assert self.process.poll() is None, self.output
        except BaseException:
            self.kill_group()
            raise
        return self

    def launch(self, stdin, log):
        arguments = ["serve", "--data-dir", self.data_dir, "--port", str(self.port), *self.options]
        return subprocess.Popen(
            [*self.command, *arguments],
            env=self.env,
            cwd=self.data_dir.parent,
            stdin=stdin,
            stdout=log,
            stderr=log,
            process_group=0,
        )

    def kill(self):
        """As a power cut would, except that the workers must notice it and leave by themselves."""
        self.process.kill()
        self.process.wait()
        try:
            wait_until(lambda: not is_listening(self.port), "the workers are gone")
        finally:
            self.kill_group()

    def kill_group(self):
        """The server, its workers and any `tidy`, which would go on writing in the data folder."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)

    def stop(self):
        if self.process and self.process.poll() is None:
            self.kill()
        elif self.process:
            self.kill_group()

    def restart(self):
        self.kill()
        return self.start()

    def run(self, *arguments, check=True, **options):
        """Another `divozviri` command on the same data."""
        demo = ["--demo"] if "--demo" in self.options else []
        done = subprocess.run(
            [*self.command, *arguments, "--data-dir", self.data_dir, *demo],
            env=self.env,
            cwd=self.data_dir.parent,
            capture_output=True,
            encoding="utf-8",
            timeout=10 * PATIENCE,
            **options,
        )
        assert not (check and done.returncode), done.stderr
        return done
