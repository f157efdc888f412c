"""A site that cannot write says so, loses nothing, and comes back by itself."""

import errno
import os
import shutil
import subprocess
from contextlib import contextmanager
from datetime import timedelta
from random import Random
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from benchmarks.driver.device import Device
from benchmarks.driver.screen import Screen
from lessons.answers.models import Answer
from lessons.common import disk
from tests.support.journeys import begin
from tests.support.routes import PAGE, ROUTES, addresses, outcome_of
from tests.support.schooling import drive, enrol, pupil_at, stored_answers, teacher_at
from tests.support.servers import Server

HTMX = {"HX-Request": "true"}
TROUBLE = "X-Divozviri-Trouble"
REFUSE_AS_A_FULL_POSTGRES = """
    CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER refusing BEFORE INSERT ON {table} EXECUTE FUNCTION refuse()
"""


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(folder):
    photos = folder / "holiday photos"
    with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        photos.write_bytes(bytes(shutil.disk_usage(folder).total))
    yield
    photos.unlink()


@pytest.mark.one_database
def test_a_lesson_waits_out_a_full_disk(small_disk, prepared_server):
    shutil.copytree(prepared_server(False).data_dir, small_disk, dirs_exist_ok=True)

    async def health():
        page = await Device(server.url).send("GET", "/healthz")
        return page.status, page.text

    async def lesson():
        [card] = school["pupils"]
        pupil = await pupil_at(server.url, card)
        teacher = await teacher_at(server.url, school["teacher"])
        await pupil.practise(until=lambda: len(pupil.tally.acknowledged) == 3)
        form = Screen(pupil.page.text, card["league"]).choose(Random(0))
        with filled(small_disk):
            for _repeat in range(3):
                refused = await pupil.device.send("POST", pupil.page.path, form, htmx=True)
                assert (refused.status, refused.headers[TROUBLE.lower()]) == (503, "disk-full")
            assert await health() == (503, "disk full\n")
            for name in ("live", "results"):
                page = await teacher.device.get(f"/reports/class/{card['classroom']}/{name}/")
                assert "Made up 0" in page.text
        assert await health() == (200, "ok\n")
        for _repeat in range(2):
            await pupil.device.post(pupil.page.path, form, htmx=True)
        return [
            *pupil.tally.acknowledged,
            (int(form["question"]), int(form["attempt"]), form["typed"]),
        ]

    with Server(small_disk) as server:
        school = enrol(server, 1)
        assert drive(lesson()) == stored_answers(server)


@contextmanager
def database_is_full(table):
    """As with a quota, or a PostgreSQL on another host: this disk shows room, yet writes fail."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            for statement in REFUSE_AS_A_FULL_POSTGRES.format(table=table).split(";\n"):
                cursor.execute(statement)
            undoing = ["DROP FUNCTION refuse CASCADE"]
        else:
            cursor.execute("CREATE TABLE ballast (weight)")
            cursor.execute(
                f"CREATE TRIGGER growing BEFORE INSERT ON {table}"
                " BEGIN INSERT INTO ballast VALUES (zeroblob(50000000)); END"
            )
            cursor.execute("PRAGMA max_page_count = 1")
            undoing = [
                "PRAGMA max_page_count = 1000000000",
                "DROP TRIGGER growing",
                "DROP TABLE ballast",
            ]
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            for statement in undoing:
                cursor.execute(statement)


def health_of(client):
    response = client.get("/healthz")
    return response.status_code, response.text.strip()


def test_a_refused_answer_names_the_full_disk_until_refusals_stop(data_dir, as_pupil, monkeypatch):
    walker = begin(as_pupil, kind="practice", league="sum")
    form, before = walker.fields | {"typed": walker.task.right}, Answer.objects.count()
    as_pupil.raise_request_exception = False
    with database_is_full("answers_answer"):
        refused = as_pupil.post(walker.url, form, headers=HTMX)
        assert (refused.status_code, refused[TROUBLE]) == (503, "disk-full")
        assert health_of(as_pupil) == (503, "disk full")
    walker.post(**form)
    assert Answer.objects.count() == before + 1
    later = timezone.now() + disk.REFUSAL_HOLDS + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert health_of(as_pupil) == (200, "ok")


def test_a_sign_in_that_cannot_be_saved_names_the_full_disk(data_dir, client, pupil):
    client.get("/class/", {"code": pupil.classroom.code})
    client.raise_request_exception = False
    with database_is_full("django_session"):
        refused = client.post(f"/class/{pupil.pk}/", {"picture": pupil.pictures.split()})
    assert (refused.status_code, refused[TROUBLE]) == (503, "disk-full")
    assert "The disk is full" in refused.text


@contextmanager
def read_only():
    is_postgres = connection.vendor == "postgresql"
    switch = "SET default_transaction_read_only = " if is_postgres else "PRAGMA query_only = "
    connection.cursor().execute(switch + "on")
    try:
        yield
    finally:
        connection.cursor().execute(switch + "off")


def test_a_read_only_database_is_unhealthy_and_an_answer_waits_for_it(data_dir, as_pupil):
    walker = begin(as_pupil, kind="practice", league="sum")
    as_pupil.raise_request_exception = False
    with read_only():
        assert health_of(as_pupil) == (503, "read-only database")
        refused = as_pupil.post(walker.url, walker.fields | {"typed": "1"}, headers=HTMX)
    assert (refused.status_code, TROUBLE in refused) == (503, False)
    assert health_of(as_pupil) == (200, "ok")


def test_on_a_full_disk_any_failure_of_the_database_is_put_down_to_it(
    data_dir, as_pupil, monkeypatch
):
    walker = begin(as_pupil, kind="practice", league="sum")
    as_pupil.raise_request_exception = False
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    with read_only():
        refused = as_pupil.post(walker.url, walker.fields | {"typed": "1"}, headers=HTMX)
    assert (refused.status_code, refused[TROUBLE]) == (503, "disk-full")


@pytest.mark.one_database
def test_every_page_of_a_teacher_opens_on_a_full_disk(
    data_dir, as_teacher, pupil, teacher, monkeypatch
):
    urls = addresses(pupil, teacher)
    pages = {
        name for name in urls if (ROUTES[name].reader, ROUTES[name].on_get) == ("teacher", PAGE)
    }
    pages.remove("reports:goal")  # The projector's egg stores what it shows.
    as_teacher.raise_request_exception = False
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    with read_only():
        opened = {name: as_teacher.get(urls[name], headers={"host": "127.0.0.1"}) for name in pages}
    assert {name for name in pages if outcome_of(opened[name]) == PAGE} == pages != set()
