"""The summary and the raw answers, as rows."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.utils import translation
from django.utils.translation import gettext as _

from lessons.answers.models import Answer, Source
from lessons.classrooms.models import Classroom, Pupil
from lessons.common.wording import LEAGUE_NAMES, SCREEN_NAMES, say, slip_name
from lessons.curriculum.evidence.screens import Screen, Shown
from lessons.curriculum.kinds import SKILLS, SLIPS, stored_task
from lessons.curriculum.tasks import FACT
from lessons.reports.exports.spreadsheets import Cell, Sheet
from lessons.reports.figures import Figures, figures_of
from lessons.reports.periods import Period

_LOGGED = (
    *("pupil", "day", "answered_at", "league", "skill", "cards", "right_value", "typed_value"),
    *("attempt", "is_right", "slip", "milliseconds", "source", "assignment", "kind"),
    *("shown", "shown_by", "is_wild", "is_credit"),
)


def summary_sheet(pupils: Sequence[Pupil], period: Period) -> Sheet:
    header = [
        *(_("Family name"), _("Given name"), _("League"), _("Answers"), _("Right first try")),
        *(_("Accuracy, %"), _("Too few to judge"), _("Helped answers"), _("Different facts")),
        *(_("Facts met"), _("Facts known"), _("Facts fluent"), _("Change in facts known")),
        *(_("Trend"), _("Makes ten: answers"), _("Makes ten: right")),
        *(_("Pupil number"), _("Known at the start"), _("Facts learnt"), _("Facts lost")),
        *(_("Facts right but slow"), _("Guesses"), _("Typing, milliseconds")),
    ]
    return Sheet(_("Summary"), header, [_summary_row(each) for each in figures_of(pupils, period)])


def _summary_row(figures: Figures) -> list[Cell]:
    pupil, accuracy, facts, gain = figures.pupil, figures.accuracy, figures.after, figures.gain
    return [
        *(pupil.family_name, pupil.given_name, str(LEAGUE_NAMES[figures.league])),
        *(accuracy.answers, accuracy.right, accuracy.percent),
        _("yes") if accuracy.is_too_few else "",
        *(figures.helped, figures.practised, facts.met, facts.known, facts.fluent, gain.net),
        str(figures.trend.label) if figures.trend else "",
        *(figures.makes_ten.answers, figures.makes_ten.right),
        *(pupil.pk, gain.start, len(gain.learnt), len(gain.lost)),
        *(facts.counted, figures.guesses, facts.typing_ms),
    ]


def answers_sheet(classroom: Classroom, pupils: Sequence[Pupil], period: Period | None) -> Sheet:
    """Every attempt. Yes and no are 1 and 0, so that a column can be summed."""
    header = [
        *(_("Family name"), _("Given name"), _("Day"), _("Time"), _("League"), _("Skill")),
        *(_("Asked"), _("Right answer"), _("Typed"), _("Attempt"), _("Counts toward accuracy")),
        *(_("Was right"), _("Helped"), _("Kind of slip"), _("Milliseconds"), _("Where")),
        *(_("Assignment number"), _("Pupil number"), _("On the screen"), _("Chosen by")),
        *(_("Not an attempt"), _("Credited from a fierce beast")),
    ]
    words: dict[str, str] = {
        **{name: str(label) for name, label in SCREEN_NAMES.items()},
        **{league: str(name) for league, name in LEAGUE_NAMES.items()},
        **{source: str(source.label) for source in Source},
        **{name: say(skill.label) for name, skill in SKILLS.items()},
        **{name: slip_name(name) for name in ("", *SLIPS)},
    }
    rows = _answer_rows(classroom, pupils, period, words, translation.get_language())
    return Sheet(_("Answers"), header, rows)


def _answer_rows(
    classroom: Classroom,
    pupils: Sequence[Pupil],
    period: Period | None,
    words: dict[str, str],
    language: str,
) -> Iterator[list[Cell]]:
    names = {pupil.pk: (pupil.family_name, pupil.given_name) for pupil in pupils}
    answers = Answer.objects.filter(pupil__in=pupils).order_by("answered_at", "pk")
    if period:
        answers = answers.filter(day__range=period.days)
    for row in answers.values_list(*_LOGGED, named=True).iterator():
        screen = Screen(row.shown, row.shown_by)
        is_counted = row.attempt == 1 and row.skill == FACT.name and row.shown != Shown.WORKED
        yield [
            *names[row.pupil],
            *(row.day, local_time(row.answered_at, classroom), words[row.league], words[row.skill]),
            _asked(row.kind, row.league, row.cards, language),
            *(_number(row.right_value), _number(row.typed_value), row.attempt),
            *map(int, (is_counted, row.is_right, screen.is_help)),
            *(words[row.slip], row.milliseconds, words[row.source], row.assignment),
            *(row.pupil, words[row.shown], words[row.shown_by]),
            *map(int, (row.is_wild, row.is_credit)),
        ]


def local_time(moment: datetime, classroom: Classroom) -> datetime:
    """A spreadsheet knows no time zones."""
    return moment.astimezone(ZoneInfo(classroom.time_zone)).replace(tzinfo=None, microsecond=0)


@lru_cache(maxsize=2048)
def _asked(kind: str, league: str, cards: str, language: str) -> str:
    with translation.override(language):
        return say(stored_task(kind, league, cards).label)


def _number(strength: str) -> int | str:
    return int(strength) if strength.isdigit() else strength
