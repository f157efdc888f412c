"""A class's answers while three exports of a year and an erasure of five years run, and without.

python -m benchmarks.heavy_work [--postgres] [--years N] [--seconds N]
"""

import argparse
import asyncio
import re
import sys
import time
from collections.abc import Awaitable
from dataclasses import dataclass
from statistics import median, quantiles
from urllib.request import Request, urlopen

from benchmarks.driver.people import Player, Teacher
from benchmarks.driver.school import ARRIVAL, School, open_school

CLASS, PACE = 30, 2
SCHOOL_DAYS = 175
# The classes' numbers. Nothing of the first is exported or erased.
PLAYING, EXPORTED, ERASED = 1, 2, 3
# They differ, or they would be made once.
EXPORTS = ("answers.xlsx?period=all", "answers.csv?period=all", "answers.xlsx?from=2000-01-01")
LEAST_BYTES_AN_ANSWER = 20
FEWEST_TIMINGS = 200
TARGET = 3


@dataclass(frozen=True)
class Work:
    name: str
    seconds: float
    # The class's answers from the moment at which all the work was asked for, until this ended.
    timings: list[float]


async def export(teacher: Teacher, file: str, answers: int) -> None:
    """As a script does, with a plain GET that waits for the file."""
    device = teacher.device
    cookies = "; ".join(f"{name}={value}" for name, value in device.cookies.items())
    url = f"{device.url}/reports/class/{EXPORTED}/results/{file}"

    def fetch() -> int:
        with urlopen(Request(url, headers={"Cookie": cookies})) as response:  # noqa: S310
            return len(response.read())

    if (size := await asyncio.to_thread(fetch)) < LEAST_BYTES_AN_ANSWER * answers:
        raise RuntimeError(f"{file} has only {size} bytes")


async def erase(teacher: Teacher) -> None:
    """As a teacher does, who then watches the page until it says that all is gone."""
    device, address = teacher.device, f"/classes/{ERASED}/settings/erase/"
    device.language = "en"
    [seen] = re.findall(r'name="seen" value="(\w+)"', (await device.get(address)).text)
    page = await device.post(address, {"seen": seen, "name": f"Class {ERASED - 1}"})
    while "Erased for good." not in page.text:
        await asyncio.sleep(int(page.headers["refresh"]))
        page = await device.get(page.path)


async def measure(school: School, answers: int, seconds: float) -> tuple[list[float], list[Work]]:
    """The answers' timings without heavy work, half before it and half after, and with it."""
    school.cards = [card for card in school.cards if card["classroom"] == PLAYING]
    players: list[Player] = await school.players(PACE)
    teacher, eraser = await school.teacher(), await school.teacher()
    lesson = asyncio.create_task(school.lesson(players))

    async def quietly() -> list[float]:
        school.tally.start_afresh()
        await asyncio.sleep(seconds / 2)
        return list(school.tally.seconds["answer"])

    async def timed(name: str, work: Awaitable[None]) -> Work:
        began = time.monotonic()
        await work
        return Work(name, time.monotonic() - began, list(school.tally.seconds["answer"]))

    await asyncio.sleep((ARRIVAL + 1) * PACE)
    before = await quietly()
    school.tally.start_afresh()
    works = await asyncio.gather(
        timed("the erasure", erase(eraser)),
        *(timed(file, export(teacher, file, answers)) for file in EXPORTS),
    )
    after = await quietly()
    if lesson.done():
        lesson.result()
    lesson.cancel()
    return before + after, works


def report(quiet: list[float], works: list[Work], errors: list[str]) -> bool:
    """Only answers given while that work was still unfinished count toward a row."""
    erasure, *exports = works
    last_export = max(exports, key=lambda work: work.seconds)
    both, either = sorted([erasure, last_export], key=lambda work: work.seconds)
    for work in works:
        print(f"{work.name} ended after {work.seconds:.0f} s")
    rows = {
        "without": quiet,
        "with both": both.timings,
        "with either": either.timings,
    }
    for name, timings in rows.items():
        print(
            f"{name:20}{len(timings):5} answers, p50 {1000 * median(timings):.1f} ms,"
            f" p95 {1000 * _p95(timings):.1f} ms, slowest {1000 * max(timings):.0f} ms"
        )
    ratio = max(_p95(both.timings), _p95(either.timings)) / _p95(quiet)
    print(f"errors and time-outs: {len(errors)}", *errors[:3])
    print(f"p95 is {ratio:.2f} times; the target is at most {TARGET}")
    if len(both.timings) < FEWEST_TIMINGS:
        print(f"too few answers overlapped the work: at least {FEWEST_TIMINGS} are needed")
        return False
    return ratio <= TARGET and not errors


def _p95(timings: list[float]) -> float:
    return quantiles(timings, n=20, method="inclusive")[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true", help="with two workers")
    parser.add_argument("--years", type=int, default=5, help="of the class that is erased")
    parser.add_argument("--seconds", type=float, default=40, help="of play without heavy work")
    options = parser.parse_args()
    workers = 2 if options.postgres else 1
    with open_school(3 * CLASS, postgres=options.postgres, workers=workers) as school:
        server = school.server
        server.run("tidy")  # The day's backup, which would else be made during the quiet time.
        server.stop()
        exported = int(server.run("add_days", str(EXPORTED), str(SCHOOL_DAYS)).stdout)
        erased = int(server.run("add_days", str(ERASED), str(options.years * SCHOOL_DAYS)).stdout)
        print(f"{exported:,} answers to export, and {erased:,} to erase", flush=True)
        server.start()
        quiet, works = asyncio.run(measure(school, exported, options.seconds))
        return int(not report(quiet, works, school.tally.errors))


if __name__ == "__main__":
    sys.exit(main())
