"""The family's report on one A4 page."""

import re
from collections.abc import Sequence

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from lessons.common.emoji import without_emoji
from lessons.common.jobs.progress import counted
from lessons.common.pdf import CREAM, FAINT, GREY, MAT, TEAL, Document
from lessons.common.wording import say
from lessons.creatures import looks
from lessons.creatures.book import Book, books_of
from lessons.reports.figures import Figures
from lessons.reports.parents.report import FamilyReport
from lessons.reports.weeks import Known, known_by_week
from lessons.reports.wording import topic_of

LEFT, WIDTH, HALF, RIGHT_HALF = 15, 180, 86, 109
SENTENCES_TOP, TABLE_TOP, PICTURES_TOP = 37, 88, 136
AT_HOME_TOP, COMMENT_TOP, BOTTOM = 195, 229, 283
COLUMN_WIDTHS = (48, 27, 17, 27, 19, 15, 14, 13)
ROW_HEIGHT, OPERATION_HEIGHT = 7, 4
CHART_HEIGHT, QR_SIZE, PADDING = 35, 34, 4
BOOK_ROW, BOOK_CREATURE = 4.9, 8.2
# The height of a box's heading, and the smallest size at which a comment's lines are worth keeping.
HEADING, READABLE_SIZE = 10, 7


def family_pdf(reports: Sequence[FamilyReport]) -> bytes:
    """A page for each report. They share a period, and there is at least one."""
    pdf = Document(_("Report for the family"))
    pdf.set_auto_page_break(False)
    weeks = known_by_week([each.main for each in reports], reports[0].period)
    books = books_of([each.pupil for each in reports])
    for report in counted(reports):
        pdf.add_page()
        _draw_heading(pdf, report)
        _fit(pdf, report.sentences, LEFT, SENTENCES_TOP, WIDTH, TABLE_TOP - 3, size=14)
        _draw_table(pdf, report)
        _draw_chart(pdf, report, weeks[report.pupil.pk])
        _draw_book(pdf, books[report.pupil.pk, report.main.league])
        _draw_box(pdf, _("Five minutes at home"), report.at_home, AT_HOME_TOP, COMMENT_TOP - 4, MAT)
        _draw_foot(pdf, report)
    return pdf.to_bytes()


def _draw_heading(pdf: Document, report: FamilyReport) -> None:
    pupil = report.pupil
    pdf.creature(pupil.head, pupil.tail, LEFT, 15, 38)
    pdf.pen(22, bold=True)
    pdf.label(f"{pupil.given_name} {pupil.family_name}", LEFT + 43, 16, WIDTH - 43)
    pdf.pen(colour=GREY)
    pdf.label(f"{_('Divozviri')} · {pupil.classroom} · {report.period}", LEFT + 43, 27, WIDTH - 43)


def _draw_table(pdf: Document, report: FamilyReport) -> None:
    pdf.pen(9, colour=GREY)
    headings = [_("Right first try"), _("Answers"), _("Different facts"), _("At the start")]
    _draw_row(pdf, TABLE_TOP, ["", *headings, _("Learnt"), _("Lost"), _("Known")])
    top = TABLE_TOP + ROW_HEIGHT
    for each in report.leagues:
        pdf.divider(top)
        pdf.pen(12)
        _draw_row(pdf, top, [capfirst(topic_of(each)), *_figures(each)])
        top += ROW_HEIGHT
        pdf.pen(9, colour=GREY)
        for part in each.parts_met if each is report.main and each.has_opened else ():
            name = say(part.items[0].operation.label)
            _draw_row(pdf, top - 2, [f"   {name}", *_figures(part)])
            top += OPERATION_HEIGHT
    pdf.divider(top)
    notes = [_("This is not a mark: the game picks what is still hard, so slips are part of it.")]
    if any(each.accuracy.is_too_few for each in (*report.leagues, *report.main.parts)):
        notes.append(_("* Under ten answers: too few to judge."))
    pdf.pen(9, colour=GREY)
    pdf.label(" ".join(notes), LEFT, top + 1, WIDTH)


def _figures(each: Figures) -> list[object]:
    accuracy, gain = each.accuracy, each.gain
    return [
        *(f"{accuracy}{'*' * accuracy.is_too_few}", accuracy.answers),
        "—" if each.is_of_skills else each.practised,
        *(gain.start, len(gain.learnt), len(gain.lost), gain.now),
    ]


def _draw_row(pdf: Document, top: float, cells: Sequence[object]) -> None:
    left = LEFT
    for cell, width in zip(cells, COLUMN_WIDTHS, strict=True):
        align = "L" if left == LEFT else "C"
        pdf.label(str(cell), left, top, width - 1, height=ROW_HEIGHT, align=align)
        left += width


