"""Mastery in the database: reading it, moving it on by one answer, and rebuilding it."""

from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import date
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from django.db import transaction

from games.leagues import League
from lessons.answers.models import Answer, StoredMastery
from lessons.classrooms.models import Pupil
from lessons.common import rows
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.mastery import Ability, Evidence, Mastery, Memory

_ability_values = attrgetter(*(field.name for field in fields(Ability)))


def mastery_of(pupil: Pupil | None, league: str) -> Mastery:
    """A guest's is a newcomer's."""
    stored = rows.find(StoredMastery, pupil=pupil.pk, league=league) if pupil else []
    return next((unpack(row) for row in stored), Mastery(League(league)))


def masteries_of(pupils: Iterable[Pupil]) -> dict[tuple[int, League], Mastery]:
    """By pupil's id and league, for every league, in one query."""
    ids = [pupil.pk for pupil in pupils]
    found = {(pupil_id, league): Mastery(league) for pupil_id in ids for league in League}
    for row in StoredMastery.objects.filter(pupil_id__in=ids):
        found[row.pupil_id, League(row.league)] = unpack(row)
    return found


def after(mastery: Mastery, answer: Answer) -> Mastery:
    fact = answer.task.fact
    if fact is None or not answer.is_counted:
        return mastery
    # Pictures that the teacher keeps on are how this child works, and do not bar knowing a fact.
    helped = answer.helped and not answer.pictures_on
    return mastery.after(fact, Evidence(answer.is_right, answer.day, helped, answer.is_quick))


def update_mastery(answer: Answer) -> Mastery | None:
    """Inside the transaction that logs the answer. ``None`` if the answer does not count."""
    fact = answer.task.fact
    if fact is None or not answer.is_counted:
        return None
    pupil, league = answer.pupil_id, answer.league
    while not (locked := rows.find(StoredMastery, lock=True, pupil=pupil, league=league)):
        rows.insert(StoredMastery(pupil_id=pupil, league=league), if_new=True)
    [row] = locked
    mastery = after(unpack(row), answer)
    # One fact has changed, so the others keep their written form.
    state = pack(replace(mastery, memories={fact: mastery.memory(fact)}))
    state["facts"] = row.state.get("facts", {}) | state["facts"]
    rows.update(row, {"state": state})
    return mastery


@transaction.atomic
def rebuild_mastery(pupil: Pupil) -> None:
    StoredMastery.objects.filter(pupil=pupil).delete()
    masteries: dict[str, Mastery] = {}
    for answer in Answer.objects.counted().filter(pupil=pupil).order_by("pk").iterator():
        before = masteries.get(answer.league) or Mastery(League(answer.league))
        masteries[answer.league] = after(before, answer)
    StoredMastery.objects.bulk_create(
        StoredMastery(pupil=pupil, league=league, state=pack(mastery))
        for league, mastery in masteries.items()
    )


def pack(mastery: Mastery) -> dict[str, Any]:
    facts = {f"{fact.head}{fact.tail}": _written(each) for fact, each in mastery.memories.items()}
    return {"ability": list(_ability_values(mastery.ability)), "facts": facts}


def unpack(row: StoredMastery) -> Mastery:
    league = League(row.league)
    facts, written = _facts_by_numbers(league), row.state.get("facts", {})
    memories = {facts[numbers]: _read(memory) for numbers, memory in written.items()}
    return Mastery(league, Ability(*row.state.get("ability", ())), memories)


@cache
def _facts_by_numbers(league: League) -> dict[str, Fact]:
    return {f"{fact.head}{fact.tail}": fact for fact in facts_of(league)}


def _written(memory: Memory) -> str:
    days = memory.last_quick_day, memory.due, memory.last_right_day
    quick_day, due, right_day = (day.toordinal() if day else 0 for day in days)
    counts = f"{memory.answers} {memory.slips} {memory.streak} {memory.quick_days} {memory.reviews}"
    return f"{memory.edge!r} {counts} {quick_day} {due} {right_day}"


# An answer changes one of a league's 81 memories, so the other 80 have just been read.
@lru_cache(maxsize=8192)
def _read(written: str) -> Memory:
    edge, *numbers = written.split()
    answers, slips, streak, quick_days, reviews, *days = map(int, numbers)
    quick_day, *later = (date.fromordinal(day) if day else None for day in days)
    return Memory(float(edge), answers, slips, streak, quick_days, quick_day, reviews, *later)
