import http.client
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from divozviri_site.serving import stopping
from tests.support.servers import PATIENCE, Server

NEVER_KILLING = """
import signal
from granian import Granian
from divozviri_site.cli import main
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests themselves may run under nohup.
make = Granian.__init__
Granian.__init__ = lambda *given, **named: make(*given, **named | {"workers_kill_timeout": None})
main()
"""
AS_ON_WINDOWS = """
from multiprocessing.process import BaseProcess
from divozviri_site.cli import main
from divozviri_site.serving import stopping
BaseProcess.terminate, stopping.HAS_NO_SIGNALS = BaseProcess.kill, True
main()
"""
LAUNCHER = """
import sys
from launchers import launch
launch.PYTHON, launch.is_set_up = sys.executable, lambda: True
sys.argv.remove("serve")
sys.exit(launch.main())
"""
WITH_A_CHILD = "sleep 300 <&0 & echo Ctrl+C; wait"


@pytest.fixture
def server(new_server):
    """It never kills a worker, so it ends only if the worker leaves by itself."""
    server = new_server(migrated=True)
    server.command = [sys.executable, "-c", NEVER_KILLING]
    return server.start()


def connect(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE))


def is_healthy(server):
    with connect(server) as connection:
        connection.request("GET", "/healthz")
        return connection.getresponse().read() == b"ok\n"


@pytest.mark.one_database
def test_a_browsers_spare_connection_does_not_hold_up_a_stop(server):
    with socket.create_connection(("127.0.0.1", server.port)):
        assert is_healthy(server)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0


@pytest.mark.one_database
def test_closing_the_window_stops_the_server(server):
    server.process.send_signal(signal.SIGHUP)
    assert server.process.wait(PATIENCE) == 0


@pytest.mark.one_database
def test_a_server_under_nohup_outlives_its_window(new_server):
    server = new_server(migrated=True)
    server.command = ["nohup", *server.command]
    server.start().process.send_signal(signal.SIGHUP)
    with pytest.raises(subprocess.TimeoutExpired):
        server.process.wait(4 * stopping.SENDING_SECONDS)
    assert is_healthy(server)


@pytest.mark.one_database
def test_the_launcher_lets_the_server_finish_stopping(new_server):
    server = new_server(env={"BROWSER": "true"}, migrated=True)
    server.command = [sys.executable, "-c", LAUNCHER]
    with connect(server.start()) as tablet:
        try:
            tablet.request("POST", "/language/", b"half", {"Content-Length": 8})
            assert is_healthy(server)
        finally:
            os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
    assert list(server.data_dir.glob("listening-*")) == []


@pytest.mark.parametrize("script", [NEVER_KILLING, AS_ON_WINDOWS], ids=["Linux", "Windows"])
def test_a_request_in_flight_is_answered_before_a_stop(new_server, script):
    server = new_server(migrated=True)
    server.command = [sys.executable, "-c", script]
    server.start()
    token = "a" * 32
    form = f"csrfmiddlewaretoken={token}&language=en".encode()
    headers = {
        "Cookie": f"csrftoken={token}",
        "Content-Type": "application/x-www-form-urlencoded",
        "Content-Length": len(form),
    }
    with connect(server) as tablet:
        tablet.request("POST", "/language/", form[:-1], headers)
        assert is_healthy(server)
        server.process.send_signal(signal.SIGINT)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(4 * stopping.SENDING_SECONDS)
        tablet.send(form[-1:])
        assert tablet.getresponse().status == 302
    assert server.process.wait(PATIENCE) == 0


@pytest.mark.parametrize("has_ended", [False, True])
def test_nothing_that_a_test_server_started_outlives_it(tmp_path, has_ended):
    server = Server(tmp_path / "data", command=["bash", "-c", WITH_A_CHILD])
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            server.start(stdin=theirs)
        if has_ended:
            server.process.terminate()
            server.process.wait()
        server.stop()
        ours.settimeout(PATIENCE)
        assert ours.recv(1) == b""  # Only once every holder of the other end is gone.
