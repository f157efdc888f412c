"""The load driver's pupils, for tests that need a real server with history on it."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from benchmarks.driver.device import Device
from benchmarks.driver.people import Player, Tally, Teacher

ENROL = (
    "from django.core.management import call_command;"
    "from benchmarks.floor.management.commands.enrol import Command;"
    "call_command(Command(), {})"
)


def drive(coroutine):
    """In a thread of its own, because Playwright leaves an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def shell(server, code):
    return server.run("shell", "-v0", "-c", code).stdout


def enrol(server, pupils):
    """The teacher's login and the pupils' cards."""
    return json.loads(shell(server, ENROL.format(pupils)))


def stored_answers(server):
    query = "print(__import__('json').dumps([*Answer.objects.values_list({})]))"
    rows = json.loads(shell(server, query.format("'question', 'attempt', 'typed_value'")))
    return sorted(map(tuple, rows))


async def pupil_at(url, card, **device):
    player = Player(Device(url, **device), Tally(), card)
    await player.sign_in()
    return player


async def teacher_at(url, login):
    teacher = Teacher(Device(url), Tally())
    await teacher.sign_in(*login)
    return teacher
