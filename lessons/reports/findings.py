"""The dashboard's plain sentences: whom each names, and what would clear it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from games.leagues import League
from lessons.answers.models import ON_A_SHEET, Answer, DailyTotal
from lessons.classrooms.models import Pupil
from lessons.curriculum.evidence.stretches import LEAST_SHAKY
from lessons.curriculum.facts import Fact
from lessons.curriculum.items import Item
from lessons.curriculum.plan.day import Plan
from lessons.curriculum.plan.work import Work
from lessons.curriculum.slips import Slip
from lessons.reports.figures import Figures
from lessons.reports.periods import Period
from lessons.reports.remedies import Remedies, Remedy, weakest_lesson

LEAST_PUPILS_TO_RETEACH = 3
MOST_FACTS_TO_RETEACH = 6
DAYS_MISSED = 3
FACTS_NAMED = 3


class Need(NamedTuple):
    # Of the league, or of the one operation that the finding is about.
    figures: Figures
    facts: list[Item]
    remedy: Remedy

    @property
    def slip(self) -> Slip | None:
        return usual_slip(self.figures.kinds_of_slip)


class Reteaching(NamedTuple):
    league: League
    # With the number of pupils for whom each is shaky.
    facts: list[tuple[Item, int]]
    remedy: Remedy


class Promotion(NamedTuple):
    figures: Figures
    to: League
    known: int
    to_learn: int

    @property
    def pupils(self) -> list[Pupil]:
        return [self.figures.pupil]


class Absence(NamedTuple):
    pupil: Pupil
    last_played: date | None


def who_needs_help(figures: Iterable[Figures], remedies: Remedies) -> list[Need]:
    """The pupil with the largest share of shaky facts first."""
    needy = [each.in_trouble for each in figures if each.in_trouble]
    needy.sort(key=lambda each: -len(each.shaky) / each.tried)
    return [_need(each, missed_most(each), remedies) for each in needy]


def who_is_held_up(figures: Iterable[Figures], remedies: Remedies) -> list[Need]:
    """Pupils who do well on the whole but keep missing a few facts, and any stuck at a step."""
    needs = []
    for each in figures:
        if stubborn := _holding_up(each):
            need = _need(each, {item: each.slips[item] for item in stubborn}, remedies)
            needs.append(need._replace(facts=stubborn[:FACTS_NAMED]))
    return needs


def _holding_up(figures: Figures) -> list[Item]:
    """One step or house is as much as many facts, so it is named unless "needs help" names it."""
    stubborn = figures.stubborn
    wholes: list[Item] = [item for item in stubborn if not isinstance(item, Fact)]
    if not figures.in_trouble:
        return stubborn if len(stubborn) >= LEAST_SHAKY else wholes
    _lesson, named = weakest_lesson(missed_most(figures.in_trouble))
    return [item for item in wholes if item not in named]


def who_still_counts(figures: Iterable[Figures], remedies: Remedies) -> list[Need]:
    """A pupil who also needs help is named there, with a word on the counting."""
    counters = (each.counting for each in figures if each.counting and not each.needs_help)
    return [_need(each, dict.fromkeys(each.counted, 1), remedies) for each in counters]


def who_is_guessing(figures: Iterable[Figures]) -> list[Figures]:
    return sorted((each for each in figures if each.is_guessing), key=lambda each: -each.guesses)


def who_cannot_be_judged(figures: Sequence[Figures]) -> list[Pupil]:
    """Those who played, but gave too few real answers in any league."""
    judged = {each.pupil for each in figures if each.has_enough_answers}
    return list(dict.fromkeys(e.pupil for e in figures if e.has_played and e.pupil not in judged))


def missed_most(figures: Figures) -> dict[Item, int]:
    return {fact: figures.slips.get(fact, 0) for fact in figures.shaky}


def _need(figures: Figures, weights: dict[Item, int], remedies: Remedies) -> Need:
    lesson, facts = weakest_lesson(weights)
    return Need(figures, facts[:FACTS_NAMED], remedies.of(lesson, [figures.pupil]))


def usual_slip(slips: Counter[Slip]) -> Slip | None:
    """The pupil's commonest slip, unless it was made only once."""
    return next((slip for slip, times in slips.most_common(1) if times > 1), None)


def what_to_reteach(figures: Sequence[Figures], remedies: Remedies) -> list[Reteaching]:
    found = []
    for league in League:
        in_league = [each for each in figures if each.league == league]
        if facts := _shaky_for_many(in_league):
            lesson, taught = weakest_lesson(dict(facts))
            pupils = [each.pupil for each in in_league if not set(taught).isdisjoint(each.shaky)]
            found.append(Reteaching(league, facts, remedies.of(lesson, pupils)))
    return found


def _shaky_for_many(figures: Sequence[Figures]) -> list[tuple[Item, int]]:
    least = min(LEAST_PUPILS_TO_RETEACH, len(figures))
    practised = Counter(fact for each in figures for fact in each.answers)
    shaky = Counter(fact for each in figures for fact in each.shaky).most_common()
    many = [(fact, n) for fact, n in shaky if n >= least and 2 * n >= practised[fact]]
    return many[:MOST_FACTS_TO_RETEACH]


def who_is_ready(figures: Sequence[Figures], plans: Mapping[int, Plan]) -> list[Promotion]:
    """As things are today, whatever the period. One who is named as held up is not ready too."""
    found = []
    for each in (each for each in figures if not _holding_up(each)):
        if (plan := plans[each.pupil.pk]).league == each.league and (to := plan.ready_for):
            to_learn = plan.child.share_of(Work(each.league)).to_learn
            known = to_learn & plan.child.mastery(each.league).known
            found.append(Promotion(each, to, len(known), len(to_learn)))
    return found


def who_has_not_played(pupils: Sequence[Pupil], period: Period) -> list[Absence]:
    """Only days on which somebody played count, so holidays and power cuts name nobody.

    Neither does a day on which the teacher only marked worksheets.
    """
    ids = [pupil.pk for pupil in pupils]
    days = DailyTotal.objects.filter(day__lte=period.last).order_by("-day").values_list("day")
    with_answers = [day for (day,) in days.filter(pupil__in=ids).distinct()]
    on_screens = Answer.objects.filter(pupil__in=ids).exclude(source__in=ON_A_SHEET)
    class_days = (day for day in with_answers if on_screens.filter(day=day).exists())
    since = min(islice(class_days, DAYS_MISSED), default=date.min)
    latest = Subquery(days.filter(pupil=OuterRef("pk"))[:1])
    last_played = dict(Pupil.objects.filter(pk__in=ids).values_list("pk", latest))
    return [
        Absence(pupil, last)
        for pupil in pupils
        if with_answers and not ((last := last_played.get(pupil.pk)) and last >= since)
    ]
