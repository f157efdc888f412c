"""Daily caches of the log, so that a year's report costs little more than a week's."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from enum import StrEnum
from functools import cache
from typing import Any

from django.db import connection, transaction
from django.db.models import Model, Sum

from games.leagues import League
from lessons.answers.mastery import after
from lessons.answers.models import Answer, DailyMastery, DailyTotal
from lessons.classrooms.models import Assignment, Pupil
from lessons.common import rows
from lessons.curriculum.facts import facts_of
from lessons.curriculum.mastery import UNMET, Level, Mastery, Memory
from lessons.curriculum.skills import Skill
from lessons.curriculum.slips import Slip

COUNTS = ("calls", "answers", "right", "helped", "tens", "tens_right", *map(str, Slip))
_TOTAL_KEY = ("pupil_id", "league", "day", "assignment_number")
_MASTERY_KEY = ("pupil_id", "league", "day")

# An answer, and the league's mastery after it where the answer moved it.
Step = tuple[Answer, Mastery | None]


class FactState(StrEnum):
    """Where a pupil is with a fact, as one letter."""

    NOT_MET = "."
    # Missed, or answered only with a hint, and not yet put right.
    SHAKY = "s"
    # Right the only time that it was asked.
    STARTED = "1"
    KNOWN = "k"
    FLUENT = "f"


def add_to_totals(steps: Iterable[Step]) -> None:
    """Inside the transaction that logs the answers, and in the order of the log."""
    totals: defaultdict[tuple[int, str, date, int], Counter[str]] = defaultdict(Counter)
    evenings: dict[tuple[int, str, date], Mastery] = {}
    for answer, mastery in steps:
        if answer.attempt == 1:
            day = (answer.pupil_id, str(answer.league), answer.day)
            totals[*day, answer.assignment_id or 0].update(_counts_in(answer))
            if mastery and answer.is_counted:
                evenings[day] = mastery
    _write(
        _upsert(DailyTotal, _TOTAL_KEY, COUNTS, "{table}.{column} + excluded.{column}"),
        [(*key, *(counts[name] for name in COUNTS)) for key, counts in totals.items()],
    )
    _write(
        _upsert(DailyMastery, _MASTERY_KEY, ("facts",), "excluded.{column}"),
        [(*key, _written(mastery)) for key, mastery in evenings.items()],
    )


@transaction.atomic
def rebuild_totals(pupil: Pupil) -> None:
    DailyTotal.objects.filter(pupil=pupil).delete()
    DailyMastery.objects.filter(pupil=pupil).delete()
    add_to_totals(_replayed(Answer.objects.filter(pupil=pupil).order_by("pk").iterator()))


def progress_on(assignments: Sequence[Assignment]) -> Counter[tuple[int, int]]:
    """First attempts of any skill, by assignment's and pupil's id."""
    totals = DailyTotal.objects.filter(
        pupil__classroom__in={each.classroom_id for each in assignments},
        assignment_number__in=[each.pk for each in assignments],
    )
    sums = totals.values_list("assignment_number", "pupil_id").annotate(Sum("calls"))
    return Counter({(assignment, pupil): calls for assignment, pupil, calls in sums})


def _replayed(answers: Iterable[Answer]) -> Iterator[Step]:
    masteries: dict[str, Mastery] = {league: Mastery(league) for league in League}
    for answer in answers:
        masteries[answer.league] = after(masteries[answer.league], answer)
        yield answer, masteries[answer.league]


def _counts_in(answer: Answer) -> Iterator[str]:
    yield "calls"
    if answer.slip:
        yield answer.slip
    if answer.is_counted:
        yield from ("answers", "right") if answer.is_right else ("answers",)
        if answer.helped:
            yield "helped"
    elif answer.skill == Skill.MAKES_TEN:
        yield from ("tens", "tens_right") if answer.is_right else ("tens",)


def _written(mastery: Mastery) -> str:
    memories = [mastery.memories.get(fact, UNMET) for fact in facts_of(mastery.league)]
    columns = (
        "".join(map(_state, memories)),
        [memory.answers for memory in memories],
        [memory.slips for memory in memories],
    )
    return json.dumps(columns, separators=(",", ":"))


_STATES = {
    Level.NOT_MET: FactState.NOT_MET,
    Level.KNOWN: FactState.KNOWN,
    Level.FLUENT: FactState.FLUENT,
}


def _state(memory: Memory) -> FactState:
    return _STATES.get(memory.level) or (FactState.STARTED if memory.is_solid else FactState.SHAKY)


@cache
def _upsert(model: type[Model], key: tuple[str, ...], values: tuple[str, ...], new: str) -> str:
    """The ORM cannot insert or add in one statement. Both databases spell it alike."""
    quote = connection.ops.quote_name
    table, columns = quote(model._meta.db_table), [quote(name) for name in key + values]
    changes = (f"{each} = {new.format(table=table, column=each)}" for each in columns[len(key) :])
    return (
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))}) "  # noqa: S608 (names from our models)
        f"ON CONFLICT ({', '.join(columns[: len(key)])}) DO UPDATE SET {', '.join(changes)}"
    )


def _write(statement: str, written: list[tuple[Any, ...]]) -> None:
    for row in written:
        rows.execute(statement, row)
