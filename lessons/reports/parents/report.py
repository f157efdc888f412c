"""What the page, the PDF and the message all say."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Q, Sum
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lessons.answers.models import ON_A_SHEET, Answer, DailyTotal, Source
from lessons.checks.models import Copy
from lessons.checks.parents import finished_checks, sentences_on
from lessons.classrooms.models import Classroom, ParentLink, Pupil
from lessons.common.wording import TOPICS, listed, say
from lessons.curriculum.evidence.stretches import ENOUGH_ANSWERS, LEAST_SHAKY
from lessons.curriculum.items import difficulty
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.plan.day import Plan
from lessons.journey.plans import plans_for
from lessons.reports.figures import Figures, figures_of
from lessons.reports.findings import missed_most
from lessons.reports.parents.at_home import thing_to_do
from lessons.reports.parents.progress import examples, progress_in_words
from lessons.reports.periods import Period
from lessons.reports.remedies import weakest_lesson
from lessons.reports.wording import example_of, topic_of


@dataclass(frozen=True)
class FamilyReport:
    pupil: Pupil
    period: Period
    leagues: Sequence[Figures]
    # How many of the period's answers were given in checks, by league and skill.
    in_checks: Counter[tuple[str, str]]
    plan: Plan
    # A worksheet is dated by its marking, so it tells of no day.
    days_played: int
    sheets_marked: int
    # Finished checks, oldest first.
    checks: Sequence[Copy]
    # Empty unless the site can be reached from home, and the teacher has made a link.
    address: str

    @cached_property
    def main(self) -> Figures:
        """The league practised most."""
        planned = self.plan.league
        return max(
            self.leagues, key=lambda e: (self._practice(e), e.league == planned, e.after.met)
        )

    def _practice(self, figures: Figures) -> int:
        """A check may come before its topic, so it does not tell what the child is working on."""
        skills = {each.skill for each in figures.totals}
        return figures.calls - sum(self.in_checks[figures.league, skill] for skill in skills)

    @property
    def sentences(self) -> list[str]:
        checks = " ".join(sentences_on(self.checks))
        work = self._practised(), self._on_paper(), self._learning_now()
        practised = " ".join(filter(None, work))
        told = practised, progress_in_words(self.leagues), checks, self._next()
        return list(filter(None, told))

    @property
    def message(self) -> str:
        return "\n".join(filter(None, [*self.sentences, self.address]))

    @property
    def at_home(self) -> str:
        lesson = self.plan.lesson if self.ahead is self.main else None
        return thing_to_do(
            self.main, self.focus, lesson.facts if isinstance(lesson, LeagueLesson) else ()
        )

    @property
    def chart_heading(self) -> str:
        words = {"topic": topic_of(self.main)}
        if self.main.is_of_skills:
            return _("Skills known: %(topic)s") % words
        return _("Facts known: %(topic)s") % words

    @property
    def newest(self) -> Figures | None:
        """Beyond what the games call: where most answers went to what is not known yet."""
        parts = [
            e for e in self.main.parts[1:] if e.unsettled and self._practice(e) >= ENOUGH_ANSWERS
        ]
        return max(parts, key=lambda e: sum(e.unsettled.values()), default=None)

    @property
    def focus(self) -> Figures:
        """The operation to help with at home. Any trouble comes before what is new."""
        main = self.main
        practised = [part for part in main.parts if self._practice(part)] or main.parts[:1]
        worst = max(practised, key=lambda e: (e.needs_help, sum(missed_most(e).values())))
        if len(worst.shaky) >= (1 if main.needs_help else LEAST_SHAKY):
            return worst
        slips = main.makes_ten.answers - main.makes_ten.right
        if slips >= LEAST_SHAKY and slips > main.makes_ten.right:
            return main.parts[0]
        return main.counting or self.newest or practised[-1]

    @property
    def ahead(self) -> Figures:
        """The league to go on with."""
        return next(each for each in self.leagues if each.league == self.plan.league)

    def _practised(self) -> str:
        words = {"name": self.pupil.given_name, "days": self.days_played}
        if not (self.days_played or self.sheets_marked):
            return _("%(name)s has not played in the last 30 days.") % words
        told = _("%(name)s practised %(topics)s on paper.")
        if self.days_played:
            told = ngettext(
                "%(name)s practised %(topics)s on %(days)d of the last 30 days.",
                "%(name)s practised %(topics)s on %(days)d of the last 30 days.",
                self.days_played,
            )
        return told % {**words, "topics": listed(self._topics())}

    def _on_paper(self) -> str:
        if not self.sheets_marked:
            return ""
        return ngettext(
            "The teacher has marked %(count)d paper worksheet in the last 30 days.",
            "The teacher has marked %(count)d paper worksheets in the last 30 days.",
            self.sheets_marked,
        ) % {"count": self.sheets_marked}

    def _topics(self) -> list[object]:
        topics: list[object] = []
        for league in (each for each in self.leagues if each.has_played):
            practised = [e.operation for e in league.parts if e.operation and e.calls]
            is_one_topic = league.is_of_skills or not practised
            topics += [TOPICS[league.league]] if is_one_topic else [say(e.label) for e in practised]
        return topics

    def _learning_now(self) -> str:
        if not (newest := self.newest):
            return ""
        item = max(newest.shaky[:1] or newest.unsettled, key=difficulty)
        topic = item.label if newest.is_of_skills else item.operation.label
        words = {"topic": say(topic), "example": example_of(item)}
        return _("Being learnt now: %(topic)s, such as %(example)s.") % words

    def _next(self) -> str:
        """What the child's big button will bring."""
        ahead, new = self.ahead, self._something_new()
        if len(ahead.shaky) >= (LEAST_SHAKY if new else 1):
            facts = {"facts": examples(weakest_lesson(missed_most(ahead))[1])}
            if not new:
                return _("Next is more practice with facts such as %(facts)s.") % facts
            return f"{new} {_('Facts such as %(facts)s will come back for more practice.') % facts}"
        if new:
            return new
        if ahead.counts_many:
            return _("Next is a few minutes of practice each day, to answer from memory.")
        topic = {"topic": topic_of(ahead)}
        return _("Next is a little practice each day, so that the facts stay: %(topic)s.") % topic

    def _something_new(self) -> str:
        topic = {"topic": TOPICS[self.plan.league]}
        if lesson := self.plan.lesson:
            return _("Next is the lesson “%(lesson)s”.") % {"lesson": say(lesson.title)}
        if not self.ahead.after.met:
            return _("Next comes a new topic: %(topic)s.") % topic
        if self.plan.is_placing:
            return _("Next come a few questions, to find where to begin: %(topic)s.") % topic
        return ""


