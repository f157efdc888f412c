"""How the server bears a class and a school. docs/benchmarks.md has the results.

python -m benchmarks.load {rate,school,growth} [--postgres] [--seconds N] [--runs N]

`school` exits with 1 if it misses its aim.
"""

import argparse
import asyncio
import time
from collections.abc import Iterable, Sequence
from statistics import fmean, median

from benchmarks.driver.people import Player, Visitor
from benchmarks.driver.school import School, open_school
from benchmarks.driver.waits import ms, p95
from benchmarks.whole_school import SCHOOL, whole_school

CLASS = 30
MILLION = 1_000_000
LONG_GAMES, GAMES_TO_CHOOSE_FROM = 5, 20


def rate(options: argparse.Namespace) -> None:
    """One process and 30 pupils flat out: the floor and each bot in turn, several times over."""
    with open_school(CLASS * len(options.bots), postgres=options.postgres) as school:
        asyncio.run(_rate(school, options))


async def _rate(school: School, options: argparse.Namespace) -> None:
    players = await school.players()
    classes: dict[str, Sequence[Visitor]] = {
        "floor": [await school.teacher() for _each in range(CLASS)]
    }
    classes |= {bot: players[at * CLASS :][:CLASS] for at, bot in enumerate(options.bots)}
    runs: dict[str, list[list[float]]] = {name: [] for name in classes}
    for run in range(-1, options.runs):
        for name, pupils in classes.items():
            timings = await _flat_out(school, pupils, name, options.seconds)
            if run >= 0:  # The first round only warms up.
                runs[name].append(timings)
    for name, timings in runs.items():
        shares = [len(run) / len(floor) for run, floor in zip(timings, runs["floor"], strict=True)]
        print(
            f"{name:7}{median(map(len, timings)) / options.seconds:5.0f} a second,"
            f" {median(shares):.0%} of the floor ({min(shares):.0%} to {max(shares):.0%});"
            f" p50 {ms(median(map(median, timings)))}, p95 {ms(median(map(p95, timings)))},"
            f" p95/p50 {median(p95(run) / median(run) for run in timings):.2f}"
        )
    await _one_at_a_time(school, classes["floor"][0], players[:5], options.runs)
    print(f"errors: {len(school.tally.errors)}", *school.tally.errors[:3])
    print(f"worker in play: {school.worker_megabytes():.0f} MB")


async def _one_at_a_time(school: School, floor: Visitor, players: list[Player], runs: int) -> None:
    """With no queue, and so the cost of each kind of request by itself."""
    means = []
    for _run in range(runs):
        school.tally.start_afresh()
        for player in players:
            await player.play_a_bot("steady")
            for _request in range(30):
                await floor.post("floor", "/floor/", {"typed": "12"}, htmx=True)
        timings = school.tally.seconds
        means.append([fmean(timings[kind]) for kind in ("floor", "answer", "pick")])
    least, answer, pick = (median(column) for column in zip(*means, strict=True))
    print(
        f"one at a time: floor {ms(least)}, pick {ms(pick)}, answer {ms(answer)}; the answer"
        f" alone is {median(least / answer for least, answer, _pick in means):.0%} of the floor"
    )


async def _flat_out(
    school: School, players: Sequence[Visitor], name: str, seconds: float
) -> list[float]:
    """The timings of judged answers alone. Picks and new games take their share of the time."""

    end = time.monotonic() + seconds

    async def keep_on(player: Visitor) -> None:
        if isinstance(player, Player):
            await player.play_bots(name, until=lambda: time.monotonic() > end)
        while time.monotonic() < end:
            await player.post("answer", "/floor/", {"typed": "12"}, htmx=True)

    school.tally.start_afresh()
    playing = asyncio.gather(*map(keep_on, players))
    await asyncio.sleep(seconds)
    timings = list(school.tally.seconds["answer"])
    await playing
    return timings


def growth(options: argparse.Namespace) -> None:
    """One pupil at a time: late moves against early ones, and a full log against an empty one."""
    with (
        open_school(CLASS, postgres=options.postgres) as empty,
        open_school(CLASS, postgres=options.postgres) as full,
    ):
        stored = int(full.server.run("pile_up", str(MILLION)).stdout)
        before = empty.stored()["bytes"]
        asyncio.run(_full_against_empty(empty, full, stored, options.runs))
        asyncio.run(_late_against_early(empty))
        grown = (empty.stored()["bytes"] - before) / len(empty.tally.acknowledged)
        print(f"the database grows by {grown:.0f} bytes an answer, games and indexes included")


async def _full_against_empty(empty: School, full: School, stored: int, runs: int) -> None:
    pairs = list(zip(await empty.players(), await full.players(), strict=True))
    medians = []
    for run in range(-1, runs):
        for school in (empty, full):
            school.tally.start_afresh()
        for pair in pairs[run % 2 :: 2]:
            for player in pair:
                await player.play_a_bot("steady")
        if run >= 0:
            medians.append([median(school.tally.seconds["answer"]) for school in (empty, full)])
    none, many = (median(column) for column in zip(*medians, strict=True))
    ratio = median(many / none for none, many in medians)
    print(f"an answer: {ms(none)} from none stored, {ms(many)} with {stored:,}; {ratio:.2f} times")


async def _late_against_early(school: School) -> None:
    player, traces = (await school.players())[0], []
    for _game in range(GAMES_TO_CHOOSE_FROM):
        await player.play_a_bot("steady", "hold_the_line", players=3)
        traces.append(player.trace)
    longest = sorted(traces, key=lambda trace: trace[-1][0])[-LONG_GAMES:]
    first, last, ending = (
        _median_of(longest, part) for part in (slice(3), slice(-4, -1), slice(-1, None))
    )
    print(
        f"games of {longest[0][-1][0]} to {longest[-1][-1][0]} moves: the first three answers"
        f" {ms(first)}, the last three {ms(last)} ({last / first:.2f} times),"
        f" the very last {ms(ending)} ({ending / first:.2f} times)"
    )


def _median_of(traces: Iterable[list[tuple[int, float]]], part: slice) -> float:
    return median(seconds for trace in traces for _moves, seconds in trace[part])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    measures = parser.add_subparsers(required=True)
    for name, measure, seconds in (
        ("rate", rate, 5),
        ("school", whole_school, 30),
        ("growth", growth, 0),
    ):
        command = measures.add_parser(name, help=measure.__doc__)
        command.set_defaults(measure=measure)
        command.add_argument("--postgres", action="store_true")
        if seconds:
            command.add_argument("--seconds", type=float, default=seconds)
        if measure is whole_school:
            command.add_argument("--pupils", type=int, default=SCHOOL)
            command.add_argument("--workers", type=int, default=2)
            command.add_argument("--runs", type=int, default=2)
            command.add_argument("--alone", action="store_true", help="with no first release")
        else:
            command.add_argument("--runs", type=int, default=5)
        if measure is rate:
            command.add_argument("--bots", nargs="+", default=["steady", "sharp"])
    options = parser.parse_args()
    options.measure(options)


if __name__ == "__main__":
    main()
