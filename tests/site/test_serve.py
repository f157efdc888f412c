import os
import socket
import sqlite3
import sys
import urllib.request
from contextlib import closing, nullcontext

import pytest
from django.core.exceptions import ImproperlyConfigured

from divozviri_site import data_folder, environment
from tests.support.schooling import enrol, shell
from tests.support.servers import (
    PATIENCE,
    Server,
    free_port,
    is_listening,
    listening_at,
    wait_until,
)


def get(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        return response.read().decode()


def refusal(server, *arguments, **options):
    done = server.run(*arguments, check=False, **options)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_a_killed_server_starts_again_with_the_same_key(server):
    assert get(f"{server.url}/healthz") == "ok\n"
    key = data_folder.secret_key(server.data_dir)
    server.restart()
    assert get(f"{server.url}/healthz") == "ok\n"
    assert data_folder.secret_key(server.data_dir) == key != ""


@pytest.mark.one_database
def test_only_this_computer_is_served_unless_lan_is_asked_for(server, new_server):
    assert not is_listening(server.port, "127.0.0.2")
    on_lan = new_server("--lan", migrated=True).start()
    assert get(f"http://127.0.0.2:{on_lan.port}/healthz") == "ok\n"


def test_asking_it_to_stop_ends_it_cleanly(server):
    get(f"{server.url}/healthz")
    server.process.terminate()
    assert server.process.wait(30) == 0
    wait_until(lambda: not is_listening(server.port), "the port is free")
    assert "Traceback" not in server.output
    assert not [log for log in server.data_dir.glob("*-wal") if log.stat().st_size]


def test_a_port_held_by_another_divozviri_is_one_line(server, new_server):
    assert f"Port {server.port} is busy" in refusal(new_server(), "serve", f"--port={server.port}")


@pytest.mark.one_database
def test_a_port_held_by_another_program_is_one_line(new_server):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is busy" in refusal(new_server(), "serve", "--lan", f"--port={port}")


@pytest.mark.one_database
def test_a_second_server_on_the_same_data_is_one_line(new_server):
    first = new_server(sqlite=True, migrated=True).start()
    assert "already running" in refusal(first, "serve", f"--port={free_port()}")


@pytest.mark.one_database
def test_a_data_folder_that_cannot_be_made_is_one_line(new_server):
    server = new_server()
    server.data_dir.write_text("a file")
    assert str(server.data_dir) in refusal(server, "serve")


def test_a_full_disk_is_one_line(new_server):
    resource = pytest.importorskip("resource")

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    line = refusal(new_server(), "serve", f"--port={free_port()}", preexec_fn=leave_little_room)
    assert "The disk is full" in line


def test_a_database_that_takes_no_writes_is_one_line(new_server):
    server = new_server(migrated=True)
    if "DATABASE_URL" in server.env:
        server.env["PGOPTIONS"] = "-c default_transaction_read_only=on"
    else:
        # Root may write to any file, so it is marked read-only in SQLite's own header.
        with (server.data_dir / data_folder.DATABASE).open("r+b") as file:
            file.seek(18)
            file.write(b"\x03")
    assert "read-only" in refusal(server, "serve", f"--port={server.port}")


@pytest.mark.one_database
def test_a_damaged_database_is_one_line(new_server):
    server = new_server(sqlite=True)
    server.data_dir.mkdir()
    (server.data_dir / data_folder.DATABASE).write_bytes(b"not a database" * 100)
    assert "is damaged" in refusal(server, "serve", f"--port={server.port}")


@pytest.mark.one_database
def test_an_sqlite_too_old_to_store_a_move_is_one_line(new_server):
    old = "import sqlite3 as s; s.sqlite_version_info, s.sqlite_version = (3, 34, 1), '3.34.1'"
    command = [sys.executable, "-c", f"{old}; from divozviri_site.cli import main; main()"]
    server = new_server(sqlite=True, command=command)
    line = refusal(server, "serve", f"--port={server.port}")
    assert "has SQLite 3.34.1, and Divozviri needs 3.35" in line


@pytest.mark.one_database
def test_data_from_a_newer_version_is_not_served(new_server):
    server = new_server(sqlite=True, migrated=True).start()
    server.kill()
    with closing(sqlite3.connect(server.data_dir / data_folder.DATABASE)) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'play', '9999', '2099-01-01')"
        )
    assert "newer version" in refusal(server, "serve", f"--port={server.port}")


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/school", "DATABASE_URL must be like"),
        ("DATABASE_URL", "postgres://user:hunter2@127.0.0.1:{port}/school", "PostgreSQL"),
        ("DIVOZVIRI_PUBLIC_URL", "school.example/maths", "DIVOZVIRI_PUBLIC_URL must be like"),
        ("DIVOZVIRI_MAIL_URL", "smtps://user:hunter2@127.0.0.1:{port}", "needs DIVOZVIRI_PUBLIC"),
    ],
)
@pytest.mark.one_database
def test_a_wrong_setting_is_one_line_with_no_password(new_server, variable, value, cause):
    server = new_server(env={variable: value.format(port=free_port())}, sqlite=True)
    line = refusal(server, "serve", f"--port={server.port}")
    assert cause in line
    assert "hunter2" not in line


