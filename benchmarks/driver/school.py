"""A real server with a made-up school on it, in a temporary folder."""

import asyncio
import json
import os
import tempfile
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from benchmarks.driver.device import Device
from benchmarks.driver.people import Player, Tally, Teacher, play_together
from tests.support.postgres import Postgres
from tests.support.servers import ROOT, Server

SETTINGS = {"DJANGO_SETTINGS_MODULE": "benchmarks.floor.settings"}
AT_A_TABLE = 2
DASHBOARDS = 10
# Pupils open their first tables within the time of so many answers.
ARRIVAL = 4

Job = Coroutine[Any, Any, Any]


class School:
    def __init__(self, server: Server, pupils: int, postgres: Postgres | None = None) -> None:
        self.server, self.postgres, self.tally = server, postgres, Tally()
        enrolled = json.loads(server.run("enrol", str(pupils)).stdout)
        self.login, self.cards = enrolled["teacher"], enrolled["pupils"]
        self.is_open = True
        self._teachers_cookies: dict[str, str] = {}

    async def players(self, pace: float = 0) -> list[Player]:
        players = [Player(Device(self.server.url), self.tally, card, pace) for card in self.cards]
        for player in players:
            await player.sign_in()
        return players

    async def teacher(self) -> Teacher:
        teacher = Teacher(Device(self.server.url), self.tally)
        if not self._teachers_cookies:
            await teacher.sign_in(*self.login)
            self._teachers_cookies = teacher.device.cookies
        teacher.device.cookies = dict(self._teachers_cookies)
        return teacher

    async def lesson(self, players: list[Player]) -> None:
        """A third of each class at live tables, and the rest against bots, until school closes."""
        groups = []
        for _classroom, members in groupby(players, lambda player: player.card["classroom"]):
            pupils = list(members)
            live = round(len(pupils) / 3 / AT_A_TABLE) * AT_A_TABLE
            groups += [pupils[at : at + AT_A_TABLE] for at in range(0, live, AT_A_TABLE)]
            groups += [[pupil] for pupil in pupils[live:]]
        async with asyncio.TaskGroup() as tasks:
            for group in groups:
                tasks.create_task(self._keep_playing(group))

    async def dashboards(self) -> list[Job]:
        classrooms = sorted({card["classroom"] for card in self.cards})[:DASHBOARDS]
        return [(await self.teacher()).watch(classroom) for classroom in classrooms]

    def stored(self) -> dict[str, Any]:
        return dict(json.loads(self.server.run("stored").stdout))

    def workers(self) -> list[int]:
        """The listener's children, or in the first release the server's own."""
        children = _children(self.server.process.pid)
        return [worker for child in children for worker in _children(child)] or children

    def worker_megabytes(self) -> float:
        """The most that any worker has had resident, by Linux's own count."""
        statuses = [Path(f"/proc/{pid}/status").read_text() for pid in self.workers()]
        return max(int(each.partition("VmHWM:")[2].split()[0]) for each in statuses) * 1024 / 1e6

    def worker_seconds(self) -> float:
        """The processor time that all the workers have used."""
        stats = [Path(f"/proc/{pid}/stat").read_text().split() for pid in self.workers()]
        return sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf("SC_CLK_TCK")

    async def _keep_playing(self, group: list[Player]) -> None:
        await asyncio.sleep(group[0].chance.random() * group[0].pace * ARRIVAL)
        while self.is_open:
            await (play_together(group) if group[1:] else group[0].play_a_bot("steady"))


def _children(pid: int) -> list[int]:
    return [*map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]


@contextmanager
def open_school(
    pupils: int, *, postgres: bool, workers: int = 1, checkout: Path = ROOT
) -> Iterator[School]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="divozviri-load-")))
        database = stack.enter_context(Postgres()) if postgres else None
        env = SETTINGS | {"PYTHONPATH": str(checkout)}
        env |= {"DATABASE_URL": database.url} if database else {}
        server = stack.enter_context(Server(folder / "data", f"--workers={workers}", env=env))
        try:
            yield School(server, pupils, database)
        finally:
            if "ERROR" in server.output:
                print(server.output[-3000:])