def family_reports(classroom: Classroom, pupils: Sequence[Pupil]) -> list[FamilyReport]:
    period = Period.named("month", classroom.today())
    figures, plans, checks = figures_of(pupils, period), plans_for(pupils), finished_checks(pupils)
    days, sheets = _days_and_sheets(pupils, period)
    tokens = dict(ParentLink.objects.filter(pupil__in=pupils).values_list("pupil", "token"))
    checked = Answer.objects.filter(pupil__in=pupils, day__range=period.days, source=Source.CHECK)
    in_checks = defaultdict[int, Counter[tuple[str, str]]](Counter)
    for pupil_id, league, skill in checked.values_list("pupil", "league", "skill"):
        in_checks[pupil_id][league, skill] += 1

    def report(pupil: Pupil) -> FamilyReport:
        leagues, plan = [each for each in figures if each.pupil is pupil], plans[pupil.pk]
        return FamilyReport(
            pupil,
            period,
            leagues,
            in_checks=in_checks[pupil.pk],
            plan=plan,
            days_played=days[pupil.pk],
            sheets_marked=sheets[pupil.pk],
            checks=checks[pupil.pk],
            address=_address(tokens.get(pupil.pk)),
        )

    return [report(pupil) for pupil in pupils]


def _days_and_sheets(pupils: Sequence[Pupil], period: Period) -> tuple[Counter[int], Counter[int]]:
    """By pupil's id: the days with an answer on a screen, and the worksheets that were marked."""
    theirs = Q(pupil__in=pupils, day__range=period.days)
    totals = DailyTotal.objects.filter(theirs).values_list("pupil", "day").annotate(Sum("answers"))
    on_paper = Answer.objects.filter(theirs, source__in=ON_A_SHEET)
    written = list(on_paper.values_list("pupil", "day", "question__round"))
    daily = Counter((pupil, day) for pupil, day, _sheet in written)
    sheets = {sheet: pupil for pupil, _day, sheet in written}
    days = Counter(pupil for pupil, day, answers in totals if answers > daily[pupil, day])
    return days, Counter(sheets.values())


def _address(token: str | None) -> str:
    if token and settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{reverse('reports:parent', args=[token])}"
    return ""
