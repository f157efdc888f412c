"""Mastery in the database: reading it, moving it on by one answer, and rebuilding it."""

from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import date
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from games.leagues import League
from lessons.answers.models import Answer, DailyMastery, Round, StoredMastery
from lessons.classrooms.models import Pupil
from lessons.common import sql
from lessons.curriculum.evenings import Evening
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.mastery import Ability, Evidence, Mastery, Memory

UPDATE_MASTERY = """
    UPDATE answers_storedmastery SET state = %(state)s, day = %(day)s, version = %(version)s
    WHERE id = %(id)s AND version = %(version)s - 1 RETURNING id
"""

_ability_values = attrgetter(*(field.name for field in fields(Ability)))


def mastery_in(round_: Round, league: str) -> Mastery:
    """The mastery of the round's player. A guest has a newcomer's."""
    return unpack(_stored_in(round_, league))


def masteries_of(pupils: Iterable[Pupil]) -> dict[tuple[int, League], Mastery]:
    """Masteries by pupil's id and league, for every league, in one query."""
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


def update_mastery(round_: Round, answer: Answer) -> None:
    """Move the stored mastery on by one answer, inside the transaction that logs it."""
    league = answer.league
    while not _moved_on(_stored_in(round_, league), answer):
        # The pupil's first answer in this league, or another device has written since the read.
        row, _is_new = StoredMastery.objects.get_or_create(pupil_id=answer.pupil_id, league=league)
        round_.masteries[league] = row


def rebuild_mastery(pupil: Pupil) -> None:
    pupil.masteries.all().delete()
    pupil.daily_masteries.all().delete()
    for league in League:
        mastery, day, evenings = Mastery(league), None, {}
        for answer in pupil.answers.counted().filter(league=league).order_by("pk").iterator():
            if day and day != answer.day:
                evenings[day] = Evening.of(mastery)
            mastery, day = after(mastery, answer), answer.day
        if day:
            pupil.masteries.create(league=league, state=pack(mastery), day=day)
        DailyMastery.objects.bulk_create(
            DailyMastery(pupil=pupil, league=league, day=day, facts=facts)
            for day, facts in evenings.items()
        )


def _stored_in(round_: Round, league: str) -> StoredMastery:
    if league not in round_.masteries:
        found = round_.pupil and round_.pupil.masteries.filter(league=league).first()
        round_.masteries[league] = found or StoredMastery(league=league)
    return round_.masteries[league]


def _moved_on(row: StoredMastery, answer: Answer) -> bool:
    """Store the mastery after the answer. False if the database no longer holds this row."""
    before, last_day = unpack(row), row.day
    mastery = after(before, answer)
    # One fact has changed, so the others keep their written form.
    changed = {fact: mastery.memory(fact) for fact in [answer.task.fact] if fact}
    state = pack(replace(mastery, memories=changed))
    state["facts"] = row.state.get("facts", {}) | state["facts"]
    row.state, row.day, row.version = state, answer.day, row.version + 1
    if not sql.run(UPDATE_MASTERY, vars(row)):
        return False
    if last_day not in (None, answer.day):
        DailyMastery.objects.update_or_create(
            pupil_id=row.pupil_id,
            league=row.league,
            day=last_day,
            defaults={"facts": Evening.of(before)},
        )
    return True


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
