"""Checks before and after: in each league, a class's latest check beside the like one before it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256

from django.db import DatabaseError, transaction
from django.db.models import Exists, OuterRef, TextField
from django.db.models.functions import Cast

from lessons.checks.models import Check, Copy
from lessons.checks.results import PupilRow, copies_of
from lessons.classrooms.models import Classroom
from lessons.curriculum.check_terms import Terms
from lessons.curriculum.differences import Score, change_of_class, total
from lessons.reports.periods import Period
from lessons.schools.models import Repeat

Pair = tuple[Check, Check]


def latest_in(periods: Mapping[int, Period]) -> dict[tuple[int, str], Repeat]:
    """By class's id and league. Only the later check has to lie in the class's period."""
    latest = {}
    for before, after in _pairs(list(periods)):
        period = periods[after.classroom_id]
        if period.first <= after.day <= period.last:
            latest[after.classroom_id, after.league] = before, after
    return dict(zip(latest, _compared(list(latest.values())), strict=True))


def catch_up() -> None:
    """Work every comparison out ahead of the page that will show it."""
    repeating = Classroom.objects.filter(is_family=False, checks__isnull=False).distinct()
    for classroom in repeating.values_list("pk", flat=True):
        _compared(_pairs([classroom]))


def forget(pupil_ids: list[int], **_signal: object) -> None:
    """A small class's total is little more than its pupils' own scores."""
    Repeat.objects.filter(after__classroom__pupils__in=pupil_ids).delete()


def _pairs(classes: Sequence[int]) -> list[Pair]:
    """Oldest first. A check that has no results yet is passed over."""
    results = Copy.objects.finished().of_those_present().filter(of_check=OuterRef("pk"))
    checks = Check.objects.filter(Exists(results), classroom__in=classes).defer("forms")
    last_like: dict[tuple[int, Terms], Check] = {}
    pairs = []
    for check in checks.order_by("pk"):
        kind = check.classroom_id, check.terms
        if kind in last_like:
            pairs.append((last_like[kind], check))
        last_like[kind] = check
    return pairs


def _compared(pairs: Sequence[Pair]) -> list[Repeat]:
    stamps = _stamps(pairs)
    kept = {e.after_id: e for e in Repeat.objects.filter(after__in=[e.pk for _, e in pairs])}
    repeats = []
    for (before, after), stamp in zip(pairs, stamps, strict=True):
        repeat = kept.get(after.pk)
        if not repeat or repeat.stamp != stamp:
            repeat = _worked_out(before, after, stamp)
        repeat.before, repeat.after = before, after
        repeats.append(repeat)
    _keep([each for each in repeats if not each.pk])
    return repeats


def _stamps(pairs: Sequence[Pair]) -> list[str]:
    """A result from the screen never changes, so only whose count and the paper's marks can."""
    copies = Copy.objects.filter(of_check__in=[check.pk for pair in pairs for check in pair])
    rows = copies.finished().of_those_present()
    results: dict[int, dict[int, str]] = defaultdict(dict)
    for check, pk, misses in rows.values_list("of_check", "pk", Cast("paper_misses", TextField())):
        results[check][pk] = misses
    states = ([sorted(results[check.pk].items()) for check in pair] for pair in pairs)
    return [sha256(repr(state).encode()).hexdigest() for state in states]


def _worked_out(before: Check, after: Check, stamp: str) -> Repeat:
    earlier = {copy.pupil: copy for copy in copies_of(before)}
    rows = (PupilRow(copy.pupil, earlier.get(copy.pupil), copy) for copy in copies_of(after))
    both = [scores for row in rows if (scores := row.scores)]
    was, now = (total([scores[side] for scores in both]) or Score(0, 0) for side in (0, 1))
    return Repeat(
        stamp=stamp,
        pupils=len(both),
        right_before=was.right,
        asked_before=was.asked,
        right_after=now.right,
        asked_after=now.asked,
        change=change_of_class(both),
    )


def _keep(repeats: Sequence[Repeat]) -> None:
    if not repeats:
        return
    # The page needs no cache: a check may be gone, another reader quicker, or the disk full.
    with suppress(DatabaseError), transaction.atomic():
        Repeat.objects.filter(after__in=[each.after for each in repeats]).delete()
        Repeat.objects.bulk_create(repeats)