@pytest.mark.one_database
def test_a_variable_left_in_the_shell_does_not_turn_the_demo_on(new_server):
    server = new_server(env={"DIVOZVIRI_DEMO": "1"})
    assert "\nDEMO = False" in server.run("diffsettings").stdout


def test_the_deployment_check_is_clean_with_a_public_https_address(new_server):
    server = new_server(env={"DIVOZVIRI_PUBLIC_URL": "https://maths.school.example"})
    assert "no issues" in server.run("check", "--deploy", "--fail-level=WARNING").stdout


def test_it_serves_where_workers_are_spawned_as_on_windows_and_macos(new_server):
    server = new_server(migrated=True)
    spawning = "import multiprocessing; multiprocessing.set_start_method('spawn')"
    server.command = [sys.executable, "-c", f"{spawning}; from divozviri_site.cli import *; main()"]
    assert get(f"{server.start().url}/healthz") == "ok\n"
    server.kill()


@pytest.mark.one_database
def test_a_server_whose_listener_is_killed_ends_as_a_failure(server):
    [worker] = listening_at(server.port)
    worker.parent().kill()
    assert server.process.wait(PATIENCE) == 1
    wait_until(lambda: not is_listening(server.port), "the port is free")


def test_the_demo_and_real_data_never_meet(new_server):
    real = new_server(migrated=True).start()
    demo = Server(real.data_dir, "--demo", env=real.env)
    with demo:
        assert "made up" in demo.output
        assert shell(demo, "print(Pupil.objects.exists())") == "True\n"
    assert shell(real, "print(Pupil.objects.exists())") == "False\n"
    with pytest.raises(urllib.request.HTTPError, match="404"):
        get(f"{real.url}/demo/teacher/")


@pytest.mark.one_database
def test_a_folder_is_the_demos_or_a_schools_and_never_both(new_server):
    school = new_server(sqlite=True)
    school.run("migrate", "sessions", "--demo")
    inside = Server(school.data_dir / "demo")
    assert "the demo’s folder" in refusal(inside, "migrate")
    (inside.data_dir / data_folder.DEMO_MARK).unlink()
    assert "has real data" in refusal(school, "migrate", "--demo")


@pytest.mark.one_database
def test_a_chosen_folder_keeps_its_own_files_and_gets_a_new_key_for_a_spoilt_one(new_server):
    server = new_server()
    own = [server.data_dir / name / "photo.jpg" for name in ("static", "backups", "scratch-1")]
    for path in own:
        path.parent.mkdir(parents=True)
        path.touch()
        os.utime(path.parent, (0, 0))
    (server.data_dir / data_folder.SECRET_KEY).write_bytes(b"\xff\xfe")
    enrol(server.start(), 1)
    server.run("tidy")
    assert [path for path in own if not path.exists()] == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("https://Школа.укр/", "https://xn--80atdl2c.xn--j1amh"), ("https://*", None), ("a.b", None)],
)
def test_a_public_address_is_read_as_browsers_send_it(monkeypatch, typed, meant):
    monkeypatch.setenv("DIVOZVIRI_PUBLIC_URL", typed)
    with nullcontext() if meant else pytest.raises(ImproperlyConfigured):
        assert environment.public_url() == meant
