"""Kill the server under a school's load, then check that no answer and no game was lost.

python -m benchmarks.faults [--kills 50] [--pupils 500] [--postgres]

With --postgres the database is also crashed and restarted, once for every five kills.
"""

import argparse
import asyncio
import sys
import time
from collections import Counter
from random import Random

from benchmarks.driver.school import School, open_school
from benchmarks.whole_school import PACE, SCHOOL

KILLS_TO_A_CRASH = 5
ONE_PRACTISING_IN = 5


async def suffer(school: School, kills: int) -> None:
    # Fewer pupils answer faster, so that a short run still has requests in flight to cut.
    players = await school.players(PACE * len(school.cards) / SCHOOL)
    async with asyncio.TaskGroup() as group:
        watching = [group.create_task(job) for job in await school.dashboards()]
        lesson = group.create_task(school.lesson(players[len(players) // ONE_PRACTISING_IN :]))
        for player in players[: len(players) // ONE_PRACTISING_IN]:
            group.create_task(player.practise(until=lambda: not school.is_open))
        chance = Random(kills)
        for kill in range(kills):
            await _until_answers_flow(school, chance)
            await asyncio.to_thread(_kill_and_start, school)
            if school.postgres and kill % KILLS_TO_A_CRASH == 0:
                await _until_answers_flow(school, chance)
                await asyncio.to_thread(school.postgres.crash)
                await asyncio.to_thread(school.postgres.start)
        school.is_open = False
        for player in players:
            player.pace = 0
        await lesson
        for task in watching:
            task.cancel()


def faults_in(school: School) -> list[str]:
    stored = school.stored()
    told, kept = Counter(school.tally.acknowledged), Counter(map(tuple, stored["answers"]))
    miscounted = stored["first_tries"] - stored["first_tries_in_totals"]
    counts = {
        "acknowledged answers are missing": (told - kept).total(),
        "answers are stored too often": (kept - told).total(),
        "answers are miscounted in the totals": abs(miscounted),
        "games did not reach their end": stored["unfinished"],
    }
    return [f"{count} {fault}" for fault, count in counts.items() if count]


async def _until_answers_flow(school: School, chance: Random) -> None:
    enough = len(school.tally.acknowledged) + chance.randrange(10, 80)
    while len(school.tally.acknowledged) < enough:
        await asyncio.sleep(0.01)
    await asyncio.sleep(chance.random() / 10)


def _kill_and_start(school: School) -> None:
    """The workers with the server, so that none can finish the request that it is on."""
    school.tally.killed_at = time.monotonic()
    school.server.kill_group()
    school.server.restart()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--pupils", type=int, default=SCHOOL)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with open_school(options.pupils, postgres=options.postgres, workers=2) as school:
        asyncio.run(suffer(school, options.kills))
        faults, tally = faults_in(school), school.tally
    cut = sum(error.startswith("answer") and "Refused" not in error for error in tally.errors)
    print(
        f"{options.kills} kills, {len(tally.acknowledged)} answers acknowledged, {cut} cut off and"
        f" sent again, {tally.games} games played to the end"
    )
    print(*faults or ["Every acknowledged answer is stored exactly once."], sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
