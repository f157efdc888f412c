"""Time a school's page, with 40 classes and a year of answers, as a ratio to one class's overview.

    python -m benchmarks.school_page [--classes N] [--days N] [--rounds N]

Seven pupils play a year as in dashboards.py. Their whole log is then copied, a day at a time, to
every pupil of the school. Each class also has a check before and after in each league, on screen.
One more class is a small school's on the same server, whose page the large one must not slow.
With DATABASE_URL the database is PostgreSQL's, made beside the one named and dropped afterwards.
"""

import argparse
import re
import statistics
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.dashboards import SCHOOL_DAYS, TARGET, open_database, play, tear_down
from games.leagues import League

MODELS, CLASS_SIZE = 7, 28
# Room for the ids of one pupil's copy, and of one class's.
STRIDE = 1_000_000
CLASSES_CHECKED_TODAY = 4
SCHOOL = "/school/"


def run(statement: str) -> None:
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute(statement)


def open_school(classes: int) -> list[Any]:
    """The last class is another school's. The table ``copies`` pairs each pupil with a model."""
    from lessons.accounts.models import Role, Teacher
    from lessons.accounts.teachers import register
    from lessons.classrooms.models import Assignment, Pupil

    models, assignments = list(Pupil.objects.order_by("pk")), list(Assignment.objects.values())
    school = register("Made-up head", "head", "made up").school
    run("CREATE TABLE copies (model bigint, pupil bigint, classroom bigint)")
    opened = []
    for number in range(classes + 1):
        if number == classes:
            school = register("Made-up neighbour", "neighbour", "made up").school
        teacher = Teacher.objects.create(
            username=f"teacher-{number}", name="Made up", role=Role.TEACHER, school=school
        )
        grade = 1 + number % 4
        classroom = teacher.classrooms.create(
            name=f"{grade}-{number // 4}", grade=grade, tables_to_twelve=True
        )
        own = (
            {"id": classroom.pk * STRIDE + e["id"], "classroom_id": classroom.pk}
            for e in assignments
        )
        Assignment.objects.bulk_create(
            Assignment(**each | ids) for each, ids in zip(assignments, own, strict=True)
        )
        for place in range(CLASS_SIZE):
            pupil = classroom.pupils.create(given_name=f"Pupil {place}")
            model = models[place % MODELS]
            run(f"INSERT INTO copies VALUES ({model.pk}, {pupil.pk}, {classroom.pk})")  # noqa: S608
        opened.append(classroom)
    return opened


def copy_rows(model: Any, where: str = "TRUE", *, keeps_ids: bool = False) -> None:
    """The models' rows, for every pupil. Rows that others point at get ids that can be foreseen."""
    of_pupil, of_class = f"copies.pupil * {STRIDE} + ", f"copies.classroom * {STRIDE} + "
    changed = {
        "pupil_id": "copies.pupil",
        "classroom_id": "copies.classroom",
        "open_in_id": "NULL",
        "assignment_number": f"CASE WHEN assignment_number > 0 THEN {of_class}assignment_number"
        " ELSE 0 END",
        "assignment_id": f"{of_class}assignment_id",
        **{name: of_pupil + name for name in ("id", "round_id", "question_id")},
    }
    columns = [e.column for e in model._meta.concrete_fields if keeps_ids or not e.primary_key]
    table = model._meta.db_table
    names = ", ".join(f'"{each}"' for each in columns)
    values = ", ".join(changed.get(each, f'"{each}"') for each in columns)
    run(
        f"INSERT INTO {table} ({names}) SELECT {values} "  # noqa: S608
        f"FROM copies CROSS JOIN {table} WHERE pupil_id = copies.model AND {where}"
    )


def copy_days(days: list[date]) -> None:
    """In the order of time, so that a pupil's rows are as scattered as they really are."""
    from django.db import transaction

    from lessons.answers.models import Answer, DailyTotal

    with transaction.atomic():
        for day in days:
            for model in (Answer, DailyTotal):
                copy_rows(model, f"day = '{day}'")


def sit(check: Any, day: date, chance: float) -> None:
    from django.utils import timezone

    from lessons.checks.models import Copy

    rng, copies = Random(check.pk), list(check.copies.all())
    for copy in copies:
        copy.typed = [str(task.right) if rng.random() < chance else "" for task in copy.tasks]
        copy.finished_at = timezone.now()
    Copy.objects.bulk_update(copies, ["typed", "finished_at"])
    check.day, check.is_open = day, False
    check.save()


