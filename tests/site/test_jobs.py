"""Exports and erasures on a real server, whose jobs have processes of their own."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from django.http import HttpResponse

from benchmarks import heavy_work
from benchmarks.driver.school import SETTINGS, School
from lessons.common.jobs.store import FOLDER
from tests.support.reports import sheets_of
from tests.support.servers import wait_until

PERSON = {"Upgrade-Insecure-Requests": "1"}
EXPORT = "/reports/class/2/results/answers.xlsx?period=all"
A_DAY = 1200
# More than a worker has threads for pupils.
SCRIPTS = 6
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def run(coroutine):
    """In a thread of its own, since Playwright may keep an event loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


class Site:
    """Three classes, of which one has a history, and their teacher's browser."""

    def __init__(self, server, classroom, days):
        self.server = server
        self.school = School(server.start(), 90)
        server.run("add_days", str(classroom), str(days))
        cookies = run(self.school.teacher()).device.cookies
        self.cookies = "; ".join(f"{name}={value}" for name, value in cookies.items())

    def get(self, path, headers=None):
        headers = {"Cookie": self.cookies, "Accept-Language": "en", **(headers or {})}
        with urlopen(Request(self.server.url + path, headers=headers), timeout=300) as response:
            response.body = response.read()
        response.path = response.url.removeprefix(self.server.url)
        return response

    def files(self, pattern="*"):
        return list((self.server.data_dir / FOLDER).glob(f"*/*/{pattern}"))

    def runner(self, queue, past_percent=0):
        """Its number, once it is at work."""
        wait_until(
            lambda: any(file.stat().st_size > past_percent for file in self.files("progress")),
            "it works",
        )
        group = ["pgrep", "-g", str(self.server.process.pid), "-f", f"site.runner {queue}"]
        return int(subprocess.check_output(group).split()[0])

    def count(self, table, where="true"):
        code = (
            "from django.db import connection; cursor = connection.cursor();"
            f"cursor.execute('SELECT count(*) FROM {table} WHERE {where}');"
            "print(cursor.fetchone()[0])"
        )
        return json.loads(self.server.run("shell", "--no-imports", "--command", code).stdout)


@pytest.fixture
def system_temp(tmp_path):
    (folder := tmp_path / "temp").mkdir()
    return folder


@pytest.fixture
def new_site(new_server, system_temp):
    def make(classroom, days, *options):
        env = SETTINGS | {"TMPDIR": str(system_temp)}
        return Site(new_server(*options, env=env, migrated=True), classroom, days)

    return make


@linux_only
@pytest.mark.one_database
def test_a_long_export_runs_once_apart_from_the_lesson_and_a_kill_leaves_no_name(
    new_site, system_temp
):
    site = new_site(2, days=10)
    watching = site.get(EXPORT, PERSON)
    runner = site.runner("long")
    os.kill(runner, signal.SIGSTOP)  # It is now as long as this test needs.
    assert os.getpriority(os.PRIO_PROCESS, runner) > os.getpriority(os.PRIO_PROCESS, 0)
    assert re.search(rb"Done so far: \d+%", site.get(watching.path, PERSON).body)
    with ThreadPoolExecutor(SCRIPTS) as scripts:
        waiting = [scripts.submit(site.get, EXPORT) for _each in range(SCRIPTS)]
        assert site.get("/classes/2/login-cards.pdf").body.startswith(b"%PDF")
        site.school.cards = site.school.cards[:3]
        run(site.school.players())
        assert not any(script.done() for script in waiting)
        os.kill(runner, signal.SIGCONT)
        [file] = {script.result().body for script in waiting}
    assert len(sheets_of(HttpResponse(file))["Answers"]) == 10 * A_DAY
    assert len([each for each in site.files("done") if "long" in each.parts]) == 1
    address = site.get(watching.path, PERSON).headers["Refresh"].removeprefix("0; url=")
    assert site.get(address, PERSON).body == file

    def half_made():
        return [each for each in site.files("*/*") if b"Made up" in each.read_bytes()]

    watching = site.get(f"{EXPORT}&watch=1", PERSON)
    wait_until(half_made, "names are written")
    site.server.kill_group()
    site.server.process.wait()
    assert half_made()
    assert list(system_temp.iterdir()) == []
    (upload := site.server.data_dir / "tmp1234.upload.xlsx").touch()
    site.server.start()
    assert (site.files(), upload.exists()) == ([], False)
    assert site.get(watching.path, PERSON).headers["Refresh"] == "2"
    site.runner("long")


