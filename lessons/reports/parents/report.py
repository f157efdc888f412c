"""What the page, the PDF and the message all say."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Count
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.leagues import League
from lessons.answers.models import DailyTotal
from lessons.classrooms.models import Classroom, ParentLink, Pupil
from lessons.common.wording import TOPICS, listed, say
from lessons.curriculum.facts import Fact, difficulty
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.path import NEXT_LEAGUE
from lessons.journey.maps import Maps
from lessons.reports.assignments import leagues_assigned
from lessons.reports.figures import Figures, figures_of
from lessons.reports.findings import KNOWN_TO_MOVE_ON, LEAST_SHAKY, weakest_lesson
from lessons.reports.parents.at_home import thing_to_do
from lessons.reports.periods import Period

EXAMPLES = 2


@dataclass(frozen=True)
class FamilyReport:
    pupil: Pupil
    period: Period
    leagues: Sequence[Figures]
    # The league practised most.
    main: Figures
    # The league to go on with, which the teacher may have changed since, and its next lesson.
    ahead: Figures
    lesson: LeagueLesson | None
    days_played: int
    # Empty unless the site can be reached from home, and the teacher has made a link.
    address: str

    @property
    def sentences(self) -> list[str]:
        return [self._practised(), self._got_better(), self._next()]

    @property
    def message(self) -> str:
        return "\n".join(filter(None, [*self.sentences, self.address]))

    @property
    def at_home(self) -> str:
        coming = self.lesson.facts if self.lesson and self.ahead is self.main else ()
        return thing_to_do(self.main, coming)

    def _practised(self) -> str:
        words = {"name": self.pupil.given_name, "days": self.days_played}
        if not self.days_played:
            return _("%(name)s has not played in the last 30 days.") % words
        return ngettext(
            "%(name)s practised %(topics)s on %(days)d of the last 30 days.",
            "%(name)s practised %(topics)s on %(days)d of the last 30 days.",
            self.days_played,
        ) % {**words, "topics": listed(TOPICS[e.league] for e in self.leagues if e.has_played)}

    def _got_better(self) -> str:
        grown = [each for each in self.leagues if each.change > 0]
        if gained := sum(each.change for each in grown):
            # 9 + 7 is a poor example of progress, if the next sentence asks to practise 7 + 9.
            shaky = {fact for each in grown for fact in each.shaky}
            learned = [fact for each in grown for fact in each.learned]
            learned.sort(key=lambda fact: (fact.turned not in shaky, difficulty(fact)))
            return ngettext(
                "Your child now knows %(count)d more fact than before: %(facts)s.",
                "Your child now knows %(count)d more facts than before, such as %(facts)s.",
                gained,
            ) % {"count": gained, "facts": _examples(learned[::-1][:gained])}
        if known := sum(each.after.known for each in self.leagues):
            return ngettext(
                "Your child knows %(count)d fact, and new ones need more practice.",
                "Your child knows %(count)d facts, and new ones need more practice.",
                known,
            ) % {"count": known}
        return _("It is too early to tell what got better: a fact takes a few answers to settle.")

    def _next(self) -> str:
        if new := self._new_league():
            return _("Next comes a new topic: %(topic)s.") % {"topic": TOPICS[new]}
        lesson = self.lesson
        if len(self.ahead.shaky) >= (LEAST_SHAKY if lesson else 1):
            lesson, facts = weakest_lesson(self.ahead)
            words = {"lesson": say(lesson.title), "facts": _examples(facts)}
            return _("Next is more practice with “%(lesson)s”, such as %(facts)s.") % words
        if lesson:
            return _("Next is the lesson “%(lesson)s”.") % {"lesson": say(lesson.title)}
        return _("Next is a little practice now and then, so that the facts stay.")

    def _new_league(self) -> League | None:
        if self.ahead.after.known >= KNOWN_TO_MOVE_ON:
            return NEXT_LEAGUE.get(self.ahead.league)
        return None if self.ahead is self.main or self.ahead.after.met else self.ahead.league


def family_reports(classroom: Classroom, pupils: Sequence[Pupil]) -> list[FamilyReport]:
    period = Period.named("month", classroom.today())
    figures, maps = figures_of(pupils, period), Maps(pupils)
    played = DailyTotal.objects.filter(pupil__in=pupils, day__range=period.days)
    days = dict(played.values_list("pupil").annotate(Count("day", distinct=True)))
    tokens = dict(ParentLink.objects.filter(pupil__in=pupils).values_list("pupil", "token"))
    assigned = leagues_assigned(list(classroom.assignments.filter(ended_at=None)), pupils)

    def practice(each: Figures) -> tuple[int, bool, int]:
        return each.calls, (each.pupil.pk, each.league) in assigned, each.after.met

    def urgency(each: Figures) -> tuple[bool, bool, tuple[int, bool, int]]:
        is_assigned = (each.pupil.pk, each.league) in assigned
        return is_assigned, is_assigned and each.after.known < KNOWN_TO_MOVE_ON, practice(each)

    def report(pupil: Pupil) -> FamilyReport:
        leagues = [each for each in figures if each.pupil is pupil]
        ahead = max(leagues, key=urgency)
        return FamilyReport(
            pupil,
            period,
            leagues,
            main=max(leagues, key=practice),
            ahead=ahead,
            lesson=next(iter(maps.of(pupil, ahead.league).league_lessons_ahead), None),
            days_played=days.get(pupil.pk, 0),
            address=_address(tokens.get(pupil.pk)),
        )

    return [report(pupil) for pupil in pupils]


def _address(token: str | None) -> str:
    if token and settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{reverse('reports:parent', args=[token])}"
    return ""


def _examples(facts: Sequence[Fact]) -> str:
    """A few of the facts in words, but never a fact and then the same one turned round."""
    return listed(
        [fact for at, fact in enumerate(facts) if fact.turned not in facts[:at]][:EXAMPLES]
    )
