import errno
import io
import json
import os
import random
import sqlite3
import zipfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import psutil
import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.urls import reverse
from django.utils import timezone, translation

from divozviri_site import data_folder, failures
from divozviri_site.backups import archive, automatic, restoring, tables
from divozviri_site.failures import Refusal
from lessons.accounts.models import SignInTries, Teacher
from lessons.classrooms.models import Group, ParentLink, Pupil, WrongCode
from lessons.reports.models import ClassGoal
from tests.support.cast import call
from tests.support.postgres import Postgres
from tests.support.schooling import enrol, shell

only_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite's files")


def every_row():
    return {
        model: list(model._base_manager.order_by("pk").values_list())
        for model in apps.get_models(include_auto_created=True)
    }


def restore(path):
    call_command("restore", path, stdout=io.StringIO())


def repacked(backup, *, manifest=None, sql=""):
    """The backup with a sound checksum over altered contents."""
    database = backup.with_name("altered.sqlite3")
    with zipfile.ZipFile(backup) as original:
        stored = json.loads(original.read(archive.MANIFEST))
        database.write_bytes(original.read(archive.DATABASE))
    with closing(sqlite3.connect(database)) as altered:
        altered.executescript(sql)
    with zipfile.ZipFile(backup, "w") as changed:
        changed.writestr(archive.MANIFEST, json.dumps(stored | (manifest or {})))
        changed.write(database, archive.DATABASE)
    return backup


@pytest.fixture
def backup(data_dir, tmp_path, pupil, classmate):
    call(pupil, "product", "H3 T4", 11, 12, ms=0)
    ParentLink.objects.create(pupil=pupil)
    ClassGoal.objects.create(classroom=pupil.classroom, counted_until="2026-03-02", stripes=17)
    Group.objects.create(classroom=pupil.classroom, name="Їжаки").pupils.add(pupil)
    call_command("backup", tmp_path / "копія.zip", stdout=io.StringIO())
    return tmp_path / "копія.zip"


def test_a_restore_brings_back_every_row_and_the_key(backup, data_dir, settings, pupil, classroom):
    before = every_row()
    pupil.delete()
    Pupil.objects.create(classroom=classroom, given_name="Пізніше")
    restore(backup)
    assert every_row() == before
    assert data_folder.secret_key(data_dir) == settings.SECRET_KEY


def test_a_restore_keeps_what_it_replaces(backup, classroom):
    Pupil.objects.create(classroom=classroom, given_name="Пізніше")
    replaced = every_row()
    restore(backup)
    [kept] = automatic.backups()
    restore(kept.path)
    assert every_row() == replaced


@pytest.mark.parametrize(("options", "pupils"), [([], 2), (["--look"], 1)])
@pytest.mark.one_database
def test_the_command_shows_the_backup_and_can_stop_there(backup, classmate, options, pupils):
    classmate.delete()
    call_command("restore", backup, *options, stdout=(screen := io.StringIO()))
    assert "This backup was made on" in screen.getvalue()
    assert "Pupils: 2 in the backup; 1 here now" in screen.getvalue()
    assert Pupil.objects.count() == pupils


@pytest.mark.one_database
def test_a_backup_with_an_unreadable_date_or_zone_is_still_restored(backup, pupil):
    pupil.delete()
    sql = "UPDATE classrooms_classroom SET time_zone = 'Nowhere/Else'"
    restore(repacked(backup, manifest={"made": "last Friday"}, sql=sql))
    assert Pupil.objects.count() == 2


def test_an_erased_pupils_number_is_not_given_out_after_a_restore(backup, classroom, classmate):
    erased = classmate.pk
    classmate.delete()
    call_command("backup", backup, stdout=io.StringIO())
    restore(backup)
    assert Pupil.objects.create(classroom=classroom, given_name="Новенька").pk > erased


def test_copying_rows_between_databases_changes_no_value(backup):
    before = every_row()
    with backup.open("rb") as file, restoring.checked(file) as checked:
        tables.replace_all(checked.database, connection)
    assert every_row() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"manifest": {"format": 2}}, "newer version"),
        ({"manifest": {"format": "1"}}, "damaged"),
        ({"manifest": {"secret_key": ""}}, "damaged"),
        ({"manifest": {"demo": True}}, "only with --demo"),
        ({"sql": "INSERT INTO django_migrations VALUES (NULL, 'x', '9', '2099-01-01')"}, "newer"),
        ({"sql": "DROP TABLE answers_answer"}, "damaged"),
        ({"sql": "DROP TABLE django_migrations"}, "damaged"),
        ({"sql": "DELETE FROM classrooms_classroom"}, "damaged"),
    ],
)
@pytest.mark.one_database
def test_an_unfit_backup_is_refused_and_changes_nothing(backup, data_dir, pupil, change, cause):
    pupil.delete()
    before = every_row(), data_folder.secret_key(data_dir), set(data_dir.iterdir())
    with pytest.raises(Refusal, match=cause):
        restore(repacked(backup, **change))
    assert (every_row(), data_folder.secret_key(data_dir), set(data_dir.iterdir())) == before