def give_checks(classroom: Any, days: list[date]) -> None:
    """A league to a term, with the last check in the last week."""
    from lessons.checks import setting
    from lessons.classrooms.pupils import pupils_of
    from lessons.curriculum.check_terms import Terms
    from lessons.curriculum.operations import OPERATIONS

    for term, league in enumerate(League):
        terms = Terms(league, 20, operation=OPERATIONS[league][0])
        before = setting.set_check(classroom, pupils_of(classroom), terms, is_open=True)
        sit(before, days[term * len(days) // 3], 0.6)
        sit(setting.repeat(before, is_open=True), days[(term + 1) * len(days) // 3 - 1], 0.8)


def build(classes: int, school_days: int) -> list[Any]:
    """All but today."""
    from django.db import connection, transaction

    from lessons.answers.models import Answer, DailyMastery, Question, Round, StoredMastery

    play(school_days, League.PRODUCT, MODELS)
    *days, _today = Answer.objects.dates("day", "day")
    if connection.vendor == "sqlite":
        for setting in ("synchronous", "journal_mode", "foreign_keys", "secure_delete"):
            run(f"PRAGMA {setting} = OFF")
        run("PRAGMA cache_size = -500000")
    with transaction.atomic():
        opened = open_school(classes)
        for classroom in opened:
            give_checks(classroom, days)
        for model in (Round, Question):
            copy_rows(model, keeps_ids=True)
        for model in (StoredMastery, DailyMastery):
            copy_rows(model)
    copy_days(days)
    if connection.vendor != "sqlite":
        run("VACUUM ANALYZE")
    connection.close()  # The pages get the site's own settings.
    return opened


def add_today(classes: list[Any]) -> None:
    from lessons.checks import setting

    today = classes[0].today()
    copy_days([today])
    for classroom in classes[:CLASSES_CHECKED_TODAY]:
        sit(setting.repeat(classroom.checks.last(), is_open=True), today, 0.9)


class Pages:
    def __init__(self, classroom: Any, rounds: int) -> None:
        from django.test import Client

        from lessons.accounts.models import Role

        self.rounds, self.overview = rounds, f"/reports/class/{classroom.pk}/results/"
        self.head, self.teacher = (Client(SERVER_NAME="localhost") for _role in range(2))
        teacher = classroom.teachers.get()
        self.head.force_login(teacher.school.teachers.get(role=Role.HEAD))
        self.teacher.force_login(teacher)
        # Only whole months are summed ahead, so a period that just misses two is the slowest kind.
        last = classroom.today().replace(day=1) - timedelta(2)
        ragged = f"from={(last - timedelta(210)).replace(day=2)}&to={last}"
        presets = {each: f"period={each}" for each in ("week", "month", "year", "all")}
        self.queries = {"as each opens": "", **presets, "ragged ends": ragged}

    def school(self, query: str) -> float:
        """Until the figures come: a page that says it is still adding up is asked for again."""
        began = time.perf_counter()
        while (response := self.head.get(f"{SCHOOL}?{query}")).status_code == 202:
            pass
        return _took(began, response)

    def one_class(self, query: str) -> float:
        return _took(time.perf_counter(), self.teacher.get(f"{self.overview}?{query}"))

    def compare(self, state: str) -> float:
        print(f"\n{state:34}{'class, ms':>10}{'school, ms':>12}{'ratio':>8}")
        ratios = []
        for name, query in self.queries.items():
            times = [(self.one_class(query), self.school(query)) for _round in range(self.rounds)]
            one, whole = (1000 * statistics.median(each) for each in zip(*times, strict=True))
            ratios.append(whole / one)
            print(f"{name:34}{one:10.0f}{whole:12.0f}{ratios[-1]:8.2f}", flush=True)
        return max(ratios)

    def check_figures(self) -> None:
        """A quick page with other figures than the teacher's would prove nothing."""
        for query in list(self.queries.values())[1:]:
            shares = self.teacher.get(f"{self.overview}?{query}").text.partition("<tfoot>")[2]
            row = self.head.get(f"{SCHOOL}?{query}").text.partition("</tbody>")[0].split("<tr")[2]
            own = _accuracies(shares.partition("</tfoot>")[0])
            if _accuracies(row) != own or (query == "period=all" and not own):
                raise SystemExit(f"The two pages disagree for {query}")


def _accuracies(html: str) -> list[tuple[str, str]]:
    return re.findall(r'class="percent">(\d+)%</b>\D+(\d+)', html)


def _took(began: float, response: Any) -> float:
    if response.status_code != 200:
        raise SystemExit(f"{response.request['PATH_INFO']} answered {response.status_code}")
    return time.perf_counter() - began


def measure(classes: list[Any], rounds: int) -> float:
    from django.utils import timezone

    from lessons.answers.models import Answer
    from lessons.schools import repeats, tallies

    # The models' answers of today come first in the log, and the bookmark waits for new ones.
    newest = Answer.objects.exclude(classroom__in=classes).latest("answered_at").answered_at
    time.sleep(max((newest + tallies.SETTLED_AFTER - timezone.now()).total_seconds(), 0))
    pages = Pages(classes[0], rounds)
    pages.one_class("")
    print(f"cold, with nothing added up, as just after an upgrade: {pages.school(''):.1f} s")
    began = time.perf_counter()
    tallies.catch_up()
    repeats.catch_up()
    print(f"the rest of what `tidy` adds up: {time.perf_counter() - began:.1f} s")
    warm = pages.compare("warm")
    neighbour = Pages(classes[-1], rounds)
    undisturbed = statistics.median(neighbour.school("") for _round in range(rounds))
    before = Answer.objects.count()
    add_today(classes)
    print(f"\n{Answer.objects.count() - before:,} new answers, and no `tidy` since")
    one = statistics.median(pages.one_class("") for _round in range(rounds))
    first = pages.school("")
    print(f"{'the first look':34}{1000 * one:10.0f}{1000 * first:12.0f}{first / one:8.2f}")
    later = pages.compare("later looks")
    pages.check_figures()
    beside = statistics.median(neighbour.school("") for _round in range(rounds))
    times = f"{1000 * undisturbed:.0f} ms, and {1000 * beside:.0f} ms after that day"
    print(f"\na neighbouring school of one class: {times}; ratio {beside / undisturbed:.2f}")
    return max(warm, first / one, later)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--classes", type=int, default=40)
    parser.add_argument("--days", type=int, default=SCHOOL_DAYS["year"])
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        open_database("school", Path(folder))
        from lessons.answers.models import Answer

        try:
            began = time.perf_counter()
            classes = build(options.classes, options.days)
            answers = Answer.objects.filter(classroom__in=classes[:-1]).count()
            print(f"{options.classes} classes, {answers:,} answers", end=", ")
            print(f"built in {time.perf_counter() - began:.0f} s", flush=True)
            worst = measure(classes, options.rounds)
        finally:
            tear_down()
    print(f"\nworst ratio {worst:.2f}; the target is at most {TARGET}, once added up")
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
