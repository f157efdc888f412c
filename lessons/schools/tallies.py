"""What each pupil of a school did in a period, without reading a year of answers.

The tallies hold the log up to a bookmark, and a reader adds what has come since.
An answer costs nothing more for them, and they are a pupil's own, so they follow a move.
"""

import math
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import F, Max, OuterRef, QuerySet, Subquery

from games.leagues import League
from lessons.answers.models import Answer, AnswerQuerySet
from lessons.classrooms.models import Pupil
from lessons.common import bulk, clock, sql
from lessons.curriculum.items import items_of
from lessons.curriculum.kinds import stored_task
from lessons.curriculum.tasks import TYPING
from lessons.reports.periods import Period
from lessons.schools.models import Bookmark, Tally

ANSWERS_AT_ONCE = 10_000
# PostgreSQL can commit answers out of their order, so the bookmark stays behind the newest.
SETTLED_AFTER = timedelta(minutes=1)
DAY = timedelta(1)

Rolls = Mapping[Period, QuerySet[Pupil]]
Rows = QuerySet[Any, tuple[Any, ...]]


@dataclass(slots=True)
class Count:
    answers: int = 0
    right: int = 0
    # As in ``Tally``.
    facts: int = 0

    def add(self, answers: int, right: int, facts: int) -> None:
        self.answers += answers
        self.right += right
        self.facts |= facts


# By pupil's id, whether it is a month, its first day, and league.
Sums = Mapping[tuple[int, bool, date, str], Count]


class Reading(NamedTuple):
    """By class's id, for the pupils on its roll."""

    sizes: Mapping[int, int]
    # By pupil's id and league, wherever there was a first try in the period.
    counts: Mapping[int, Mapping[tuple[int, str], Count]]
    # Up to the period's end, however long before its beginning.
    last_days: Mapping[int, date]


def read(periods: Mapping[int, Period]) -> Reading:
    """Each class, by its id, has a period of its own: today differs between time zones."""
    sizes, last_days = dict.fromkeys(periods, 0), dict[int, date]()
    counts = {each: defaultdict[tuple[int, str], Count](Count) for each in periods}
    if not periods:
        return Reading(sizes, counts, last_days)
    rolls = _rolls_by_period(periods)
    read_up_to = _bookmark()
    # In one statement with the bookmark, which another process may be moving.
    stored = list(_together(_covering(rolls)))
    read_up_to = stored[0][-1] if stored else read_up_to
    classes = {}
    for pupil, classroom, day in _together(_last_days(rolls)):
        classes[pupil] = classroom
        sizes[classroom] += 1
        if day:
            last_days[classroom] = max(day, last_days.get(classroom, day))
    for pupil, league, answers, right, facts, _same in stored:
        if pupil in classes:
            counts[classes[pupil]][pupil, league].add(answers, right, int(facts, 16))
    # With "+ 0" the database goes by the bookmark, and not through each pupil's whole log.
    since = Answer.objects.filter(pk__gt=read_up_to).alias(whose=F("pupil") + 0)
    for (pupil, league, day), new in _counted(since.filter(whose__in=classes)).items():
        if day <= periods[classroom := classes[pupil]].last:
            last_days[classroom] = max(day, last_days.get(classroom, day))
            if day >= periods[classroom].first:
                counts[classroom][pupil, league].add(new.answers, new.right, new.facts)
    return Reading(sizes, counts, last_days)


def backlog() -> int:
    """At most so many answers are not in the tallies yet."""
    return max(_newest() - _bookmark(), 0)


def catch_up(patience: float = math.inf) -> bool:
    """Move the bookmark on, in short transactions. False if so many seconds were not enough."""
    deadline, newest = time.monotonic() + patience, _newest()
    while (first := _bookmark()) < (last := _end_of_batch(first, newest)):
        if time.monotonic() > deadline:
            return False
        _tally(first, last)
    return True


def rebuild() -> None:
    with transaction.atomic():
        Bookmark.objects.all().delete()
        Tally.objects.all().delete()
    catch_up()


@transaction.atomic
def recount(pupil: Pupil, **_signal: object) -> None:
    """Some of the pupil's answers have been corrected, or have left the log."""
    bookmark, _is_new = Bookmark.objects.select_for_update().get_or_create(pk=1)
    Bookmark.objects.update(recounts=bookmark.recounts + 1)
    pupil.tallies.all().delete()
    sums = _by_day_and_month(pupil=pupil.pk, pk__lte=bookmark.last_answer)
    Tally.objects.bulk_create(_rows_of(sums), sql.BATCH)


def _bookmark() -> int:
    return Bookmark.objects.values_list("last_answer", flat=True).first() or 0


def _newest() -> int:
    return Answer.objects.aggregate(last=Max("pk"))["last"] or 0


