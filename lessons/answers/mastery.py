"""Mastery in the database: reading it, moving it on by one answer, and rebuilding it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.db import transaction

from games.leagues import League
from lessons.answers.models import OUT_OF_PLAY, Answer, DailyMastery, Round, Source, StoredMastery
from lessons.answers.packing import pack
from lessons.classrooms.models import Pupil
from lessons.common import sql
from lessons.curriculum.answering import DONT_KNOW, MARKED_WRONG
from lessons.curriculum.evidence.evenings import Evening
from lessons.curriculum.evidence.mastery import Mastery
from lessons.curriculum.evidence.observations import Observation

UPDATE_MASTERY = """
    UPDATE answers_storedmastery SET state = %(state)s, day = %(day)s, version = %(version)s
    WHERE id = %(id)s AND version = %(version)s - 1 RETURNING id
"""


def mastery_in(round_: Round, league: str) -> Mastery:
    """The mastery of the round's player. A guest has a newcomer's."""
    return _stored_in(round_, league).mastery


def kinds_met(round_: Round, league: str) -> list[str]:
    """The kinds of question that the round's player has tried in this league."""
    return _kinds_in(_stored_in(round_, league).state)


def masteries_of(pupils: Iterable[Pupil]) -> dict[tuple[int, League], Mastery]:
    """Masteries by pupil's id and league, for every league, in one query."""
    ids = [pupil.pk for pupil in pupils]
    found = {(pupil_id, league): Mastery(league) for pupil_id in ids for league in League}
    for row in StoredMastery.objects.filter(pupil_id__in=ids):
        found[row.pupil_id, League(row.league)] = row.mastery
    return found


def observed(answer: Answer) -> Observation:
    """A first try as the evidence reads it, under the pupil's settings of today."""
    task, pupil, typed = answer.task, answer.pupil, answer.typed_value
    return Observation(
        task,
        None if typed in (DONT_KNOW, MARKED_WRONG) else task.answered_with.read(typed),
        answer.day,
        answer.screen,
        milliseconds=None if pupil.timing_off else answer.milliseconds,
        is_foreseen=answer.source in (Source.OWN_MOVE, Source.VISIT),
        extra_seconds=pupil.extra_seconds,
        is_wild=answer.is_wild,
        question=None if answer.source in OUT_OF_PLAY else answer.question_id,
        grew_to=answer.grew_to,
        can_be_copied=answer.source == Source.SHEET_AGAIN,
    )


def after(mastery: Mastery, answer: Answer) -> Mastery:
    return mastery.after(observed(answer)) if answer.is_first_try else mastery


def growth_by(answer: Answer, mastery: Mastery) -> int:
    """The stage to which the answer that left this mastery grew its creature, or 0."""
    memory = mastery.memory(answer.task.item)
    return memory.growth if memory.grew_by == answer.question_id else 0


def update_mastery(round_: Round, answer: Answer) -> None:
    """Move the stored mastery on by one answer, inside the transaction that logs it."""
    league = answer.league
    while not _moved_on(_stored_in(round_, league), answer):
        # The pupil's first answer in this league, or another device has written since the read.
        row, _is_new = StoredMastery.objects.get_or_create(pupil_id=answer.pupil_id, league=league)
        round_.masteries[league] = row


def rebuild_mastery(pupil: Pupil, **_signal: object) -> None:
    kept = pupil.daily_masteries.all()
    unnoted: list[Answer] = []
    with transaction.atomic(kept.db):
        pupil.masteries.all().delete()
        kept.delete()
        for league in League:
            mastery, day, evenings = Mastery(league), None, {}
            kinds: list[str] = []
            answers = pupil.answers.first_tries().filter(league=league).order_by("pk")
            for answer in answers.iterator():
                if day and day != answer.day:
                    evenings[day] = Evening.of(mastery)
                mastery, day = after(mastery, answer), answer.day
                kinds = _kinds_after(kinds, answer)
                if answer.grew_to is None and (growth := growth_by(answer, mastery)):
                    answer.grew_to = growth
                    unnoted.append(answer)
            if day:
                state = pack(mastery) | {"kinds": kinds}
                pupil.masteries.create(league=league, state=state, day=day)
            kept.bulk_create(
                DailyMastery(pupil=pupil, league=league, day=day, facts=facts)
                for day, facts in evenings.items()
            )
        # The child will now see that growth, so the next reading must find it too.
        pupil.answers.bulk_update(unnoted, ["grew_to"], sql.BATCH)


def _stored_in(round_: Round, league: str) -> StoredMastery:
    if league not in round_.masteries:
        found = round_.pupil and round_.pupil.masteries.filter(league=league).first()
        round_.masteries[league] = found or StoredMastery(league=league)
    return round_.masteries[league]


def _kinds_in(state: dict[str, Any]) -> list[str]:
    return list(state.get("kinds", ()))


def _kinds_after(kinds: list[str], answer: Answer) -> list[str]:
    is_seen = answer.source not in OUT_OF_PLAY and not answer.is_credit
    return sorted({*kinds, answer.kind}) if is_seen else kinds


def _moved_on(row: StoredMastery, answer: Answer) -> bool:
    """Store the mastery after the answer. False if the database no longer holds this row."""
    before, last_day = row.mastery, row.day
    row.mastery = mastery = after(before, answer)
    # The facts that have not changed keep their written form.
    changed = {
        f: each for f, each in mastery.memories.items() if each is not before.memories.get(f)
    }
    state = pack(replace(mastery, memories=changed))
    state["facts"] = row.state.get("facts", {}) | state["facts"]
    state["kinds"] = _kinds_after(_kinds_in(row.state), answer)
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
