"""A download's address, with the test in the runner's place."""

import errno
import io
import os
import threading
import time
import zipfile

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from divozviri_site import runner
from divozviri_site.backups import saving
from lessons.accounts.models import School
from lessons.classrooms import enrolment, erasure
from lessons.common.jobs import progress, runners, store, views
from lessons.common.jobs.store import Queue, State
from tests.support.cast import call, make_classroom, make_teacher
from tests.support.families import make_family
from tests.support.heads import client_for

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.one_database]

PERSON = {"Upgrade-Insecure-Requests": "1"}
start_runner = runners._start_runner


@pytest.fixture(autouse=True)
def _no_runner_yet(settings, monkeypatch, tmp_path):
    settings.JOB_RUNNER, settings.DATA_DIR = "no_such_module", tmp_path
    monkeypatch.setattr(runners, "_start_runner", lambda queue: None)
    monkeypatch.setitem(views.PATIENCE_SECONDS, Queue.SHORT, 0)


@pytest.fixture
def address(pupil):
    call(pupil, "sum", "H3 T4", 7)
    return reverse("reports:export", args=[pupil.classroom_id, "answers", "xlsx"])


def click(client, address):
    """The address of the page of progress."""
    return client.get(address, headers=PERSON)["Location"]


def export_of(classroom, what):
    return reverse("reports:export", args=[classroom.pk, what, "csv"])


def work():
    for job in Queue.SHORT.jobs():
        if job.state == State.WAITING:
            runner._run(job)


def file_behind(client, page):
    return client.get(page)["Refresh"].removeprefix("0; url=")


def test_three_clicks_make_one_file_which_then_starts_by_itself(as_teacher, address):
    pages = [click(as_teacher, address) for _click in range(3)]
    waiting = as_teacher.get(pages[0])
    assert ("Waiting for its turn" in waiting.text, waiting["Refresh"]) == (True, "2")
    work()
    [job] = Queue.SHORT.jobs()
    for page in pages:
        assert as_teacher.get(file_behind(as_teacher, page)).getvalue() == job.file.read_bytes()


def test_a_click_after_the_file_was_made_gets_a_fresh_one(as_teacher, address):
    click(as_teacher, address)
    work()
    click(as_teacher, address)
    assert [job.state for job in Queue.SHORT.jobs()] == [State.DONE, State.WAITING]


@pytest.mark.parametrize("asked", ["", "x", "9" * 15, "9" * 40])
def test_a_garbled_or_future_time_of_asking_still_ends_with_the_file(as_teacher, address, asked):
    page = as_teacher.get(address, {"watch": 1, "asked": asked}, follow=True).redirect_chain[-1][0]
    work()
    assert "The file is ready" in as_teacher.get(page).text


def test_behind_a_proxy_a_script_is_sent_on_before_its_time_out(
    as_teacher, address, settings, monkeypatch
):
    as_teacher.get("/")  # The middleware is chosen for a laptop, whose hosts the tests use.
    settings.PUBLIC_URL = "http://testserver"
    monkeypatch.setattr(views, "PROXY_SECONDS", 0.1)
    first = as_teacher.get(address)["Location"]
    second = as_teacher.get(first)["Location"]
    assert first != second
    work()
    assert as_teacher.get(second).getvalue().startswith(b"PK")


def test_a_script_is_told_to_come_back_when_too_many_wait(as_teacher, address, monkeypatch):
    monkeypatch.setattr(runners, "_places_to_wait", threading.Semaphore(0))
    response = as_teacher.get(address)
    assert (response.status_code, response["Retry-After"]) == (503, "2")


def test_a_school_whose_scripts_all_wait_takes_no_place_from_another(
    as_teacher, teacher, address, settings, monkeypatch
):
    elsewhere = make_classroom(make_teacher("head", school=School.objects.create()), "3-Б")
    devices = {
        as_teacher: address,
        client_for(elsewhere.teachers.get()): export_of(elsewhere, "summary"),
    }
    for device in devices:
        device.get("/")
    settings.PUBLIC_URL = "http://testserver"
    monkeypatch.setattr(views, "PROXY_SECONDS", 1.3)
    taken = threading.Semaphore(0)
    monkeypatch.setitem(runners._askers_places, f"school-{teacher.school_id}", taken)
    assert [device.get(its).status_code for device, its in devices.items()] == [503, 302]