@pytest.mark.one_database
def test_real_pupils_are_never_restored_into_the_demo(backup, settings):
    settings.DEMO = True
    with pytest.raises(Refusal, match="real pupils"):
        restore(backup)


@pytest.mark.one_database
def test_a_cut_or_flipped_backup_is_refused_or_read_exactly(backup, tmp_path):
    whole, chance = backup.read_bytes(), random.Random(7)
    expected = archive.unpack(io.BytesIO(whole), tmp_path / "whole")
    variants = [whole[:length] for length in (0, 10, len(whole) // 2, len(whole) - 1)]
    for place in [*range(60), *range(-160, 0), *chance.sample(range(len(whole)), 100)]:
        variants.append(flipped := bytearray(whole))
        flipped[place] ^= 1 << chance.randrange(8)
    for variant in variants:
        backup.write_bytes(variant)
        try:
            with backup.open("rb") as file:
                assert archive.unpack(file, tmp_path / "variant") == expected
        except Refusal:
            continue
        assert (tmp_path / "variant").read_bytes() == (tmp_path / "whole").read_bytes()


@pytest.mark.one_database
def test_a_backup_replaces_no_file_but_an_earlier_backup_of_its_kind(backup, tmp_path, settings):
    (tmp_path / "list.xlsx").write_text("a class list")
    settings.DEMO = True
    for path in (tmp_path / "list.xlsx", tmp_path, backup):
        with pytest.raises(Refusal, match="not an earlier backup"):
            call_command("backup", path)
    assert (tmp_path / "list.xlsx").read_text() == "a class list"


def test_old_backups_outlive_a_holiday_but_not_an_erasure(data_dir, pupil, classmate, monkeypatch):
    start = timezone.now()

    def days_kept_after_tidying_on(day):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=day))
        call_command("tidy")
        return [(kept.made.date() - start.date()).days for kept in automatic.backups()]

    assert [days_kept_after_tidying_on(day) for day in (0, 10, 20, 30)][-1] == [30, 20, 10]
    classmate.delete()
    assert days_kept_after_tidying_on(31) == [31, 30]
    assert days_kept_after_tidying_on(38) == [38, 31]
    Teacher.objects.all().delete()
    assert days_kept_after_tidying_on(60) == [38, 31]


@pytest.mark.one_database
def test_one_backup_is_made_a_day_and_each_is_kept_for_a_week(data_dir, teacher, monkeypatch):
    start = timezone.now().replace(hour=8)
    for hours in range(0, 10 * 24, 12):
        monkeypatch.setattr(timezone, "now", lambda hours=hours: start + timedelta(hours=hours))
        call_command("tidy")
    days = [(kept.made.date() - start.date()).days for kept in automatic.backups()]
    assert days == [9, 8, 7, 6, 5, 4, 3]


@pytest.mark.one_database
def test_a_clock_set_back_delays_neither_a_backup_nor_an_erasure(
    data_dir, pupil, classmate, monkeypatch
):
    start = timezone.now().replace(hour=8)

    def days_kept_after_tidying_on(day):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=day))
        call_command("tidy")
        return [(kept.made.date() - start.date()).days for kept in automatic.backups()]

    for day in range(5):
        days_kept_after_tidying_on(day)
    assert days_kept_after_tidying_on(0) == [4, 3, 2, 1, 0, 0]
    classmate.delete()
    assert days_kept_after_tidying_on(0) == [0, 0]


def test_the_days_own_backup_brings_back_every_row(backup, pupil):
    before = every_row()
    call_command("tidy")
    [daily] = automatic.backups()
    pupil.delete()
    restore(daily.path)
    assert every_row() == before


def test_no_hash_of_a_network_outlives_its_limit(data_dir, client, monkeypatch):
    client.get("/class/", {"code": "12345678"})
    client.post(reverse("accounts:sign_in"), {"username": "nobody", "password": "a guess"})
    assert (WrongCode.objects.count(), SignInTries.objects.count()) == (1, 2)
    next_day = timezone.now() + timedelta(hours=25)
    monkeypatch.setattr(timezone, "now", lambda: next_day)
    call_command("tidy")
    assert (WrongCode.objects.count(), SignInTries.objects.count()) == (0, 0)


def test_dead_sessions_are_deleted(data_dir):
    for key, days in (("dead", -1), ("alive", 1)):
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(days=days))
    call_command("tidy")
    assert [session.pk for session in Session.objects.all()] == ["alive"]


@pytest.mark.parametrize(
    "command", ["serve", pytest.param("migrate", marks=pytest.mark.one_database)]
)
def test_a_backup_is_made_before_a_migration(new_server, command):
    server = new_server(sqlite=True)
    server.run("migrate", "accounts")
    server.start() if command == "serve" else server.run("migrate")
    [kept] = server.data_dir.glob("backups/*_before-upgrade.zip")
    assert "restored" in new_server().run("restore", kept).stdout


