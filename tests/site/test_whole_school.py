"""Real servers, with pupils who play over HTTP."""

import io
import os
import re
import socket
import ssl
from contextlib import ExitStack

import pytest

from benchmarks.driver.device import Device
from benchmarks.driver.people import play_together
from divozviri_site.serving import worker
from tests.support import nginx
from tests.support.schooling import drive, enrol, pupil_at, stored_answers, teacher_at
from tests.support.servers import free_port

REPORTS = ["", "sum/", "number/", "product/", "assignments/", "summary.csv", "answers.csv"]


async def reports(server, school):
    """Every figure that the teacher and the parents see."""
    teacher = await teacher_at(server.url, school["teacher"])
    results = f"/reports/class/{school['pupils'][0]['classroom']}/results/"
    pages = [await teacher.device.get(results + name) for name in REPORTS]
    for card in school["pupils"]:
        pages.append(await teacher.device.get(f"/reports/pupil/{card['id']}/"))
        pages.append(await Device(server.url).get(f"/family/{card['parent']}/"))
    assert not [page.path for page in pages if "sign-in" in page.path]
    unstable = rf'name="csrfmiddlewaretoken" value="\w+"|"X-CSRFToken": "\w+"|:{server.port}'
    return [re.sub(unstable, "", page.text) for page in pages]


def test_a_restored_or_moved_school_has_the_same_reports(new_server, tmp_path):
    """Under PostgreSQL this moves the school there and back; under SQLite, to empty folders."""
    server = new_server(sqlite=True).start()
    school = enrol(server, 3)

    async def lesson():
        for card in school["pupils"]:
            await (await pupil_at(server.url, card)).play_a_bot("steady", "hold_the_line")
        return await reports(server, school)

    before = drive(lesson())
    for sqlite in (False, True):
        server.run("backup", tmp_path / "school.zip")
        server = new_server(sqlite=sqlite)
        server.run("restore", tmp_path / "school.zip")
        assert drive(reports(server.start(), school)) == before


@pytest.mark.skipif("DATABASE_URL" not in os.environ, reason="needs PostgreSQL")
@pytest.mark.skipif(not nginx.PROGRAM and "CI" not in os.environ, reason="needs nginx")
def test_two_servers_behind_nginx_share_one_live_table(new_server, tmp_path):
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    shared = {"DIVOZVIRI_PUBLIC_URL": url, "DIVOZVIRI_SECRET_KEY": "one key for every host"}
    first = new_server(env=shared).start()
    second = new_server(env=shared | {"DATABASE_URL": first.env["DATABASE_URL"]}).start()
    cards = enrol(first, 2)["pupils"]

    async def play(tls):
        players = [await pupil_at(url, card, tls=tls) for card in cards]
        for player in players:
            player.poll_seconds = 0.02
        await play_together(players)
        return [player.tally for player in players]

    with nginx.nginx(tmp_path, port, [first, second]) as proxy:
        one, other = drive(play(ssl.create_default_context(cafile=proxy.certificate)))
    assert one.errors == other.errors == []
    assert stored_answers(second) == sorted(one.acknowledged + other.acknowledged)
    assert proxy.ports_that_answered("POST /play/") == {first.port, second.port}


def half_a_request(server):
    """It would switch the language, were it not a few bytes short."""
    token = "a" * 32
    form = f"csrfmiddlewaretoken={token}&language=en"
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(
        f"POST /language/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: csrftoken={token}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {len(form) + 5}\r\n\r\n{form}".encode()
    )
    return connection


def test_tablets_that_drop_out_in_mid_request_do_not_stop_the_class(server):
    async def health():
        return (await Device(server.url).get("/healthz")).text

    with ExitStack() as tablets:
        for _tablet in range(20):
            tablets.enter_context(half_a_request(server))
        assert [drive(health()) for _time in range(5)] == ["ok\n"] * 5


def test_half_a_form_never_reaches_the_site():
    environ = {"CONTENT_LENGTH": "8", "wsgi.input": io.BytesIO(b"typed=1")}
    assert not worker._receive_body(environ)


def test_a_streamed_export_is_in_the_teachers_language(server):
    school = enrol(server, 1)

    async def heading(language):
        teacher = await teacher_at(server.url, school["teacher"])
        teacher.device.language = language
        export = f"/reports/class/{school['pupils'][0]['classroom']}/results/answers.csv"
        return (await teacher.device.get(export)).text.lstrip("\ufeff")

    assert drive(heading("en")).isascii()
    assert not drive(heading("uk")).isascii()