def test_schools_families_and_guests_take_turns_at_a_queue(as_teacher, teacher, monkeypatch):
    family, run = make_family(), []
    classes = [make_classroom(teacher, name) for name in ("3-А", "3-Б", "3-В")]
    for each in classes:
        click(as_teacher, export_of(each, "summary"))
    for tail in (1, 2):
        click(Client(), reverse("paper:colouring", args=[1, tail]))
    click(client_for(family.teachers.get()), reverse("paper:colouring", args=[1, 3]))
    ordered = Queue.SHORT.jobs()

    def note(job):
        run.append(ordered.index(job))
        store.discard(job.__eq__)

    monkeypatch.setattr(runner, "_run", note)
    runner._work_through(Queue.SHORT)
    assert run == [0, 3, 5, 1, 4, 2]


def test_a_file_is_given_only_to_who_still_teaches_the_class(
    as_teacher, address, classroom, other_teacher
):
    page = click(as_teacher, address)
    work()
    file = file_behind(as_teacher, page)
    assert "sign-in" in Client().get(file)["Location"]
    classroom.teachers.set([other_teacher])
    assert [as_teacher.get(each).status_code for each in (page, file)] == [404, 404]


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OSError(errno.ENOSPC, "No space"), 503, "The disk is full"),
        (ValueError("Ґудзик"), 500, "The work was cut short"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_nothing(
    as_teacher, address, monkeypatch, error, status, words
):
    def fail(*_arguments):
        raise error

    page = click(as_teacher, address)
    with monkeypatch.context() as patch:
        patch.setattr(zipfile.ZipFile, "write", fail)
        work()
    response = as_teacher.get(page)
    assert (response.status_code, words in response.text) == (status, True)
    [job] = Queue.SHORT.jobs()
    left = {each.name for each in job.folder.iterdir()}
    assert left == {job.state, progress.FILE, f"{store.ASKED_BY}{job.asker}"}
    again = click(as_teacher, response.context["again"])
    work()
    assert "The file is ready" in as_teacher.get(again).text


def test_a_runner_that_cannot_start_keeps_nobody_waiting(as_teacher, address, monkeypatch):
    monkeypatch.setattr(runners, "_start_runner", start_runner)
    assert as_teacher.get(address).status_code == 500


def test_a_file_expires_and_is_in_no_backup(as_teacher, address):
    click(as_teacher, address)
    work()
    [job] = Queue.SHORT.jobs()
    saving.write(backup := io.BytesIO())
    assert zipfile.ZipFile(backup).namelist() == ["divozviri.json", "database.sqlite3"]
    call_command("tidy")
    assert job.file.exists()
    long_ago = time.time() - store.KEPT_FOR.total_seconds() - 1
    os.utime(job.folder / State.DONE, (long_ago, long_ago))
    runner._work_through(Queue.SHORT)
    assert not job.folder.exists()


def test_erasing_deletes_the_files_of_every_class_that_the_pupil_was_in(
    as_teacher, address, pupil, teacher
):
    present, another = (make_classroom(teacher, name) for name in ("3-А", "4-А"))
    enrolment.move(pupil, present)
    click(as_teacher, address)
    for each in (present, another):
        click(as_teacher, reverse("reports:export", args=[each.pk, "summary", "csv"]))
    work()
    erasure.begin(pupil)
    assert [job.classroom_id for job in Queue.SHORT.jobs()] == [another.pk]


def test_a_job_that_is_discarded_stops_at_its_next_step(tmp_path):
    with progress.noted_in(tmp_path):
        steps = progress.counted("abc")
        next(steps)
        (tmp_path / progress.FILE).unlink()
        with pytest.raises(FileNotFoundError):
            next(steps)


def test_steps_within_steps_share_out_the_whole(tmp_path):
    with progress.noted_in(tmp_path):
        seen = [
            (tmp_path / progress.FILE).stat().st_size
            for _part in progress.counted("ab", weights=[1, 3])
            for _step in progress.counted("cd")
        ]
    assert seen == [0, 12, 25, 62]
