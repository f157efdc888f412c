"""What each release stored opens whole. `store_version.py` adds a release."""

import csv
import gzip
import json
from pathlib import Path

import pytest

from benchmarks.driver.device import Device
from benchmarks.driver.people import Player, Tally
from divozviri_site import data_folder
from divozviri_site.backups import archive
from tests.support.schooling import (
    drive,
    exports_of,
    pupil_at,
    shell,
    solve,
    stage_of,
    stored_answers,
)

VERSIONS = sorted((Path(__file__).parent / "stored").iterdir())

# Facts known, facts fluent, the change in facts known, and the trend.
CONCLUSIONS = {"Знає прикладів", "Знає напам’ять", "Зміна кількості засвоєних", "Динаміка"}
# As if the upgrade had taken a moment, and not the years since the data was stored.
WAKE_THE_SESSIONS = """
from django.contrib.sessions.backends.db import SessionStore
Session.objects.update(expire_date="2999-01-01T00:00Z")
for row in Session.objects.all():
    session = SessionStore(row.pk)
    for seen in {"pupil_seen", "paper_seen"} & set(session.keys()):
        session[seen] = __import__("time").time()
    session.save()
"""
CACHES_AGAINST_THE_LOG = """
from django.core.management import call_command
def caches():
    tables = (model.objects.values() for model in (StoredMastery, DailyMastery, DailyTotal))
    rows = (row | {"id": 0, "version": 0} for table in tables for row in table)
    return sorted(__import__("json").dumps(row, default=str, sort_keys=True) for row in rows)
migrated = caches()
call_command("rebuild_mastery")
print(migrated == caches())
"""


def assert_same_counts(released, present):
    """Every released column is in its place, and only conclusions may have changed."""
    (header, *before), (longer, *after) = (
        csv.reader(e.splitlines(), delimiter=";") for e in (released, present)
    )
    assert longer[: len(header)] == header
    kept = [at for at, name in enumerate(header) if name not in CONCLUSIONS]
    assert len(kept) > 10
    assert [[row[at] for at in kept] for row in after] == [
        [row[at] for at in kept] for row in before
    ]


def opened(new_server, stored, kind):
    with (stored / "backup.zip").open("rb") as file:
        key = archive.manifest_of(file).secret_key
    server = new_server(sqlite=kind == "database")
    if kind == "backup":
        server.run("restore", stored / "backup.zip")
    else:
        server.data_dir.mkdir()
        packed = (stored / f"{data_folder.DATABASE}.gz").read_bytes()
        (server.data_dir / data_folder.DATABASE).write_bytes(gzip.decompress(packed))
        data_folder.write_secret_key(server.data_dir, key)
    return server.start()


async def go_on(url, school):
    """Answer the questions that were left open, and play the games to their ends."""
    tally = Tally()
    for left in school.get("devices", ()):
        player = Player(Device(url), tally, {"league": "sum"})
        player.device.cookies = left["cookies"]
        page = await player.device.get(left["path"])
        assert stage_of(page) == left["shows"]
        assert stage_of(await solve(player, page))[2] != left["shows"][2]
    for card in school["pupils"]:
        player = await pupil_at(url, card)
        if "seat" in card:
            await player.play(await player.device.get(card["seat"]))
        tally.acknowledged += player.tally.acknowledged
        assert (await Device(url).get(f"/family/{card['parent']}/")).status == 200
    return tally.acknowledged


@pytest.mark.parametrize(
    "kind", [pytest.param("database", marks=pytest.mark.one_database), "backup"]
)
@pytest.mark.parametrize("stored", VERSIONS, ids=lambda folder: folder.name)
def test_a_release_s_data_opens_whole_and_its_questions_go_on(new_server, stored, kind):
    school = json.loads((stored / "school.json").read_text("utf-8"))
    server = opened(new_server, stored, kind)
    exports = drive(exports_of(server.url, school))
    for released, present in zip(school.get("exports", ()), exports, strict=False):
        assert_same_counts(released, present)
    assert shell(server, WAKE_THE_SESSIONS + CACHES_AGAINST_THE_LOG).endswith("True\n")
    answers = [*map(tuple, school["answers"]), *drive(go_on(server.url, school))]
    assert stored_answers(server) == sorted(answers)
