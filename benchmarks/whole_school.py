"""A whole school's lesson, on this checkout and on the first release: `benchmarks.load school`."""

import argparse
import asyncio
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks.driver.releases import FIRST_RELEASE, checkout_of
from benchmarks.driver.school import ARRIVAL, School, open_school
from benchmarks.driver.waits import ms, p95
from tests.support.servers import ROOT

SCHOOL, PACE = 500, 5
# Of the first release's p95 for an answer.
AIM = 0.5
SETTLING_SECONDS = (ARRIVAL + 1) * PACE
# A request that is still out this long after the measured time counts with its wait so far.
LAST_CALL_SECONDS = 20
PDFS = (
    "/reports/class/{}/parents/reports.pdf",
    "/reports/class/{}/results/worksheet.pdf",
    "/classes/{}/login-cards.pdf",
    "/deck/deck.pdf",
)


@dataclass
class Version:
    """One version of the site, and what all its runs have met."""

    name: str
    checkout: Path
    waits: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    worker_seconds: float = 0
    driver_seconds: float = 0
    megabytes: float = 0

    def report(self) -> None:
        workers, driver = self.worker_seconds / self.seconds, self.driver_seconds / self.seconds
        print(f"\n{self.name}: cores in use: workers {workers:.2f}, driver {driver:.2f}")
        for kind, waits in sorted(self.waits.items()):
            if waits[1:]:
                print(
                    f"{kind:11}{len(waits) / self.seconds:6.1f} a second, p50 {ms(median(waits))},"
                    f" p95 {ms(p95(waits))}, slowest {ms(max(waits))}"
                )
        print(f"sent again: {self.errors.total()}", dict(self.errors))
        print(f"largest worker in play: {self.megabytes:.0f} MB")


def whole_school(options: argparse.Namespace) -> None:
    """500 pupils who answer every 5 seconds, a third at live tables, and ten dashboards."""
    now = Version("this checkout", ROOT)
    if options.alone:
        _take_turns([now], options)
        return
    with checkout_of(FIRST_RELEASE) as release:
        then = Version("first release", release)
        _take_turns([then, now], options)
    ratio = p95(now.waits["answer"]) / p95(then.waits["answer"])
    print(f"\nan answer's p95 is {ratio:.2f} of the first release's; the aim is at most {AIM}")
    if ratio > AIM:
        sys.exit(1)


def _take_turns(versions: list[Version], options: argparse.Namespace) -> None:
    """There and back again, so that a machine that slows down or speeds up favours neither."""
    for run in range(options.runs):
        for version in versions[:: -1 if run % 2 else 1]:
            with open_school(
                options.pupils,
                postgres=options.postgres,
                workers=options.workers,
                checkout=version.checkout,
            ) as school:
                before = len(version.waits["answer"])
                asyncio.run(_lesson(school, version, options.seconds))
                _report_a_run(version.name, version.waits["answer"][before:], options.seconds)
                if options.alone:
                    asyncio.run(_make_pdfs(school))
    for version in versions:
        version.report()


def _report_a_run(name: str, answers: list[float], seconds: float) -> None:
    if not answers[1:]:
        sys.exit(f"{name}: no pupil got as far as an answer, so there is nothing to compare")
    print(f"{name}: {len(answers) / seconds:.0f} answers a second, p95 {ms(p95(answers))}")


async def _lesson(school: School, version: Version, seconds: float) -> None:
    dashboards, players = await school.dashboards(), await school.players(PACE)
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in (school.lesson(players), *dashboards)]
        await asyncio.sleep(SETTLING_SECONDS)
        await _measure(school, version, seconds)
        for task in tasks:
            task.cancel()


async def _measure(school: School, version: Version, seconds: float) -> None:
    """Every request that is first sent in these seconds. The load lasts until they are answered."""
    tally = school.tally
    tally.start_afresh()
    tally.errors.clear()
    waits, start = tally.seconds, time.monotonic()
    workers, driver = school.worker_seconds(), time.process_time()
    await asyncio.sleep(seconds)
    tally.start_afresh()
    end = time.monotonic()
    version.seconds += end - start
    version.worker_seconds += school.worker_seconds() - workers
    version.driver_seconds += time.process_time() - driver
    while still_out := [(kind, sent) for kind, sent in tally.waiting if start <= sent <= end]:
        if time.monotonic() > end + LAST_CALL_SECONDS:
            break
        await asyncio.sleep(0.1)
    for kind, sent in still_out:
        waits[kind].append(time.monotonic() - sent)
    for kind in waits:
        version.waits[kind] += waits[kind]
    version.errors.update(error.partition("(")[0] for error in tally.errors)
    version.megabytes = max(version.megabytes, school.worker_megabytes())


async def _make_pdfs(school: School) -> None:
    teacher = await school.teacher()
    for path in PDFS * 2:
        await teacher.get("pdf", path.format(school.cards[0]["classroom"]))
    print(f"largest worker after PDFs: {school.worker_megabytes():.0f} MB")
