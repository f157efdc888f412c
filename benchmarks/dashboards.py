"""Time each report page with a school year of answers, as a ratio to its time with one week's.

    python benchmarks/dashboards.py [--rounds N] [--keep DIR] [--exports]

Two processes hold a database each, and are asked for the same page in turn. The 30 pupils are the
demo's, and each school day they play a real game, practise, and take lessons on what no game asks.
With DATABASE_URL the databases are PostgreSQL's, made beside the one named and dropped afterwards.
"""

import argparse
import os
import secrets
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cache
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from games.leagues import League
from lessons.curriculum.path import lessons_of

PUPILS = 30
SCHOOL_DAYS = {"week": 5, "year": 175}
DAYS_IN_A_TERM = 60
LESSONS_A_WEEK = 2
LAST_LESSONS = {
    League.NUMBER: ("number-addition-crossing", "number-subtraction-crossing"),
    League.PRODUCT: ("product-dividing-by-2", "product-factor-pairs-to-12"),
}
TARGET = 3


def set_up(size: str, folder: Path) -> int:
    """In a worker: open or make the database, and say how many answers it holds."""
    open_database(size, folder)
    from django.db import connection

    from lessons.answers.models import Answer

    if not Answer.objects.exists():
        play(SCHOOL_DAYS[size], League.PRODUCT)
        if size == "week":
            play(SCHOOL_DAYS[size], League.NUMBER)
    if connection.vendor != "sqlite":
        connection.cursor().execute("VACUUM ANALYZE")
    return Answer.objects.count()


def open_database(size: str, folder: Path) -> None:
    (folder / size).mkdir(parents=True, exist_ok=True)
    os.environ["DIVOZVIRI_DATA_DIR"] = str(folder / size)
    os.environ["DJANGO_SETTINGS_MODULE"] = "divozviri_site.settings"
    os.environ["DIVOZVIRI_SECRET_KEY"] = secrets.token_hex()
    import django
    from django.db import connection

    django.setup()
    from django.conf import settings

    from divozviri_site import bundles

    settings.JOB_RUNNER = None  # An export is made in this process, where it can be measured.
    is_sqlite = connection.vendor == "sqlite"
    name = folder / size / "dashboards.sqlite3" if is_sqlite else f"dashboards_{size}"
    connection.settings_dict["TEST"]["NAME"] = str(name)
    connection.creation.create_test_db(verbosity=0, keepdb=True, serialize=False)
    bundles.collect_if_changed()


def tear_down() -> None:
    from django.db import connection

    if connection.vendor != "sqlite":
        connection.creation.destroy_test_db(verbosity=0)


