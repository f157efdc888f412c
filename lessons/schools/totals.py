"""All that a head sees of a class's results. Nothing here knows a pupil's name."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from django.http import QueryDict

from games.leagues import League
from lessons.accounts.models import Teacher
from lessons.classrooms.colleagues import school_of
from lessons.classrooms.models import Classroom
from lessons.reports.figures import Share
from lessons.reports.periods import AFTER_ANY_CLOCK, Period, PeriodForm
from lessons.schools import repeats, tallies
from lessons.schools.classes import Listed, classes_of
from lessons.schools.models import Repeat

# The total of one pupil is that child's result, and of two is known to whoever knows the other's.
FEWEST_PUPILS = 3
# A head looks about once a month.
USUAL_PERIOD = "month"


class Accuracy(NamedTuple):
    share: Share
    # How many different facts its pupils were asked, on average. The Number league counts none.
    facts: int | None


class LeagueTotal(NamedTuple):
    league: League
    # Those with answers that count toward accuracy.
    pupils: int
    # None where there are too few pupils to show it.
    accuracy: Accuracy | None
    repeat: Repeat | None
    shows_scores: bool


class ClassTotal(NamedTuple):
    listed: Listed
    size: int
    practised: int
    last_day: date | None
    leagues: Sequence[LeagueTotal]

    @property
    def grade(self) -> int:
        return self.listed.classroom.grade

    @property
    def has_not_practised(self) -> bool:
        return self.size > 0 and not self.practised


def totals_for(head: Teacher, query: QueryDict) -> list[ClassTotal]:
    """By grade and name, for the period that the query means to each class's own teacher."""
    classes = classes_of(school_of(head))
    periods = _periods([each.classroom for each in classes], query)
    reading, latest = tallies.read(periods), repeats.latest_in(periods)
    totals = []
    for listed in classes:
        pk = listed.classroom.pk
        fewest = 1 if head in listed.teachers else FEWEST_PUPILS
        counts = reading.counts[pk]
        leagues = [_league(each, counts, latest.get((pk, each)), fewest) for each in League]
        practised = len({pupil for pupil, _league in counts})
        last_day = reading.last_days.get(pk)
        totals.append(ClassTotal(listed, reading.sizes[pk], practised, last_day, leagues))
    return totals


def _periods(classes: Collection[Classroom], query: QueryDict) -> dict[int, Period]:
    todays = {each.pk: each.today() for each in classes}
    # A period with no end takes in any answers that a wrong clock has dated after today.
    by_today = {
        today: PeriodForm(query, today, AFTER_ANY_CLOCK, USUAL_PERIOD).period
        for today in set(todays.values())
    }
    return {pk: by_today[today] for pk, today in todays.items()}


def _league(
    league: League,
    counts: Mapping[tuple[int, str], tallies.Count],
    repeat: Repeat | None,
    fewest: int,
) -> LeagueTotal:
    own = [count for (_pupil, its), count in counts.items() if its == league and count.answers]
    accuracy = None
    if len(own) >= fewest:
        share = Share(sum(each.right for each in own), sum(each.answers for each in own))
        facts = sum(each.facts.bit_count() for each in own)
        mean = (2 * facts + len(own)) // (2 * len(own))
        accuracy = Accuracy(share, None if league == League.NUMBER else mean)
    return LeagueTotal(league, len(own), accuracy, repeat, bool(repeat and repeat.pupils >= fewest))
