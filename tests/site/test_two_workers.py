"""Live tables on a real server, whose two workers share nothing but PostgreSQL."""

import asyncio
import os
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.driver.device import Device
from benchmarks.driver.people import Player, Tally, play_together
from tests.support.schooling import drive, enrol, shell

ANSWERS = "for row in Answer.objects.values_list('pupil', 'question', 'attempt'): print(*row)"


class Restless(Device):
    """Each request has a new connection, to reach either worker, and each move is sent twice."""

    async def send(self, method, path, form=None, *, htmx=False):
        copies = [self.another_connection() for _copy in range(1 + (htmx and method == "POST"))]
        sent = [each.send(method, path, form, htmx=htmx) for each in copies]
        pages = [await each for each in asyncio.as_completed(sent)]
        for each in copies:
            each.disconnect()
        assert max(page.status for page in pages) < 400
        return pages[-1]


def ticks_under(pid):
    """The processor time of each process below this one, by Linux's own count."""
    ticks = Counter()
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        stat = Path(f"/proc/{child}/stat").read_text().split()
        ticks += ticks_under(child) + Counter({child: int(stat[13]) + int(stat[14])})
    return ticks


@pytest.mark.skipif("DATABASE_URL" not in os.environ, reason="needs PostgreSQL")
def test_two_workers_play_live_tables_out_and_store_each_answer_once(new_server):
    server = new_server("--workers=2", migrated=True).start()
    players = [Player(Restless(server.url), Tally(), card) for card in enrol(server, 5)["pupils"]]

    async def lesson():
        for player in players:
            player.poll_seconds = 0.05
            await player.sign_in()
        await asyncio.gather(play_together(players[:2]), play_together(players[2:]))

    before = ticks_under(server.process.pid)
    drive(lesson())
    (_busier, most), (_other, fewer) = (ticks_under(server.process.pid) - before).most_common(2)
    assert fewer > most / 4
    assert [(each.tally.games, each.tally.errors) for each in players] == [(1, [])] * 5
    told = [
        f"{player.card['id']} {question} {attempt}"
        for player in players
        for question, attempt, _typed in player.tally.acknowledged
    ]
    assert sorted(shell(server, ANSWERS).splitlines()) == sorted(told)
