"""The answers that count toward an assignment.

An answer is logged under one assignment. It counts for that one, and for each other that is on at
the time and covers the same work: "Sum, 20 by tomorrow" and plain "Sum" share their answers.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum, Value

from lessons.answers.models import Answer, DailyTotal
from lessons.classrooms.models import Assignment, Pupil
from lessons.curriculum.tasks import TYPING


class Tally(NamedTuple):
    """First tries of any skill. Guesses are not attempts."""

    attempts: int = 0
    right: int = 0

    def plus(self, attempts: int, right: int) -> "Tally":
        return Tally(self.attempts + attempts, self.right + right)


def tallies_of(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil]
) -> dict[tuple[int, int], dict[date, Tally]]:
    """By assignment's and pupil's id, and then by day."""
    if not assignments:
        return {}
    shared = _sharing(assignments)
    takers = defaultdict(list)
    for each in assignments:
        takers[each.pk].append((each.pk, date.min, date.max))
        for other in shared[each.pk]:
            takers[other].append((each.pk, *_days_on(each)))
    totals = DailyTotal.objects.filter(pupil__in=pupils, assignment_number__in=takers)
    daily = totals.values_list("assignment_number", "pupil", "day").annotate(
        attempts=Sum(F("answers") - F("wild") - F("credits")), got=Sum("right")
    )
    tallies = defaultdict[tuple[int, int], dict[date, Tally]](lambda: defaultdict(Tally))
    for number, pupil, day, attempts, right in daily:
        for taker, first, last in takers[number]:
            if first <= day <= last:
                tallies[taker, pupil][day] = tallies[taker, pupil][day].plus(attempts, right)
    for pupil, day, taker, attempts, right in _out_of_hours(assignments, pupils, shared):
        tallies[taker, pupil][day] = tallies[taker, pupil][day].plus(-attempts, -right)
    return tallies


def _sharing(assignments: Sequence[Assignment]) -> dict[int, list[int]]:
    """By id: the other assignments whose answers count for this one."""
    others = Assignment.objects.filter(classroom__in={each.classroom_id for each in assignments})
    others = others.exclude(ended_at__lt=min(each.created_at for each in assignments))
    works = [(other, other.work) for other in others]

    def covered_by(each: Assignment) -> list[int]:
        work = each.work
        theirs = (pair for pair in works if len({each.pupil_id, pair[0].pupil_id} - {None}) < 2)
        return [other.pk for other, its in theirs if other != each and work.covers(its)]

    return {each.pk: covered_by(each) for each in assignments}


def _days_on(assignment: Assignment) -> tuple[date, date]:
    day_of, ended_at = assignment.classroom.day_of, assignment.ended_at
    return day_of(assignment.since), day_of(ended_at) if ended_at else date.max


def _out_of_hours(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil], shared: dict[int, list[int]]
) -> list[tuple[int, date, int, int, int]]:
    """The totals are of whole days. The log tells what came before the start or after the end."""
    answers = Answer.objects.first_tries().filter(pupil__in=pupils).exclude(skill=TYPING.name)
    parts = []
    for each in (each for each in assignments if shared[each.pk]):
        first, last = _days_on(each)
        outside = Q(day=first, answered_at__lt=each.since)
        if each.ended_at:
            outside |= Q(day=last, answered_at__gt=each.ended_at)
        theirs = answers.filter(outside, assignment__in=shared[each.pk], day__range=(first, last))
        parts.append(
            theirs.values_list("pupil", "day").annotate(
                taker=Value(each.pk),
                attempts=Count("pk", Q(is_wild=False, is_credit=False)),
                got=Count("pk", Q(is_right=True)),
            )
        )
    return list(parts[0].union(*parts[1:], all=True)) if parts else []