@linux_only
@pytest.mark.long
@pytest.mark.one_database
def test_a_killed_runner_is_told_of_and_no_runner_outlives_its_server(new_site):
    site = new_site(2, days=20)
    watching = site.get(EXPORT, PERSON)
    os.kill(site.runner("long"), signal.SIGKILL)
    wait_until(lambda: site.files("failed"), "the job has failed")
    assert site.files("*/*") == []
    with pytest.raises(OSError, match="500") as failure:
        site.get(watching.path, PERSON)
    assert b"The work was cut short" in failure.value.read()
    site.get(EXPORT, PERSON)
    wait_until(lambda: site.files("running"), "it is tried again")
    status = Path(f"/proc/{site.runner('long')}/cmdline")
    site.server.process.terminate()
    wait_until(lambda: not status.exists() or not status.read_bytes(), "the runner is gone")
    assert site.files("*/*") == []


@linux_only
def test_a_class_is_erased_through_a_kill_while_another_plays_on_two_workers(new_site):
    site = new_site(heavy_work.ERASED, 12, "--workers=2")
    school = site.school
    playing, erased = school.cards[:4], school.cards[-1]
    school.cards = playing

    async def until_the_kill():
        erasing = asyncio.create_task(heavy_work.erase(await school.teacher()))
        # The first half is the games.
        await asyncio.to_thread(site.runner, "erasing", past_percent=52)
        site.server.kill_group()
        erasing.cancel()

    run(until_the_kill())
    site.server.process.wait()
    assert 0 < site.count("answers_answer") < 12 * A_DAY
    site.server.start()
    classes = site.get("/classes/").body.decode()
    assert "Class 2" not in classes
    [page] = re.findall(r"/classes/erasing/\d+/", classes)
    assert b"/class/90/" not in site.get(f"/class/?code={erased['code']}").body

    async def with_a_lesson():
        lesson = asyncio.create_task(school.lesson(await school.players(pace=0.3)))
        while not school.tally.acknowledged:
            await asyncio.sleep(0.05)
        before = len(school.tally.acknowledged)
        while b"Erased for good." not in (await asyncio.to_thread(site.get, page)).body:
            assert not lesson.done()
            await asyncio.sleep(0.2)
        lesson.cancel()
        return len(school.tally.acknowledged) - before

    assert run(asyncio.wait_for(with_a_lesson(), 300)) > 0
    assert school.tally.errors == []
    assert (site.count("classrooms_classroom"), site.count("classrooms_pupil")) == (2, 60)
    assert site.count("answers_question", "pupil_id > 60") == 0
    assert site.count("answers_answer") >= len(school.tally.acknowledged)
    assert "ERROR" not in site.server.output


@pytest.mark.one_database
def test_the_plain_wsgi_entry_point_sweeps_and_runs_jobs_too(new_server):
    server = new_server(migrated=True)
    (left := server.data_dir / FOLDER / "long" / "1-1-a").mkdir(parents=True)
    code = (
        "from divozviri_site.wsgi import application; from django.test import Client; import sys;"
        "print(Client().get('/rules/rules.pdf').content[:4], 'fpdf' in sys.modules)"
    )
    env = {"DIVOZVIRI_DATA_DIR": str(server.data_dir), "DIVOZVIRI_SECRET_KEY": "only for tests"}
    said = subprocess.check_output([sys.executable, "-c", code], env=server.env | env, text=True)
    assert (said.strip(), left.exists()) == ("b'%PDF' False", False)
