"""Store this version's database and backup, which every later version must open.

python -m tests.site.store_version
"""

import asyncio
import gzip
import json
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from benchmarks.driver.screen import Screen
from divozviri_site import data_folder
from tests.support.schooling import enrol, pupil_at, stored_answers
from tests.support.servers import ROOT, Server

STORED = Path(__file__).parent / "stored"


async def leave_a_game_in_progress(url, card, game):
    player = await pupil_at(url, card)
    await player.play_a_bot("steady", game)
    while True:
        page = await player.open_table(game, 2, character="steady")
        page = await player.play(page, until=lambda: len(player.trace) >= 3)
        if not Screen(page.text, card["league"]).is_over:
            return page.path


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    target = STORED / version
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        school = enrol(server, 2)
        for card, game in zip(school["pupils"], ("hold_the_line", "horde"), strict=True):
            card["seat"] = asyncio.run(leave_a_game_in_progress(server.url, card, game))
        server.kill()
        school["answers"] = stored_answers(server)
        server.run("backup", target / "backup.zip")
        database = server.data_dir / data_folder.DATABASE
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (target / f"{data_folder.DATABASE}.gz").write_bytes(gzip.compress(database.read_bytes()))
    (target / "school.json").write_text(json.dumps(school) + "\n")
    print(f"Stored in {target}")


if __name__ == "__main__":
    main()
