"""What the page, the PDF and the message all say."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Count
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lessons.answers.models import DailyTotal
from lessons.classrooms.models import Classroom, ParentLink, Pupil
from lessons.common.templatetags.teaching import say
from lessons.curriculum.facts import Fact, difficulty
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.path import NEXT_LEAGUE
from lessons.journey.maps import Maps
from lessons.reports.assignments import leagues_assigned
from lessons.reports.figures import Figures, figures_of
from lessons.reports.findings import KNOWN_TO_MOVE_ON, LEAST_SHAKY, weakest_lesson
from lessons.reports.parents.at_home import thing_to_do
from lessons.reports.periods import Period
from lessons.reports.wording import TOPICS, listed

EXAMPLES = 2


@dataclass(frozen=True)
class FamilyReport:
    pupil: Pupil
    period: Period
    leagues: Sequence[Figures]
    # The league practised most, and its next lesson.
    main: Figures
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
        return thing_to_do(self.main, self.lesson.facts if self.lesson else ())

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
            learned = sorted((f for each in grown for f in each.learned), key=difficulty)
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
        main, following = self.main, NEXT_LEAGUE.get(self.main.league)
        if following and main.after.known >= KNOWN_TO_MOVE_ON:
            return _("Next comes a new topic: %(topic)s.") % {"topic": TOPICS[following]}
        lesson = self.lesson
        if len(main.shaky) >= (LEAST_SHAKY if lesson else 1):
            lesson, facts = weakest_lesson(main)
            words = {"lesson": say(lesson.title), "facts": _examples(facts)}
            return _("Next is more practice with “%(lesson)s”, such as %(facts)s.") % words
        if lesson:
            return _("Next is the lesson “%(lesson)s”.") % {"lesson": say(lesson.title)}
        return _("Next is a little practice now and then, so that the facts stay.")


def family_reports(classroom: Classroom, pupils: Sequence[Pupil]) -> list[FamilyReport]:
    period = Period.named("month", classroom.today())
    figures, maps = figures_of(pupils, period), Maps(pupils)
    played = DailyTotal.objects.filter(pupil__in=pupils, day__range=period.days)
    days = dict(played.values_list("pupil").annotate(Count("day", distinct=True)))
    tokens = dict(ParentLink.objects.filter(pupil__in=pupils).values_list("pupil", "token"))
    assigned = leagues_assigned(list(classroom.assignments.filter(ended_at=None)), pupils)

    def claim(each: Figures) -> tuple[int, bool, int]:
        return each.counts["calls"], (each.pupil.pk, each.league) in assigned, each.after.met

    def report(pupil: Pupil) -> FamilyReport:
        leagues = [each for each in figures if each.pupil is pupil]
        main = max(leagues, key=claim)
        lesson = next(iter(maps.of(pupil, main.league).route.league_lessons_ahead), None)
        address = _address(tokens.get(pupil.pk))
        return FamilyReport(pupil, period, leagues, main, lesson, days.get(pupil.pk, 0), address)

    return [report(pupil) for pupil in pupils]


def _address(token: str | None) -> str:
    if token and settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{reverse('reports:parent', args=[token])}"
    return ""


def _examples(facts: Sequence[Fact]) -> str:
    """Not a fact and then the same one turned round."""
    return listed(
        [fact for at, fact in enumerate(facts) if fact.turned not in facts[:at]][:EXAMPLES]
    )
