"""The answers behind one cell of a heat map."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Concat, Substr

from lessons.answers.models import Answer, DailyTotal
from lessons.classrooms.models import Pupil
from lessons.curriculum.answering import MARKED_WRONG
from lessons.curriculum.bonds import Bond
from lessons.curriculum.items import Item
from lessons.curriculum.kinds.hidden_card import HiddenCard
from lessons.curriculum.kinds.house import House
from lessons.curriculum.tasks import SKILL_OF
from lessons.curriculum.two_digits import TwoDigitStep
from lessons.reports.figures import Share
from lessons.reports.periods import Period

LATEST_SHOWN = 30


class Typed(NamedTuple):
    # Empty for a step, where each question has its own answer.
    value: str
    is_right: bool
    slip: str
    times: int

    @property
    def is_from_paper(self) -> bool:
        return self.value == MARKED_WRONG


class ItemAnswers(NamedTuple):
    # The commonest first.
    typed: list[Typed]
    latest: list[Answer]

    @property
    def accuracy(self) -> Share:
        right = sum(each.times for each in self.typed if each.is_right)
        return Share(right, sum(each.times for each in self.typed))


def answers_to(item: Item, pupils: Sequence[Pupil], period: Period) -> ItemAnswers:
    of_its_operation = Q(
        pupil__in=pupils,
        league=item.league,
        skill=SKILL_OF[item.operation].name,
        day__range=period.days,
    )
    answers = Answer.objects.first_tries().filter(of_its_operation)
    if is_a_step := isinstance(item, TwoDigitStep):
        # No index finds a step's cards, so only the days on which it can have come are read.
        days = DailyTotal.objects.filter(of_its_operation).values_list("day", flat=True)
        answers = answers.filter(day__in=list(days.distinct()) or [period.last])
    # In "H3 T6 H2 T7" the ones are the 5th and the 11th characters.
    answers = answers.alias(ones=Concat(Substr("cards", 5, 1), Substr("cards", 11, 1)))
    # A teacher opens a cell for its slips, so those come before the right answers.
    order = "is_right", "-answered_at", "-pk"
    rows = (
        answers.filter(_asking(item))
        .order_by(*order)
        .values_list("pk", "typed_value", "is_right", "slip")
    )
    times = Counter(("" if is_a_step else typed, right, slip) for _pk, typed, right, slip in rows)
    latest = Answer.objects.filter(pk__in=[row[0] for row in rows[:LATEST_SHOWN]] or [0])
    return ItemAnswers(
        sorted((Typed(*row, n) for row, n in times.items()), key=lambda e: (-e.times, e.value)),
        list(latest.select_related("pupil").order_by(*order)),
    )


@cache
def _asking(item: Item) -> Q:
    """The log keeps a question's cards, and many different ones can ask the same item."""
    if isinstance(item, TwoDigitStep):
        return Q(ones__in={f"{one % 10}{other % 10}" for one, other in item.pairs()})
    if isinstance(item, Bond):
        sought = (each for n in range(len(item.ways)) for each in combinations(item.ways, n + 1))
        cards = [House.seeking(each).cards for each in sought]
    elif item.is_inverse:
        cards = [HiddenCard.of(item, hides_the_head).cards for hides_the_head in (False, True)]
    else:
        cards = [item.cards]
    return Q(cards__in=[" ".join(each) for each in cards])
