"""This checkout beside an earlier release: 30 pupils flat out on each in turn, several times over.

python -m benchmarks.release [--postgres] [--seconds N] [--runs N] [--commit HASH]
"""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks.driver.people import Player
from benchmarks.driver.releases import FIRST_RELEASE, checkout_of
from benchmarks.driver.school import School, open_school
from benchmarks.load import CLASS

Until = Callable[[], bool]
Load = Callable[[Player, Until], Awaitable[None]]

# Each load, and the requests of it that are counted. All the others take their share of the time.
LOADS: dict[str, tuple[Load, str]] = {
    "answers in practice": (Player.practise, "answer"),
    "answers at a table": (lambda player, until: player.play_bots("steady", until), "answer"),
    "polls of a live table": (Player.wait_for_a_friend, "poll"),
}


async def compare(then: School, now: School, options: argparse.Namespace) -> None:
    schools = [(school, await school.players()) for school in (then, now)]
    for at, (name, (load, counted)) in enumerate(LOADS.items()):
        rates: dict[School, list[float]] = {then: [], now: []}
        for run in range(1 + options.runs):
            for school, players in schools[:: -1 if run % 2 else 1]:
                pupils = players[at * CLASS :][:CLASS]
                rates[school].append(await _rate(school, pupils, load, counted, options.seconds))
        # The first run only warms up.
        before, after = rates[then][1:], rates[now][1:]
        ratios = [ours / theirs for theirs, ours in zip(before, after, strict=True)]
        print(
            f"{name:22} release {median(before):4.0f} a second, this checkout {median(after):4.0f}:"
            f" {median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
        )
    print(f"errors: {len(then.tally.errors)} and {len(now.tally.errors)}", *now.tally.errors[:3])


async def _rate(
    school: School, players: list[Player], load: Load, counted: str, seconds: float
) -> float:
    school.tally.start_afresh()
    end = time.monotonic() + seconds
    playing = asyncio.gather(*(load(each, lambda: time.monotonic() > end) for each in players))
    await asyncio.sleep(seconds)
    served = len(school.tally.seconds[counted])
    await playing
    return served / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--commit", default=FIRST_RELEASE)
    options = parser.parse_args()
    pupils = CLASS * len(LOADS)
    with (
        checkout_of(options.commit) as release,
        open_school(pupils, postgres=options.postgres, checkout=release) as then,
        open_school(pupils, postgres=options.postgres) as now,
    ):
        asyncio.run(compare(then, now, options))


if __name__ == "__main__":
    main()
