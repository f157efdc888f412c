"""The first release had no head, and told teachers that nobody else sees their pupils."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from divozviri_site import data_folder
from tests.support.schooling import drive, teacher_at

STORED = Path(__file__).parent / "stored" / "0.1.0-after-lessons"
# The class becomes a colleague's alone, who has the first teacher's password.
A_COLLEAGUE = """
INSERT INTO accounts_teacher (password, username, name, is_first)
SELECT password, 'colleague', 'Колега', 0 FROM accounts_teacher;
UPDATE classrooms_classroom_teachers SET teacher_id = last_insert_rowid();
UPDATE classrooms_pupil SET given_name = 'Таємниця', family_name = 'Таємниця';
"""
HEADS_PAGES = [
    *("/classes/", "/school/?period=all", "/school/totals.csv?period=all", "/school/teachers/"),
    *("/school/record/", "/school/class/1/hand-on/"),
]
TEACHERS_PAGES = ["/classes/1/pupils/", "/reports/class/1/results/?period=all"]


async def pages_of(url, login, paths):
    device = (await teacher_at(url, login)).device
    return [await device.send("GET", path) for path in paths]


@pytest.mark.one_database
def test_an_upgrade_makes_the_first_teacher_head_and_shows_them_no_new_name(new_server):
    first, password = json.loads((STORED / "school.json").read_text("utf-8"))["teacher"]
    server = new_server(sqlite=True)
    server.data_dir.mkdir()
    file = server.data_dir / data_folder.DATABASE
    file.write_bytes(gzip.decompress((STORED / f"{data_folder.DATABASE}.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as database:
        database.executescript(A_COLLEAGUE)
    server.start()
    heads = drive(pages_of(server.url, (first, password), HEADS_PAGES + TEACHERS_PAGES))
    assert [page.status for page in heads] == [200] * 6 + [404] * 2
    assert not any("Таємниця" in page.text for page in heads)
    assert "Учнів, які займалися: 7 із 7." in heads[1].text
    paths = ["/classes/", "/school/", *TEACHERS_PAGES]
    home, school, *own = drive(pages_of(server.url, ("colleague", password), paths))
    assert "Керівник бачить підсумки ваших класів" in home.text
    assert school.status == 404
    assert all("Таємниця" in page.text for page in own)
