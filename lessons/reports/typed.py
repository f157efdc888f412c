"""What was typed for one fact: the answers behind a cell of a heat map."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count

from lessons.answers.models import Answer
from lessons.classrooms.models import Pupil
from lessons.curriculum.facts import Fact
from lessons.reports.periods import Period
from lessons.reports.shares import Share

LATEST_SHOWN = 30


class Typed(NamedTuple):
    value: str
    is_right: bool
    slip: str
    times: int


class FactAnswers(NamedTuple):
    # The commonest first.
    typed: list[Typed]
    latest: list[Answer]

    @property
    def accuracy(self) -> Share:
        right = sum(each.times for each in self.typed if each.is_right)
        return Share(right, sum(each.times for each in self.typed))


def answers_to(fact: Fact, pupils: Sequence[Pupil], period: Period) -> FactAnswers:
    answers = Answer.objects.counted().filter(
        pupil__in=pupils, league=fact.league, cards=str(fact.creature), day__range=period.days
    )
    counted = answers.values_list("typed_value", "is_right", "slip").annotate(times=Count("pk"))
    # A teacher opens a cell for its slips, so those come before the right answers.
    latest = answers.select_related("pupil").order_by("is_right", "-answered_at", "-pk")
    return FactAnswers(
        [Typed(*row) for row in counted.order_by("-times", "typed_value")],
        list(latest[:LATEST_SHOWN]),
    )
