"""Store a release's database and backup, which every later version must open.

python -m tests.site.store_version COMMIT NAME

The release's own code makes them, with games, a lesson and a referee's table in mid-question.
"""

import argparse
import asyncio
import gzip
import json
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.driver.releases import checkout_of
from benchmarks.driver.screen import Screen
from divozviri_site import data_folder
from lessons.curriculum.answering import written
from lessons.curriculum.deals import PUPIL, RULES
from tests.support.schooling import (
    enrol,
    exports_of,
    pupil_at,
    shell,
    solve,
    stage_of,
    stored_answers,
)
from tests.support.servers import Server

STORED = Path(__file__).parent / "stored"
LESSON = "number-rods-and-cubes"
ASSIGN_THE_LESSON = f"Assignment.objects.filter(pupil={{}}).update(lesson='{LESSON}')"
KEEP_TO_THREE = "Pupil.objects.filter(pk={}).update(highest_number=3)"
# An earlier day of play, so that the daily caches have a history.
MAKE_IT_YESTERDAY = """
from django.core.management import call_command
for answer in Answer.objects.all():
    answer.day -= __import__("datetime").timedelta(1)
    answer.answered_at -= __import__("datetime").timedelta(1)
    answer.save()
call_command("rebuild_mastery")
"""


async def a_first_day(url, cards):
    for card in cards:
        player = await pupil_at(url, card)
        await player.play_a_bot("steady", "horde")
        offer = {"kind": "placement", "league": card["league"]}
        page = await player.device.post("/home/begin/", offer)
        while 'name="question"' in page.text:
            page = await solve(player, page)


async def by_the_book(player, page, typed=lambda screen: None):
    """Answer until something else is wanted: rightly and at once, unless ``typed`` has a number."""
    while "question" in (screen := Screen(page.text, "sum")).fields:
        first = typed(screen) if screen.fields["attempt"] == "1" else None
        form = {"typed": written(screen.right) if first is None else first, "ms": 0}
        page = await player.device.post(page.path, screen.fields | form)
    return page


async def the_rules_lessons(player):
    for lesson in RULES:
        offer = {"kind": "lesson", "league": "sum", "lesson": lesson.slug}
        page = await by_the_book(player, await player.device.post("/home/begin/", offer))
        for cue in (cue for cue in lesson.cues if cue.seat == PUPIL):
            verb, *cards = cue.move.split()
            move = Screen(page.text, "sum").fields | {"do": verb, "card": cards}
            page = await by_the_book(player, await player.device.post(page.path, move))
        assert Screen(page.text, "sum").is_over


async def practise(player, **options):
    page = await player.device.post("/home/begin/", {"kind": "practice", "league": "sum"})
    await by_the_book(player, page, **options)


async def a_lesson_with_a_hint(player):
    """The first two pictures are the lesson's. The pupil asks for the third."""
    offer = {"kind": "lesson", "league": "sum", "lesson": "sum-within-5"}
    page = await player.device.post("/home/begin/", offer)
    for turn in (0, 1):
        page = await player.device.post(page.path, {"turn": turn})
    for _guided in range(2):
        screen = Screen(page.text, "sum")
        page = await player.device.post(page.path, screen.fields | {"typed": screen.right})
    hint = Screen(page.text, "sum").fields | {"hint": 1}
    await by_the_book(player, await player.device.post(page.path, hint))


async def a_first_day_of_three_more(url, cards):
    """One does only the rules lessons, one a lesson and quick practice, and one types 0."""
    careful, quick, guessing = [await pupil_at(url, card) for card in cards]
    await the_rules_lessons(careful)
    await a_lesson_with_a_hint(quick)
    await practise(quick)
    await practise(guessing, typed=lambda screen: 0)


async def a_second_day(url, card):
    for _sitting in range(2):
        await practise(await pupil_at(url, card))


async def at_a_table(player, game):
    """Stop at the player's own lay in Hold the Line, and at a rival's creature in Horde."""
    page = await player.open_table(game, 2, character="steady")
    while len(player.trace) < 3 or ('name="back"' in page.text) != (game == "hold_the_line"):
        screen = Screen(page.text, player.league)
        if screen.is_over:
            return await at_a_table(player, game)
        form = screen.choose(player.chance)
        player.trace += [form] * ("typed" in form)
        page = await player.device.post(page.path, form)
    return page if 'name="question"' in page.text else await at_a_table(player, game)


async def in_a_lesson(player):
    home = await player.device.get("/home/")
    assignment = re.search(r'name="assignment" value="(\d+)"', home.text)[1]
    offer = {"kind": "lesson", "league": "number", "lesson": LESSON, "assignment": assignment}
    page = await player.device.post("/home/begin/", offer)
    page = await player.device.post(page.path, {"turn": 0})
    for _question in range(3):
        page = await solve(player, page)
    return page


async def at_the_referee(player):
    await player.device.post("/referee/hand-over/", {})
    turn = re.search(r"/referee/turn/\w+/", (await player.device.get("/referee/")).text)[0]
    await solve(player, await player.device.post(turn, {"lay": 1, "head": "H2", "tail": "T4"}))
    return await player.device.post(turn, {"lay": 1, "head": "H3", "tail": "T7"})


async def leave_in_mid_question(url, cards):
    """Each after one slip. At the referee that is 21 for 3 × 7, which credits the fact."""
    players = [await pupil_at(url, card) for card in cards]
    pages = [
        await at_a_table(players[0], "hold_the_line"),
        await in_a_lesson(players[1]),
        await at_the_referee(players[2]),
        await at_a_table(players[3], "horde"),
    ]
    devices = []
    for player, page, typed in zip(players, pages, (999, 999, 21, 999), strict=True):
        fields = Screen(page.text, player.league).fields
        await player.device.post(page.path, fields | {"typed": typed})
        shown = stage_of(await player.device.get(page.path))
        devices.append({"path": page.path, "cookies": player.device.cookies, "shows": shown})
        if page.path.startswith("/play/"):
            player.card["seat"] = page.path
    return devices


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("name")
    options = parser.parse_args()
    target = STORED / options.name
    target.mkdir()
    with (
        checkout_of(options.commit) as release,
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), env={"PYTHONPATH": str(release)}) as server,
    ):
        school = enrol(server, 7)
        players, others = school["pupils"][:4], school["pupils"][4:]
        shell(server, KEEP_TO_THREE.format(others[1]["id"]))
        asyncio.run(a_first_day(server.url, players))
        asyncio.run(a_first_day_of_three_more(server.url, others))
        shell(server, MAKE_IT_YESTERDAY)
        asyncio.run(a_second_day(server.url, others[1]))
        shell(server, ASSIGN_THE_LESSON.format(school["pupils"][1]["id"]))
        school["devices"] = asyncio.run(leave_in_mid_question(server.url, players))
        school["exports"] = asyncio.run(exports_of(server.url, school))
        server.kill()
        school["answers"] = stored_answers(server)
        server.run("backup", target / "backup.zip")
        database = server.data_dir / data_folder.DATABASE
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (target / f"{data_folder.DATABASE}.gz").write_bytes(gzip.compress(database.read_bytes()))
    (target / "school.json").write_text(json.dumps(school, ensure_ascii=False) + "\n", "utf-8")
    print(f"Stored in {target}")


if __name__ == "__main__":
    main()