def play(school_days: int, last_league: League, pupils: int = PUPILS) -> None:
    """A new assignment each week, and a new league each term, ending in ``last_league``."""
    from django.db import transaction

    from divozviri_site.demo.cast import CAST
    from divozviri_site.demo.history import History
    from lessons.accounts.models import Teacher
    from lessons.accounts.teachers import register
    from lessons.classrooms.models import Assignment, Classroom, ParentLink, Pupil

    classroom = Classroom.objects.create(name="Made up", tables_to_twelve=True)
    classroom.teachers.add(Teacher.objects.first() or register("Made up", "teacher", "made up"))
    days = list(islice(school_days_back_from(classroom.today()), school_days))
    weeks = []
    for first in reversed(range(0, school_days, 5)):
        week = days[first : first + 5][::-1]
        league = list(League)[list(League).index(last_league) - first // DAYS_IN_A_TERM]
        began, ended = (datetime.fromisoformat(f"{day}T06Z") for day in (week[0], week[-1]))
        given = Assignment(classroom=classroom, league=league, goal=100, created_at=began)
        given.ended_at = ended if first else None
        given.save()
        weeks.append((given, week, lessons_in(league, first // 5)))
    for number, learner in zip(range(pupils), cycle(each for each in CAST if not each.days_away)):
        pupil = Pupil.objects.create(classroom=classroom, given_name=f"Pupil {number}")
        ParentLink.objects.create(pupil=pupil, token=f"token-{pupil.pk}")
        history = History(pupil, learner, replays=1000)
        with transaction.atomic():
            for given, week, lessons in weeks:
                changes = {"creature": divmod(number, 9), "earlier": None, "practice_calls": 6}
                history.learner = replace(
                    learner, league=League(given.league), lessons=lessons, **changes
                )
                history.assignments = {given.league: given.pk}
                for day in week:
                    history.add_day(day)
            history.save()


def lessons_in(league: League, weeks_ago: int) -> tuple[str, ...]:
    """A term takes in turn every lesson on what no game asks. The last week has those timed."""
    slugs = [each.slug for each in lessons_of(league) if not each.is_of_the_deck]
    if not weeks_ago:
        return LAST_LESSONS[league]
    return tuple(
        slugs[(weeks_ago * LESSONS_A_WEEK + n) % len(slugs)] for n in range(LESSONS_A_WEEK)
    )


def school_days_back_from(today: date) -> Iterator[date]:
    days = (today - timedelta(ago) for ago in count())
    return (day for day in days if day.weekday() < 5 or day == today)


@cache
def teachers_client() -> Any:
    from django.test import Client

    from lessons.accounts.models import Teacher

    client = Client(SERVER_NAME="localhost")
    client.force_login(Teacher.objects.get())
    return client


def time_page(url: str) -> float:
    client, began = teachers_client(), time.perf_counter()
    response = client.get(url)
    took = time.perf_counter() - began
    if response.status_code != 200:
        raise SystemExit(f"{url} answered {response.status_code}")
    return took


def measure_export(url: str) -> tuple[float, int, int]:
    """Seconds and bytes; then, in a second and slower pass, the most memory that Python held."""
    client, began = teachers_client(), time.perf_counter()
    size = sum(map(len, client.get(url).streaming_content))
    took = time.perf_counter() - began
    tracemalloc.start()
    sum(map(len, client.get(url).streaming_content))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return took, size, peak


def pages(size: str) -> dict[str, str]:
    """Those with a period are timed for the last 7 days and for all time."""
    # The week's first class is in the Product league alone, so a second one has the steps.
    in_numbers = 2 if size == "week" else 1
    with_a_period = {
        "summary": "/reports/class/1/results/",
        "league": "/reports/class/1/results/product/",
        "cell": "/reports/class/1/results/product/78/",
        "inverse cell": "/reports/class/1/results/product/23-inverse/",
        "house": "/reports/class/1/results/product/bonds-4/",
        "step": f"/reports/class/{in_numbers}/results/number/two-digit-subtraction-crossing/",
        "assignments": "/reports/class/1/results/assignments/",
        "pupil": "/reports/pupil/1/",
        "pupil's cell": "/reports/pupil/1/product/78/",
    }
    return {
        **{
            f"{name}, {period}": f"{url}?period={period}"
            for name, url in with_a_period.items()
            for period in ("week", "all")
        },
        "live": "/reports/class/1/live/",
        "families": "/reports/class/1/parents/",
        "parent's page": "/family/token-1/",
    }


def compare(workers: dict[str, ProcessPoolExecutor], rounds: int) -> float:
    print(f"{'page':24}{'week, ms':>10}{'year, ms':>10}{'ratio':>8}")
    ratios = []
    for name in pages("week"):
        times = [
            [each.submit(time_page, pages(size)[name]).result() for size, each in workers.items()]
            for _ in range(1 + rounds)
        ]
        week, year = (1000 * statistics.median(each) for each in zip(*times[1:], strict=True))
        ratios.append(year / week)
        print(f"{name:24}{week:10.1f}{year:10.1f}{ratios[-1]:8.2f}")
    return max(ratios)


def compare_exports(workers: dict[str, ProcessPoolExecutor]) -> None:
    for extension in ("csv", "xlsx"):
        url = f"/reports/class/1/results/answers.{extension}?period=all"
        for size, worker in workers.items():
            took, length, peak = worker.submit(measure_export, url).result()
            print(f"{extension}, {size}: {took:.1f} s, {length / 1e6:.1f} MB", end=", ")
            print(f"peak memory {peak / 1e6:.1f} MB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--keep", type=Path, help="keep SQLite's databases here for another run")
    parser.add_argument("--exports", action="store_true", help="measure the exports too")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        workers = {size: stack.enter_context(ProcessPoolExecutor(1)) for size in SCHOOL_DAYS}
        for size, worker in workers.items():
            print(f"{size}: {worker.submit(set_up, size, folder).result():,} answers", flush=True)
            stack.callback(lambda worker=worker: worker.submit(tear_down).result())
        worst = compare(workers, options.rounds)
        if options.exports:
            compare_exports(workers)
    print(f"worst ratio {worst:.2f}; the target is at most {TARGET}")
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