def _draw_chart(pdf: Document, report: FamilyReport, weeks: Sequence[Known]) -> None:
    pdf.pen(13, bold=True)
    pdf.label(report.chart_heading, LEFT, PICTURES_TOP, HALF)
    step, ground = HALF / len(weeks), PICTURES_TOP + 15 + CHART_HEIGHT
    for place, week in enumerate(weeks):
        x, height = LEFT + place * step, CHART_HEIGHT * week.facts / max(report.main.met, 1)
        pdf.set_fill_color(CREAM)
        pdf.rect(x + 2, ground - CHART_HEIGHT, step - 4, CHART_HEIGHT, style="F")
        pdf.set_fill_color(TEAL)
        pdf.rect(x + 2, ground - height, step - 4, height, style="F")
        pdf.pen(11, bold=True)
        pdf.label(str(week.facts), x, ground - height - 6, step, align="C")
        pdf.pen(9, colour=GREY)
        pdf.label(date_format(week.day, "d.m"), x, ground + 1, step, align="C")


def _draw_book(pdf: Document, book: Book) -> None:
    step, top = HALF / 9, PICTURES_TOP + 6
    pdf.pen(13, bold=True)
    heading = _("Creature book: %(hatched)s of 81") % {"hatched": book.hatched}
    pdf.label(heading, RIGHT_HALF, PICTURES_TOP, HALF)
    for page in book.pages:
        x = RIGHT_HALF + (page.fact.tail - 1) * step
        y = top + (page.fact.head - 1) * BOOK_ROW
        if page.is_hatched:
            for piece in page.look.pieces:
                pdf.art(*piece.placed(x, y, BOOK_CREATURE / looks.WIDTH))
        else:
            pdf.set_fill_color(FAINT)
            pdf.ellipse(x + BOOK_CREATURE / 2 - 0.8, y + 2, 1.6, 2.1, style="F")
    meaning = _(
        "A fact remembered after a week earns a wreath, after two a crown, after a month jewels. "
        "Wings are for subtraction or division."
    )
    _fit(pdf, [meaning], RIGHT_HALF, top + 9 * BOOK_ROW + 0.5, HALF, AT_HOME_TOP - 0.5, size=8)


def _draw_foot(pdf: Document, report: FamilyReport) -> None:
    width = WIDTH - (QR_SIZE + PADDING if report.address else 0)
    if comment := _comment_for(pdf, report.pupil.comment, width - 2 * PADDING):
        _draw_box(pdf, _("From the teacher"), comment, COMMENT_TOP, BOTTOM, CREAM, width)
    if report.address:
        x = LEFT + WIDTH - QR_SIZE
        pdf.qr_code(report.address, x, COMMENT_TOP, QR_SIZE)
        pdf.link(x, COMMENT_TOP, QR_SIZE, QR_SIZE, report.address)
        note = _("The latest report is here. The link is only for your family.")
        _fit(pdf, [note], x + 2, COMMENT_TOP + QR_SIZE, QR_SIZE - 2, BOTTOM, size=9)


def _comment_for(pdf: Document, comment: str, width: float) -> str:
    """The comment in the teacher's lines. With too many, blank ones go, and then the rest join."""
    lines = [" ".join(line.split()) for line in without_emoji(comment).splitlines()]
    written = [line for line in lines if pdf.normalize_text(line).strip()]
    spaced = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip() if written else ""
    pdf.pen(READABLE_SIZE)
    for text in (spaced, "\n".join(written)):
        if COMMENT_TOP + HEADING + pdf.paragraph_height(text, width) <= BOTTOM - 2:
            return text
    return " / ".join(written)


def _draw_box(
    pdf: Document,
    heading: str,
    text: str,
    top: float,
    bottom: float,
    colour: str,
    width: float = WIDTH,
) -> None:
    x, inner = LEFT + PADDING, width - 2 * PADDING
    pdf.pen(12)
    height = min(bottom - top, HEADING + PADDING + pdf.paragraph_height(text, inner))
    pdf.set_fill_color(colour)
    pdf.rect(LEFT, top, width, height, style="F", round_corners=True, corner_radius=3)
    pdf.pen(13, bold=True)
    pdf.label(heading, x, top + 3, inner)
    _fit(pdf, [text], x, top + HEADING, inner, bottom - 2, size=12)


def _fit(
    pdf: Document,
    paragraphs: Sequence[str],
    x: float,
    y: float,
    width: float,
    bottom: float,
    size: int,
) -> None:
    """Long text gets smaller, so that a report never runs onto a second page."""
    for smaller in range(size, 5, -1):
        pdf.pen(smaller)
        if y + sum(pdf.paragraph_height(each, width) + 2 for each in paragraphs) - 2 <= bottom:
            break
    pdf.set_xy(x, y)
    for each in paragraphs:
        pdf.paragraph(each, width)
