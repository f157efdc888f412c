"""What each pupil did in each league in a period. All reports are made from these figures."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from operator import sub
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery, Sum, TextChoices
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games.leagues import League
from lessons.answers.mastery import unpack
from lessons.answers.models import DailyMastery, DailyTotal, StoredMastery
from lessons.classrooms.models import Pupil
from lessons.curriculum.evenings import FACTS_IN_A_LEAGUE, Evening, FactState
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.kinds import SLIPS
from lessons.curriculum.slips import Slip
from lessons.curriculum.tasks import FACT, MAKES_TEN, Skill
from lessons.reports.periods import Period

ENOUGH_ANSWERS = 10
NOTHING_MET = Evening()
KNOWN = FactState.KNOWN + FactState.FLUENT
# One slip unsettles a known fact, so a smaller change in facts known is chance.
LEAST_CHANGE = 3
LEAST_SHARE_LOST = 0.15


@dataclass(frozen=True, slots=True)
class Share:
    """Right answers out of all. Every percentage on a page, on paper or in a file is one."""

    right: int = 0
    answers: int = 0

    def __add__(self, other: Share) -> Share:
        return Share(self.right + other.right, self.answers + other.answers)

    @property
    def percent(self) -> int | None:
        """Halves go up, as at school: 5 of 8 is 63. No answers is ``None``, never 0."""
        return (200 * self.right + self.answers) // (2 * self.answers) if self.answers else None

    @property
    def is_too_few(self) -> bool:
        return 0 < self.answers < ENOUGH_ANSWERS

    def __str__(self) -> str:
        return f"{self.percent}%" if self.answers else "—"


class Trend(TextChoices):
    RISING = "rising", _("rising")
    STEADY = "steady", _("steady")
    FALLING = "falling", _("falling")


class Total(NamedTuple):
    """First attempts of one skill with one kind of slip, or with none."""

    skill: str
    slip: str
    answers: int
    right: int
    helped: int


@dataclass(frozen=True)
class Figures:
    """One pupil in one league."""

    pupil: Pupil
    league: League
    totals: Sequence[Total]
    # On the eve of the period, and at its end. Both are blank in a league never played.
    before: Evening = NOTHING_MET
    after: Evening = NOTHING_MET

    @cached_property
    def accuracy(self) -> Share:
        return self.share_of(FACT)

    @property
    def makes_ten(self) -> Share:
        return self.share_of(MAKES_TEN)

    def share_of(self, skill: Skill) -> Share:
        return total(Share(e.right, e.answers) for e in self.totals if e.skill == skill.name)

    @property
    def helped(self) -> int:
        return sum(each.helped for each in self.totals if each.skill == FACT.name)

    @property
    def calls(self) -> int:
        """First attempts of any skill."""
        return sum(each.answers for each in self.totals)

    @property
    def has_played(self) -> bool:
        return self.calls > 0

    @property
    def slips(self) -> Counter[Slip]:
        times = Counter(dict.fromkeys(SLIPS.values(), 0))
        for each in self.totals:
            if each.slip:
                times[SLIPS[each.slip]] += each.answers
        return +times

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
        """Facts practised in the period and shaky at its end, the most often missed first."""
        places = [at for at, each in enumerate(self.after.states) if each == FactState.SHAKY]
        practised = [at for at in places if self.answers_by_fact[at]]
        practised.sort(key=self.slips_by_fact.__getitem__, reverse=True)
        return [facts_of(self.league)[at] for at in practised]

    @property
    def learned(self) -> list[Fact]:
        """Facts known at the end of the period and not before it."""
        changes = zip(facts_of(self.league), self.before.states, self.after.states, strict=True)
        return [fact for fact, before, after in changes if after in KNOWN and before not in KNOWN]

    @property
    def change(self) -> int:
        return self.after.known - self.before.known

    @property
    def trend(self) -> Trend | None:
        """The trend of facts known: accuracy drops whenever a pupil moves on to harder facts."""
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
    """The figures of each pupil in each league, in the order given, in two queries."""
    chosen = {"pupil__in": [pupil.pk for pupil in pupils], "league__in": leagues}
    totals = DailyTotal.objects.filter(**chosen, day__range=period.days)
    alike = totals.values_list("pupil", "league", "skill", "slip")
    sums = defaultdict(list)
    for pupil_id, league, *row in alike.annotate(Sum("answers"), Sum("right"), Sum("helped")):
        sums[pupil_id, league].append(Total(*row))
    eve = period.first - timedelta(1)
    stored = StoredMastery.objects.filter(**chosen)
    evenings = {
        (row.pupil_id, row.league): (_on(eve, row, row.before), _on(period.last, row, row.after))
        for row in stored.annotate(before=_kept_on(eve), after=_kept_on(period.last))
    }
    return [
        Figures(pupil, league, sums[pupil.pk, league], *evenings.get((pupil.pk, league), ()))
        for pupil in pupils
        for league in leagues
    ]


def total(shares: Iterable[Share]) -> Share:
    return sum(shares, Share())


def usual_slips(figures: Iterable[Figures]) -> list[tuple[Slip, int]]:
    return sum((each.slips for each in figures), Counter[Slip]()).most_common()


def _on(day: date, latest: StoredMastery, kept: Sequence[Any] | None) -> Evening:
    """The latest day of play has no row in ``DailyMastery`` until the next one begins."""
    is_latest = latest.day is not None and latest.day <= day
    return Evening.of(unpack(latest)) if is_latest else Evening(*kept or ())


def _kept_on(day: date) -> Subquery:
    rows = DailyMastery.objects.filter(pupil=OuterRef("pupil"), league=OuterRef("league"))
    return Subquery(rows.filter(day__lte=day).order_by("-day").values("facts")[:1])


def _growth(before: Sequence[int], after: Sequence[int]) -> list[int]:
    growth = list(map(sub, after, before))
    # A clock that was set back can leave the earlier day with the larger count.
    return growth if min(growth) >= 0 else [max(each, 0) for each in growth]