def test_a_restore_waits_for_the_server_to_be_stopped(new_server, tmp_path):
    server = new_server(migrated=True).start()
    server.run("backup", tmp_path / "b.zip")
    [line] = server.run("restore", tmp_path / "b.zip", check=False).stderr.splitlines()
    assert "already running" in line
    server.kill()
    assert "restored" in server.run("restore", tmp_path / "b.zip").stdout


@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")
def test_a_restore_sees_an_idle_server_on_another_host_after_postgres_restarts(
    new_server, tmp_path
):
    with Postgres() as postgres:
        here, elsewhere = (new_server(env={"DATABASE_URL": postgres.url}) for _host in range(2))
        elsewhere.start()
        here.run("backup", tmp_path / "b.zip")
        postgres.crash()
        postgres.start()
        assert "already running" in here.run("restore", tmp_path / "b.zip", check=False).stderr
        assert "Traceback" not in elsewhere.output


@pytest.mark.one_database
def test_a_damaged_database_can_be_restored_over_and_is_kept(new_server, tmp_path):
    server = new_server(sqlite=True, migrated=True).start()
    server.run("backup", tmp_path / "b.zip")
    server.kill()
    for part in server.data_dir.glob(f"{data_folder.DATABASE}*"):
        part.write_bytes(b"noise" * 2000)
    server.run("restore", tmp_path / "b.zip")
    [kept] = server.data_dir.glob("backups/*_damaged.sqlite3")
    assert kept.read_bytes() == b"noise" * 2000
    assert "Divozviri is at" in server.start().output


@only_sqlite
@pytest.mark.parametrize("start", [0, 100], ids=["header", "schema"])
def test_a_database_that_cannot_be_opened_is_let_go_so_that_windows_can_move_it(
    db, tmp_path, start
):
    path = tmp_path / "damaged.sqlite3"
    with closing(sqlite3.connect(path)) as sound:
        sound.executescript("PRAGMA journal_mode = WAL; CREATE TABLE pupils (name)")
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"noise" * 20)
    damaged = connection.copy()
    damaged.settings_dict["NAME"] = path
    with pytest.raises(DatabaseError) as failure:
        damaged.ensure_connection()
    assert failures.is_damaged(failure.value)
    assert [file for file in psutil.Process().open_files() if str(path) in file.path] == []


def test_a_file_that_another_program_holds_is_not_blamed_on_permissions():
    held = PermissionError(errno.EACCES, "Access is denied", "divozviri.sqlite3")
    held.winerror = 32
    with translation.override("en"):
        assert "Another program has divozviri.sqlite3 open" in failures.explain(held)


@only_sqlite
def test_the_button_restores_a_damaged_database_in_the_file_that_others_hold_open(
    backup, data_dir, as_teacher
):
    path, noise = Path(connection.settings_dict["NAME"]), b"noise" * 100
    with closing(sqlite3.connect(path)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [start] = other.execute(
            "SELECT (rootpage - 1) * page_size FROM sqlite_master, pragma_page_size"
            " WHERE name = 'answers_answer'"
        ).fetchone()
    connection.close()
    with path.open("r+b") as file:
        file.seek(start)
        file.write(noise)

    with closing(sqlite3.connect(path)) as other, backup.open("rb") as file:
        typed = "SELECT typed_value FROM answers_answer ORDER BY attempt"
        with pytest.raises(sqlite3.DatabaseError, match="malformed"):
            other.execute(typed)
        question = as_teacher.post(reverse("laptop_restore"), {"file": file})["Location"]
        assert "cannot be read" in as_teacher.get(question).text
        page = as_teacher.post(question, {"restore": ""}, follow=True)
        assert "The backup is restored" in page.text
        assert other.execute(typed).fetchall() == [("11",), ("12",)]
        assert other.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    [kept] = data_dir.glob("backups/*")
    assert kept.read_bytes()[start:].startswith(noise)


def test_a_mistyped_data_folder_gives_no_empty_backup(new_server, tmp_path):
    done = new_server().run("backup", tmp_path / "b.zip", check=False)
    assert "nothing to back up" in done.stderr
    assert not (tmp_path / "b.zip").exists()


@pytest.mark.one_database
def test_the_launchers_window_offers_the_newest_backup_of_a_damaged_database(new_server):
    pty = pytest.importorskip("pty")
    server = new_server("--open", sqlite=True, env={"BROWSER": "true"}, migrated=True)
    enrol(server, 1)
    server.run("tidy")
    (server.data_dir / data_folder.DATABASE).write_bytes(b"noise" * 2000)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"1\n")
    server.start(stdin=terminal)
    assert shell(server, "print(Pupil.objects.count())") == "1\n"
    os.close(keyboard)
    os.close(terminal)