def _end_of_batch(after: int, newest: int) -> int:
    batch = Answer.objects.filter(pk__gt=after, pk__lte=min(after + ANSWERS_AT_ONCE, newest))
    unsettled = batch.filter(answered_at__range=clock.last(SETTLED_AFTER))
    first = unsettled.order_by("pk").values_list("pk", flat=True).first()
    return first - 1 if first else min(after + ANSWERS_AT_ONCE, newest)


def _tally(after: int, last: int) -> None:
    as_read = Bookmark.objects.get_or_create(pk=1)[0]
    sums = _by_day_and_month(pk__gt=after, pk__lte=last)
    key_fields, summed = ["pupil", "is_month", "day", "league"], ["answers", "right", "facts"]
    near = Tally.objects.filter(pupil__in={k[0] for k in sums}, day__in={k[2] for k in sums})
    for row in near.values_list(*key_fields, *summed):
        if row[:4] in sums:
            sums[row[:4]].add(row[4], row[5], int(row[6], 16))
    rows = _rows_of(sums)
    try:
        with transaction.atomic():
            began = time.monotonic()
            # Of two that have counted the same batch, only one finds the bookmark where it was.
            unmoved = Bookmark.objects.filter(last_answer=after, recounts=as_read.recounts)
            if unmoved.update(last_answer=last):
                Tally.objects.bulk_create(
                    rows,
                    sql.BATCH,
                    update_conflicts=True,
                    update_fields=summed,
                    unique_fields=key_fields,
                )
    except IntegrityError:
        if Pupil.objects.filter(pk__in=(ids := {key[0] for key in sums})).count() == len(ids):
            raise
        return  # A pupil has been erased meanwhile, so the batch is counted again.
    time.sleep((time.monotonic() - began) * bulk.REST_FOR_EACH_SECOND_LOCKED)


def _by_day_and_month(**ids: int) -> Sums:
    sums = defaultdict[tuple[int, bool, date, str], Count](Count)
    for (pupil, league, day), new in _counted(Answer.objects.filter(**ids)).items():
        for key in (pupil, False, day, league), (pupil, True, day.replace(day=1), league):
            sums[key].add(new.answers, new.right, new.facts)
    return sums


def _rows_of(sums: Sums) -> list[Tally]:
    return [
        Tally(
            pupil_id=pupil,
            is_month=is_month,
            day=day,
            league=league,
            answers=count.answers,
            right=count.right,
            facts=f"{count.facts:x}",
        )
        for (pupil, is_month, day, league), count in sums.items()
    ]


def _counted(answers: AnswerQuerySet) -> dict[tuple[int, str, date], Count]:
    """By pupil's id, league and day."""
    counts = defaultdict[tuple[int, str, date], Count](Count)
    tries = answers.first_tries().exclude(skill=TYPING.name)
    for pupil, league, day, kind, cards, is_right in tries.values_list(
        "pupil", "league", "day", "kind", "cards", "is_right"
    ):
        count = counts[pupil, league, day]
        if bit := _bit_of(kind, league, cards):
            count.add(1, is_right, bit)
    return counts


@lru_cache(maxsize=32768)
def _bit_of(kind: str, league: str, cards: str) -> int:
    """0 for a question that does not count toward accuracy."""
    item = stored_task(kind, league, cards).item
    return 1 << items_of(League(league)).index(item) if item else 0


def _rolls_by_period(periods: Mapping[int, Period]) -> Rolls:
    return {
        period: Pupil.objects.filter(
            classroom__in=[each for each in periods if periods[each] == period], is_archived=False
        )
        for period in set(periods.values())
    }


def _covering(rolls: Rolls) -> Iterator[Rows]:
    bookmark = Subquery(Bookmark.objects.values("last_answer"))
    for period, pupils in rolls.items():
        for is_month, days in _pieces(period):
            # With ``in``, SQLite takes the flag for a column of the index.
            rows = Tally.objects.filter(pupil__in=pupils, is_month__in=[is_month], day__range=days)
            yield rows.values_list("pupil", "league", "answers", "right", "facts", bookmark)


def _pieces(period: Period) -> Sequence[tuple[bool, tuple[date, date]]]:
    """The period's whole months, and the days on either side of them."""
    begin = ((period.first - DAY).replace(day=28) + 4 * DAY).replace(day=1)
    end = (period.last + DAY).replace(day=1)
    if begin >= end:
        return [(False, period.days)]
    months = begin, end - DAY
    return [(False, (period.first, begin - DAY)), (True, months), (False, (end, period.last))]


def _last_days(rolls: Rolls) -> Iterator[Rows]:
    days = Tally.objects.filter(pupil=OuterRef("pk"), is_month__in=[False]).order_by("-day")
    for period, pupils in rolls.items():
        latest = Subquery(days.filter(day__lte=period.last).values("day")[:1])
        yield pupils.values_list("pk", "classroom", latest)


def _together(queries: Iterator[Rows]) -> Rows:
    first, *others = queries
    return first.union(*others, all=True)
