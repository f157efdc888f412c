"""What each pupil did in each league in a period. All reports are made from these figures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from operator import sub
from typing import NamedTuple

from django.db.models import OuterRef, Subquery, Sum, TextChoices
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games.leagues import League
from lessons.answers.models import DailyMastery, DailyTotal, StoredMastery
from lessons.answers.totals import COUNTS, FactState
from lessons.classrooms.models import Pupil
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.slips import Slip
from lessons.reports.periods import Period
from lessons.reports.shares import ENOUGH_ANSWERS, Share

FACTS_IN_A_LEAGUE = len(facts_of(League.SUM))
KNOWN = FactState.KNOWN + FactState.FLUENT
# One slip unsettles a known fact, so a smaller change in facts known is chance.
LEAST_CHANGE = 3
LEAST_SHARE_LOST = 0.15


class Trend(TextChoices):
    RISING = "rising", _("rising")
    STEADY = "steady", _("steady")
    FALLING = "falling", _("falling")


class Evening(NamedTuple):
    """A pupil's 81 facts at the end of a day, as ``DailyMastery`` keeps them."""

    states: str = FactState.NOT_MET * FACTS_IN_A_LEAGUE
    answers: Sequence[int] = (0,) * FACTS_IN_A_LEAGUE
    slips: Sequence[int] = (0,) * FACTS_IN_A_LEAGUE

    @property
    def met(self) -> int:
        return FACTS_IN_A_LEAGUE - self.states.count(FactState.NOT_MET)

    @property
    def known(self) -> int:
        return self.states.count(FactState.KNOWN) + self.fluent

    @property
    def fluent(self) -> int:
        return self.states.count(FactState.FLUENT)


@dataclass(frozen=True)
class Figures:
    """One pupil in one league."""

    pupil: Pupil
    league: League
    counts: Counter[str]
    # On the eve of the period, and at its end.
    before: Evening
    after: Evening

    @cached_property
    def accuracy(self) -> Share:
        return Share(self.counts["right"], self.counts["answers"])

    @property
    def makes_ten(self) -> Share:
        return Share(self.counts["tens_right"], self.counts["tens"])

    @property
    def helped(self) -> int:
        return self.counts["helped"]

    @property
    def has_played(self) -> bool:
        return self.counts["calls"] > 0

    @property
    def slips(self) -> Counter[Slip]:
        return +Counter({slip: self.counts[slip] for slip in Slip})

    @cached_property
    def answers_by_fact(self) -> list[int]:
        return _growth(self.before.answers, self.after.answers)

    @cached_property
    def slips_by_fact(self) -> list[int]:
        return _growth(self.before.slips, self.after.slips)

    @property
    def practised(self) -> int:
        """How many different facts are behind the accuracy."""
        return FACTS_IN_A_LEAGUE - self.answers_by_fact.count(0)

    @cached_property
    def shaky(self) -> list[Fact]:
        """Practised in the period and shaky at its end, the most often missed first."""
        places = [at for at, each in enumerate(self.after.states) if each == FactState.SHAKY]
        practised = [at for at in places if self.answers_by_fact[at]]
        practised.sort(key=self.slips_by_fact.__getitem__, reverse=True)
        return [facts_of(self.league)[at] for at in practised]

    @property
    def learned(self) -> list[Fact]:
        """Known at the end of the period and not before it."""
        changes = zip(facts_of(self.league), self.before.states, self.after.states, strict=True)
        return [fact for fact, before, after in changes if after in KNOWN and before not in KNOWN]

    @property
    def change(self) -> int:
        return self.after.known - self.before.known

    @property
    def trend(self) -> Trend | None:
        """From facts known, since accuracy drops whenever a pupil moves on to harder ones."""
        if self.accuracy.answers < ENOUGH_ANSWERS:
            return None
        if self.change >= LEAST_CHANGE:
            return Trend.RISING
        has_lost = -self.change >= max(LEAST_CHANGE, LEAST_SHARE_LOST * self.before.known)
        return Trend.FALLING if has_lost else Trend.STEADY


def place_of(fact: Fact) -> int:
    """Where the fact stands in each list of 81."""
    return 9 * (fact.head - 1) + fact.tail - 1


def figures_of(
    pupils: Sequence[Pupil], period: Period, leagues: Sequence[League] = tuple(League)
) -> list[Figures]:
    """For each pupil each league, in the order given, in two queries."""
    chosen = {"pupil__in": [pupil.pk for pupil in pupils], "league__in": leagues}
    totals = DailyTotal.objects.filter(**chosen, day__range=period.days)
    sums = totals.values_list("pupil", "league").annotate(*map(Sum, COUNTS))
    counts = {row[:2]: dict(zip(COUNTS, row[2:], strict=True)) for row in sums}
    ends = StoredMastery.objects.filter(**chosen).values_list(
        "pupil", "league", _evening_of(period.first - timedelta(1)), _evening_of(period.last)
    )
    evenings = {row[:2]: [Evening(*each or ()) for each in row[2:]] for row in ends}
    return [
        Figures(
            pupil,
            league,
            Counter(counts.get((pupil.pk, league))),
            *evenings.get((pupil.pk, league), (Evening(), Evening())),
        )
        for pupil in pupils
        for league in leagues
    ]


def total(shares: Iterable[Share]) -> Share:
    return sum(shares, Share())


def usual_slips(figures: Iterable[Figures]) -> list[tuple[Slip, int]]:
    return sum((each.slips for each in figures), Counter[Slip]()).most_common()


def _evening_of(day: date) -> Subquery:
    rows = DailyMastery.objects.filter(pupil=OuterRef("pupil"), league=OuterRef("league"))
    return Subquery(rows.filter(day__lte=day).order_by("-day").values("facts")[:1])


def _growth(before: Sequence[int], after: Sequence[int]) -> list[int]:
    growth = list(map(sub, after, before))
    # A clock that was set back can leave the earlier day with the larger count.
    return growth if min(growth) >= 0 else [max(each, 0) for each in growth]
