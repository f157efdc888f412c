"""A class's checks, as rows. Where there is no result the cell is empty, and never 0."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from lessons.checks.models import Copy, Status
from lessons.reports.exports.spreadsheets import Cell, Sheet


def results_sheet(copies: Sequence[Copy]) -> Sheet:
    header = [*_header(), _("Number of questions"), _("Right answers"), _("Right answers, %")]
    return Sheet(_("Checks by pupil"), header, [_result_row(copy) for copy in copies])


def questions_sheet(copies: Sequence[Copy]) -> Sheet:
    header = [
        *_header(),
        *(_("Question number"), _("Asked"), _("Right answer"), _("Was right")),
        _("Typed on screen"),
    ]
    # The words are translated now, and the many rows are made as they are sent.
    openings = [(copy, _opening(copy)) for copy in copies]
    dont_know = _("I don’t know")
    rows = (
        [*opening, *cells] for copy, opening in openings for cells in _questions(copy, dont_know)
    )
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
        *(" ".join(check.tables), check.highest),
        *(pupil.pk, pupil.family_name, pupil.given_name, copy.letter, str(copy.status.label)),
    ]


def _result_row(copy: Copy) -> list[Cell]:
    figures = (score.right, score.percent) if (score := copy.score) else (None, None)
    return [*_opening(copy), copy.of_check.size, *figures]


def _questions(copy: Copy, dont_know: str) -> Iterator[list[Cell]]:
    marks = copy.marks
    # Beside the paper's marks, what was typed would seem to be what was marked.
    typed = [] if copy.status == Status.ON_PAPER else [each or dont_know for each in copy.typed]
    for place, fact in enumerate(copy.facts):
        given = typed[place] if place < len(typed) else ""
        was_right = int(marks[place]) if marks else None
        yield [
            place + 1,
            str(fact),
            fact.value,
            was_right,
            int(given) if given.isdigit() else given,
        ]
