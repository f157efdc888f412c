"""The summary, the operations and the raw answers, as rows."""

from array import array
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from lessons.answers.models import Answer, Source
from lessons.classrooms.models import Classroom, Pupil
from lessons.common.jobs.progress import counted
from lessons.common.wording import LEAGUE_NAMES, SCREEN_NAMES, say, slip_name, translated
from lessons.curriculum.evidence.screens import Screen, Shown
from lessons.curriculum.evidence.stretches import gain_between
from lessons.curriculum.kinds import SKILLS, SLIPS, stored_task
from lessons.curriculum.operations import OPERATIONS
from lessons.curriculum.tasks import COUNTED_SKILLS
from lessons.reports.exports.spreadsheets import ROWS_AT_ONCE, Cell, Sheet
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
    """Its columns count each two-digit number as a fact, so that an older file compares with it."""
    pupil, accuracy, facts = figures.pupil, figures.accuracy, figures.after
    gain = gain_between(figures.items, figures.before, facts)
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


def operations_sheet(pupils: Sequence[Pupil], period: Period) -> Sheet:
    header = [
        *(_("Family name"), _("Given name"), _("Pupil number"), _("League"), _("Operation")),
        *(_("Answers"), _("Right first try"), _("Accuracy, %"), _("Too few to judge")),
        *(_("Helped answers"), _("There are in all"), _("Facts met"), _("Known at the start")),
        *(_("Facts learnt"), _("Facts lost"), _("Facts known"), _("Facts right but slow")),
    ]
    rows = [
        _operation_row(part, say(operation.label))
        for each in figures_of(pupils, period)
        for operation, part in zip(OPERATIONS[each.league], each.parts, strict=True)
    ]
    return Sheet(_("Operations"), header, rows)


def _operation_row(figures: Figures, operation: str) -> list[Cell]:
    pupil, accuracy, gain = figures.pupil, figures.accuracy, figures.gain
    return [
        *(pupil.family_name, pupil.given_name, pupil.pk, str(LEAGUE_NAMES[figures.league])),
        *(operation, accuracy.answers, accuracy.right, accuracy.percent),
        _("yes") if accuracy.is_too_few else "",
        *(figures.helped, figures.whole, figures.met, gain.start),
        *(len(gain.learnt), len(gain.lost), gain.now, figures.slow),
    ]


def answers_sheet(classroom: Classroom, pupils: Sequence[Pupil], period: Period | None) -> Sheet:
    """Every attempt. Yes and no are 1 and 0, so that a column can be summed."""
    header = [
        *(_("Family name"), _("Given name"), _("Day"), _("Time"), _("League"), _("Skill")),
        *(_("Asked"), _("Right answer"), _("Typed"), _("Attempt"), _("Counts toward accuracy")),
        *(_("Was right"), _("Helped"), _("Kind of slip"), _("Milliseconds"), _("Where")),
        *(_("Assignment number"), _("Pupil number"), _("On the screen"), _("Chosen by")),
        *(_("Not an attempt"), _("Credited from a fierce beast"), _("Operation")),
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
    for row in in_batches(answers, _LOGGED):
        screen = Screen(row.shown, row.shown_by)
        is_counted = row.attempt == 1 and row.skill in COUNTED_SKILLS and row.shown != Shown.WORKED
        asked, operation = _asked(row.kind, row.league, row.cards, language)
        yield [
            *names[row.pupil],
            *(row.day, local_time(row.answered_at, classroom), words[row.league], words[row.skill]),
            asked,
            *(answer_cell(row.right_value), answer_cell(row.typed_value), row.attempt),
            *map(int, (is_counted, row.is_right, screen.is_help)),
            *(words[row.slip], row.milliseconds, words[row.source], row.assignment),
            *(row.pupil, words[row.shown], words[row.shown_by]),
            *map(int, (row.is_wild, row.is_credit)),
            operation,
        ]


def in_batches(rows: QuerySet[Any], columns: Sequence[str]) -> Iterator[Any]:
    """Named tuples, in the rows' order. One long read would keep SQLite from emptying its log."""
    ids = array("q", rows.values_list("pk", flat=True).iterator())
    for start in counted(range(0, len(ids), ROWS_AT_ONCE)):
        wanted = ids[start : start + ROWS_AT_ONCE]
        batch = rows.model._base_manager.filter(pk__in=wanted)
        found = {row.pk: row for row in batch.values_list("pk", *columns, named=True)}
        yield from (found[pk] for pk in wanted if pk in found)


def local_time(moment: datetime, classroom: Classroom) -> datetime:
    """A spreadsheet knows no time zones."""
    return moment.astimezone(ZoneInfo(classroom.time_zone)).replace(tzinfo=None, microsecond=0)


@lru_cache(maxsize=4096)
def _asked(kind: str, league: str, cards: str, language: str) -> tuple[str, str]:
    """The question, and its operation if it counts toward one."""
    task = stored_task(kind, league, cards)
    with translation.override(language):
        return translated(task.label), say(task.item.operation.label) if task.item else ""


def answer_cell(written: str) -> Cell:
    """A number stays one. A house is answered with a head and a tail, such as 3 × 8."""
    return int(written) if written.isdigit() else written
