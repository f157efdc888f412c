"""The school's page, as rows. What the page holds back is an empty cell, and never 0."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lessons.common.wording import LEAGUE_NAMES
from lessons.reports.exports.spreadsheets import Cell, Sheet
from lessons.schools.totals import ClassTotal, LeagueTotal


def school_sheet(totals: Sequence[ClassTotal]) -> Sheet:
    header = [
        *(_("Grade"), _("Name of the class"), _("Pupils"), _("Pupils who practised")),
        *(_("Last practised"), _("League"), _("Pupils in the league")),
        *(_("Answers"), _("Right first try"), _("Accuracy, %"), _("Too few to judge")),
        _("Different facts a pupil"),
        *(
            _("What is asked"),
            _("Day of the check before"),
            _("Day of the check after"),
            _("Pupils who finished both"),
        ),
        *(_("Before, %"), _("After, %"), _("Difference")),
    ]
    rows = [
        [
            *(each.grade, each.listed.label, each.size, each.practised, each.last_day),
            *(str(LEAGUE_NAMES[total.league]), total.pupils, *_accuracy(total), *_checks(total)),
        ]
        for each in totals
        for total in each.leagues
    ]
    return Sheet(_("The school"), header, rows)


def _accuracy(total: LeagueTotal) -> list[Cell]:
    if not total.accuracy:
        return [None, None, None, _("yes") if total.pupils else "", None]
    share, facts = total.accuracy
    return [share.answers, share.right, share.percent, _("yes") if share.is_too_few else "", facts]


def _checks(total: LeagueTotal) -> list[Cell]:
    if not (repeat := total.repeat):
        return [None] * 7
    scores = repeat.score_before, repeat.score_after
    return [
        *(repeat.after.topic, repeat.before.day, repeat.after.day, repeat.pupils),
        *(score.percent if total.shows_scores else None for score in scores),
        repeat.verdict,
    ]
