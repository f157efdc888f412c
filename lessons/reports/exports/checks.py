"""A class's checks, as rows. Where there is no result the cell is empty, and never 0."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from lessons.checks.models import Copy, Status
from lessons.common.jobs.progress import counted
from lessons.common.wording import say, translated
from lessons.curriculum.checks import item_of
from lessons.curriculum.kinds.house import House
from lessons.curriculum.tasks import Task
from lessons.curriculum.two_digits import TwoDigitStep
from lessons.reports.exports.sheets import answer_cell
from lessons.reports.exports.spreadsheets import Cell, Sheet


def results_sheet(copies: Sequence[Copy]) -> Sheet:
    header = [
        *_header(),
        *(_("Number of questions"), _("Right answers"), _("Right answers, %")),
        *(_("What is asked"), _("With the time limit"), _("Time ran out"), _("Interrupted")),
    ]
    return Sheet(_("Checks by pupil"), header, [_result_row(copy) for copy in copies])


def questions_sheet(copies: Sequence[Copy]) -> Sheet:
    header = [
        *_header(),
        *(_("Question number"), _("Asked"), _("Right answer"), _("Was right")),
        *(_("Typed on screen"), _("Operation"), _("Two-digit step")),
        *(_("With the time limit"), _("Time ran out"), _("Interrupted")),
    ]
    rows = (row for copy in counted(copies) for row in _question_rows(copy))
    return Sheet(_("Checks by question"), header, rows)


def _header() -> list[str]:
    return [
        *(_("Check number"), pgettext("a short test", "Check"), _("Day"), _("League")),
        *(_("Multiplication tables"), _("Highest number on a card")),
        *(_("Pupil number"), _("Family name"), _("Given name")),
        *(pgettext("of a check", "Form"), pgettext("of a check", "Status")),
    ]


def _opening(copy: Copy) -> list[Cell]:
    check, pupil = copy.of_check, copy.pupil
    return [
        *(check.pk, check.title, check.day, check.get_league_display()),
        *(" ".join(map(str, check.table_numbers)), check.highest),
        *(pupil.pk, pupil.family_name, pupil.given_name, copy.letter, str(copy.status.label)),
    ]


def _result_row(copy: Copy) -> list[Cell]:
    figures = (score.right, score.percent) if (score := copy.score) else (None, None)
    check, timing = copy.of_check, _timing(copy, len(copy.out_of_time), len(copy.interrupted))
    topic = f"{check.topic}, {_('within 10')}" if check.is_within_ten else check.topic
    return [*_opening(copy), check.size, *figures, topic, *timing]


def _question_rows(copy: Copy) -> list[list[Cell]]:
    opening = _opening(copy)
    return [[*opening, *cells] for cells in _questions(copy)]


def _questions(copy: Copy) -> Iterator[list[Cell]]:
    marks = copy.marks
    for number, task in enumerate(copy.tasks, 1):
        item = item_of(task)
        yield [
            *(number, translated(task.label), _right_answer(task)),
            *(int(marks[number - 1]) if marks else None, answer_cell(_typed(copy, number))),
            *(say(item.operation.label), say(item) if isinstance(item, TwoDigitStep) else ""),
            *_timing(copy, int(number in copy.out_of_time), int(number in copy.interrupted)),
        ]


def _right_answer(task: Task) -> Cell:
    return " = ".join(map(str, task.sought)) if isinstance(task, House) else int(task.right)


def _typed(copy: Copy, number: int) -> str:
    # Beside the paper's marks, what was typed would seem to be what was marked.
    if copy.status == Status.ON_PAPER or number > len(copy.typed):
        return ""
    return copy.typed[number - 1] or ("" if number in copy.out_of_time else _("I don’t know"))


def _timing(copy: Copy, out_of_time: int, interrupted: int) -> list[Cell]:
    if not (copy.of_check.is_timed and copy.score):
        return [None, None, None]
    if copy.status == Status.ON_PAPER:
        return [0, None, None]
    return [int(copy.is_timed), out_of_time, interrupted]
