"""The zip from `make windows-zip`, under Wine, on a laptop that has a Wi-Fi and no internet."""

import io
import shutil
import socket
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

import pytest

from benchmarks.driver.people import GAMES
from divozviri_site import data_folder
from divozviri_site.backups import archive
from tests.support.laptops import TeacherAtLaptop
from tests.support.networks import LAPTOP_ADDRESS
from tests.support.pdfs import text_of
from tests.support.schooling import drive, pupil_at
from tests.support.servers import ROOT, is_listening, wait_until
from tests.support.wine import DIVOZVIRI, Windows
from tools.windows_zip.__main__ import ZIP

pytestmark = pytest.mark.wine

LOGIN = ("оксана", "сім разів по вісім")


@pytest.fixture
def windows(hosts, tmp_path):
    """Another program has the usual port, at the Wi-Fi's address alone."""
    with socket.create_server((LAPTOP_ADDRESS, 8000)):
        server = Windows(tmp_path / "wine", port=8001)
        try:
            yield server
        finally:
            server.kill_group()
            print(server.output)


def test_the_zip_sets_up_a_class_plays_prints_backs_up_and_restores(hosts, windows, tmp_path):
    _laptop, tablet = hosts
    teacher = TeacherAtLaptop(windows.start())
    set_up_a_class(teacher, wait_until(lambda: windows.opened_in_browser, "the browser opens"))
    card = first_login_card(teacher.download_backup(), tmp_path)

    def play(game):
        address = teacher.address_shown()
        assert address == f"http://{LAPTOP_ADDRESS}:8001"
        with tablet.here():
            return drive(answers_in_a_game(address, card, game))

    teacher.open_network()
    answers = sum(play(game) for game in GAMES)
    print_and_export(teacher, card, answers)

    backup = teacher.download_backup()
    more = play("horde")
    assert exported_answers(teacher, card) == answers + more
    teacher.restore(backup)
    teacher.sign_in(*LOGIN)
    assert exported_answers(teacher, card) == answers
    assert play("horde") > 0
    assert "Traceback" not in windows.output

    damage_the_header(windows)
    (windows.data / "backups/2099-01-01T000000Z_daily.zip").write_bytes(backup)
    windows.replies["type 1 and Enter"] = "1\r"
    windows.start()
    teacher.sign_in(*LOGIN)
    assert exported_answers(teacher, card) == answers

    damage_the_header(windows)
    (windows.drive / "копія.zip").write_bytes(backup)
    windows.run("restore", r"C:\копія.zip")
    # With no .bat, since at Ctrl+C Wine's cmd closes the window, where Windows' waits.
    windows.command = [*DIVOZVIRI, "serve", "--port=free"]
    windows.start()
    teacher.sign_in(*LOGIN)
    assert exported_answers(teacher, card) == answers
    assert len(list(windows.data.glob("backups/*_damaged.sqlite3"))) == 2

    windows.type("\N{END OF TEXT}")  # Ctrl+C
    wait_until(lambda: not list(windows.data.glob("listening-*")), "it has stopped in order")
    assert not is_listening(windows.port)


def set_up_a_class(teacher, link):
    username, password = LOGIN
    typed = {"username": username, "name": "Оксана", "password": password, "again": password}
    classes = teacher.submit(teacher.get(link), **typed)
    adding = teacher.submit(classes, name="2-А", grade="2")
    preview = teacher.submit(adding, names="Ґудзик Мар’яна\nКоваленко Іван")
    assert "2 pupils added" in teacher.submit(preview, save="").text
    teacher.submit(teacher.get(urljoin(adding.url, "../../settings/")), horde_opened="on")


def first_login_card(backup, folder):
    archive.unpack(io.BytesIO(backup), folder / "copy.sqlite3")
    with closing(sqlite3.connect(folder / "copy.sqlite3")) as database:
        pupil, pictures, classroom, code = database.execute(
            "SELECT pupil.id, pictures, classroom_id, code FROM classrooms_pupil AS pupil"
            " JOIN classrooms_classroom AS class ON class.id = classroom_id ORDER BY pupil.id"
        ).fetchone()
    card = {"id": pupil, "pictures": pictures.split(), "classroom": classroom, "code": code}
    return card | {"league": "sum"}


async def answers_in_a_game(address, card, game):
    player = await pupil_at(address, card)
    await player.play_a_bot("steady", game)
    player.device.disconnect()
    return len(set(player.tally.acknowledged))


def print_and_export(teacher, card, answers):
    reports = f"/reports/class/{card['classroom']}"
    for path in (f"/classes/{card['classroom']}/login-cards.pdf", f"{reports}/parents/reports.pdf"):
        assert "Мар’яна" in text_of(teacher.get(path).content)
    assert "Horde" in text_of(teacher.get("/rules/rules.pdf").content)
    assert exported_answers(teacher, card) == answers > 0
    with zipfile.ZipFile(
        io.BytesIO(teacher.get(f"{reports}/results/summary.xlsx").content)
    ) as xlsx:
        assert "Мар’яна".encode() in b"".join(map(xlsx.read, xlsx.namelist()))


def exported_answers(teacher, card):
    export = teacher.get(f"/reports/class/{card['classroom']}/results/answers.csv?period=all")
    return len(export.text.splitlines()) - 1


def damage_the_header(windows):
    windows.kill()
    database = windows.data / data_folder.DATABASE
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # The log may hold a sound header.
    with database.open("r+b") as file:
        file.write(b"noise" * 20)


def test_the_zip_has_the_licences_and_no_two_names_that_windows_would_take_for_one():
    with zipfile.ZipFile(ZIP) as bundle:
        names = bundle.namelist()
    assert len({name.lower() for name in names}) == len(names)
    licences = [name for name in names if Path(name).name.upper().startswith("LICENSE")]
    for part in ("licences/python/", "licences/openssl/", "licences/ucrt/", "/django-", "/fpdf2-"):
        assert [name for name in licences if part in name], part


def test_the_launcher_without_the_zip_looks_for_a_python_that_granian_runs_on(windows):
    shutil.copy(ROOT / "launchers/Divozviri-Windows.bat", windows.drive)
    (windows.drive / "launch.py").write_text("print('launched')")
    (windows.drive / "winget.bat").write_text("@echo winget %*\r\n")

    def says(setting):
        script = f"@set {setting}\r\n@Divozviri-Windows.bat\r\n"
        (windows.drive / "try.bat").write_text(script)
        options = {"input": "\n", "capture_output": True, "text": True, "errors": "replace"}
        command = ["wine", "cmd", "/c", "try.bat"]
        return subprocess.run(command, env=windows.env, cwd=windows.drive, **options).stdout

    assert "this one is 32-bit" in says("PROCESSOR_ARCHITECTURE=x86")
    assert "--source winget --architecture x64" in says("PROCESSOR_ARCHITECTURE=ARM64")
    (windows.folder / "python").rename(windows.drive / "python312")
    assert "launched" in says(r"PATH=C:\python312;%PATH%")
