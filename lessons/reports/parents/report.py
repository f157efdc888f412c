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
from lessons.checks.models import Copy
from lessons.checks.parents import finished_checks, sentences_on
from lessons.classrooms.models import Classroom, ParentLink, Pupil
from lessons.common.wording import TOPICS, listed, say
from lessons.curriculum.evidence.stretches import LEAST_SHAKY
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.path import NEXT_LEAGUE
from lessons.journey.maps import Maps
from lessons.reports.assignments import leagues_assigned
from lessons.reports.figures import Figures, figures_of
from lessons.reports.findings import KNOWN_TO_MOVE_ON, missed_most
from lessons.reports.parents.at_home import thing_to_do
from lessons.reports.parents.progress import examples, progress_in_words
from lessons.reports.periods import Period
from lessons.reports.remedies import weakest_lesson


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
    # Finished checks, oldest first.
    checks: Sequence[Copy]
    # Empty unless the site can be reached from home, and the teacher has made a link.
    address: str

    @property
    def sentences(self) -> list[str]:
        checks = " ".join(sentences_on(self.checks))
        told = self._practised(), progress_in_words(self.leagues), checks, self._next()
        return list(filter(None, told))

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

    def _next(self) -> str:
        if new := self._new_league():
            return _("Next comes a new topic: %(topic)s.") % {"topic": TOPICS[new]}
        lesson = self.lesson
        if len(self.ahead.shaky) >= (LEAST_SHAKY if lesson else 1):
            lesson, facts = weakest_lesson(missed_most(self.ahead))
            words = {"lesson": say(lesson.title), "facts": examples(facts)}
            return _("Next is more practice with “%(lesson)s”, such as %(facts)s.") % words
        if lesson:
            return _("Next is the lesson “%(lesson)s”.") % {"lesson": say(lesson.title)}
        if self.ahead.counts_many:
            return _("Next is a few minutes of practice each day, to answer from memory.")
        return _("Next is a little practice now and then, so that the facts stay.")

    def _new_league(self) -> League | None:
        if self.ahead.after.known >= KNOWN_TO_MOVE_ON:
            return NEXT_LEAGUE.get(self.ahead.league)
        return None if self.ahead is self.main or self.ahead.after.met else self.ahead.league


def family_reports(classroom: Classroom, pupils: Sequence[Pupil]) -> list[FamilyReport]:
    period = Period.named("month", classroom.today())
    figures, maps, checks = figures_of(pupils, period), Maps(pupils), finished_checks(pupils)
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
            checks=checks[pupil.pk],
            address=_address(tokens.get(pupil.pk)),
        )

    return [report(pupil) for pupil in pupils]


def _address(token: str | None) -> str:
    if token and settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{reverse('reports:parent', args=[token])}"
    return ""
