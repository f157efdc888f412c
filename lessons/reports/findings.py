"""The dashboard's plain sentences: the rule behind each, and whom it names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from games.leagues import League
from lessons.answers.models import DailyTotal
from lessons.classrooms.models import Assignment, Pupil
from lessons.curriculum.facts import Fact
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.path import NEXT_LEAGUE, lesson_for
from lessons.curriculum.slips import Slip
from lessons.reports.figures import ENOUGH_ANSWERS, Figures, place_of
from lessons.reports.periods import Period

LEAST_SHAKY = 3
STUBBORN_SLIPS = 3
LEAST_PUPILS_TO_RETEACH = 3
MOST_FACTS_TO_RETEACH = 6
# Four fifths of a league. Games alone reach it: fierce beasts hide only nine facts.
KNOWN_TO_MOVE_ON = 65
MET_ONCE_BEGUN = 10
DAYS_MISSED = 3
FACTS_NAMED = 3


class Need(NamedTuple):
    figures: Figures
    lesson: LeagueLesson
    facts: list[Fact]
    slip: Slip | None
    is_assigned: bool


class Reteaching(NamedTuple):
    league: League
    # With the number of pupils for whom each is shaky.
    facts: list[tuple[Fact, int]]


class Promotion(NamedTuple):
    figures: Figures
    to: League


class Absence(NamedTuple):
    pupil: Pupil
    last_played: date | None


def who_needs_help(figures: Iterable[Figures], assignments: Sequence[Assignment]) -> list[Need]:
    """The pupil with the largest share of shaky facts first."""
    needy = sorted(filter(_needs_help, figures), key=lambda each: -len(each.shaky) / each.practised)
    return [_need(each, assignments) for each in needy]


def _needs_help(figures: Figures) -> bool:
    if figures.accuracy.answers < ENOUGH_ANSWERS or len(figures.shaky) < LEAST_SHAKY:
        return False
    stubborn = [fact for fact in figures.shaky if _is_stubborn(figures, fact)]
    return 2 * len(figures.shaky) > figures.practised or len(stubborn) >= LEAST_SHAKY


def _is_stubborn(figures: Figures, fact: Fact) -> bool:
    slips, answers = figures.slips_by_fact[place_of(fact)], figures.answers_by_fact[place_of(fact)]
    return slips >= STUBBORN_SLIPS and 2 * slips > answers


def _need(figures: Figures, assignments: Sequence[Assignment]) -> Need:
    lesson, facts = weakest_lesson(figures)
    is_assigned = any(
        (each.pupil_id, each.lesson) == (figures.pupil.pk, lesson.slug) for each in assignments
    )
    return Need(figures, lesson, facts[:FACTS_NAMED], usual_slip(figures), is_assigned)


def weakest_lesson(figures: Figures) -> tuple[LeagueLesson, list[Fact]]:
    """The lesson whose shaky facts were missed most often, and those facts. One must be shaky."""
    by_lesson: dict[str, list[Fact]] = {}
    for fact in figures.shaky:
        by_lesson.setdefault(lesson_for(fact).slug, []).append(fact)
    facts = max(
        by_lesson.values(), key=lambda each: sum(figures.slips_by_fact[place_of(f)] for f in each)
    )
    return lesson_for(facts[0]), facts


def usual_slip(figures: Figures) -> Slip | None:
    """The pupil's commonest slip, unless it was made only once."""
    return next((slip for slip, times in figures.slips.most_common(1) if times > 1), None)


def what_to_reteach(figures: Sequence[Figures]) -> list[Reteaching]:
    found = (
        Reteaching(league, _shaky_for_many([each for each in figures if each.league == league]))
        for league in League
    )
    return [each for each in found if each.facts]


def _shaky_for_many(figures: Sequence[Figures]) -> list[tuple[Fact, int]]:
    least = min(LEAST_PUPILS_TO_RETEACH, len(figures))
    practised = [
        sum(map(bool, answers))
        for answers in zip(*(each.answers_by_fact for each in figures), strict=True)
    ]
    shaky = Counter(fact for each in figures for fact in each.shaky).most_common()
    return [
        (fact, pupils)
        for fact, pupils in shaky
        if pupils >= least and 2 * pupils >= practised[place_of(fact)]
    ][:MOST_FACTS_TO_RETEACH]


def who_is_ready(figures: Sequence[Figures], assigned: set[tuple[int, str]]) -> list[Promotion]:
    """``assigned`` holds a pupil's id and a league for each open assignment."""
    under_way = assigned | {
        (each.pupil.pk, each.league) for each in figures if each.after.met >= MET_ONCE_BEGUN
    }
    return [
        Promotion(each, NEXT_LEAGUE[each.league])
        for each in figures
        if each.league in NEXT_LEAGUE
        and each.after.known >= KNOWN_TO_MOVE_ON
        and (each.pupil.pk, NEXT_LEAGUE[each.league]) not in under_way
    ]


def who_has_not_played(pupils: Sequence[Pupil], period: Period) -> list[Absence]:
    """Only days on which somebody played count, so holidays and power cuts name nobody."""
    ids = [pupil.pk for pupil in pupils]
    days = DailyTotal.objects.filter(day__lte=period.last).order_by("-day").values_list("day")
    class_days = [day for (day,) in days.filter(pupil__in=ids).distinct()[:DAYS_MISSED]]
    latest = Subquery(days.filter(pupil=OuterRef("pk"))[:1])
    last_played = dict(Pupil.objects.filter(pk__in=ids).values_list("pk", latest))
    return [
        Absence(pupil, last_played.get(pupil.pk))
        for pupil in pupils
        if class_days and last_played.get(pupil.pk) not in class_days
    ]
