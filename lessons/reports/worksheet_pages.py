"""Worksheets on A4, with their answer keys."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lessons.common.pdf import GREY, Document
from lessons.curriculum.facts import Fact
from lessons.reports.worksheets import COLUMNS, Worksheet

LEFT, WIDTH, TOP, ROW_HEIGHT = 15, 180, 48, 29
KEYS_ON_A_PAGE, KEY_HEIGHT = 6, 42


def worksheets_pdf(sheets: Sequence[Worksheet]) -> bytes:
    pdf = Document(_("Worksheet"))
    pdf.set_auto_page_break(False)
    for sheet in sheets:
        _draw_sheet(pdf, sheet)
    for number, sheet in enumerate(sheets):
        if number % KEYS_ON_A_PAGE == 0:
            pdf.add_page()
            pdf.pen(18, bold=True)
            pdf.label(_("Answer key"), LEFT, 15, WIDTH)
        _draw_key(pdf, sheet, top=28 + KEY_HEIGHT * (number % KEYS_ON_A_PAGE))
    return pdf.to_bytes()


def _draw_sheet(pdf: Document, sheet: Worksheet) -> None:
    pdf.add_page()
    pdf.pen(20, bold=True)
    pdf.label(_("Divozviri"), LEFT, 15, 60)
    pdf.pen(14)
    pdf.label(sheet.name or f"{_('Name')}: {'_' * 32}", LEFT + 65, 17, WIDTH - 65, align="R")
    pdf.label(_("Write each answer in its box. Then colour the creatures."), LEFT, 31, WIDTH)
    for place, fact in enumerate(sheet.problems):
        row, column = divmod(place, COLUMNS)
        _draw_problem(pdf, fact, LEFT + column * WIDTH / COLUMNS, TOP + row * ROW_HEIGHT)


def _draw_problem(pdf: Document, fact: Fact, x: float, y: float) -> None:
    pdf.creature(fact.head, fact.tail, x + 4, y, 26, outline=True)
    pdf.pen(20)
    pdf.label(f"{fact} =", x, y + 13, 31, height=12, align="R")
    with pdf.local_context(draw_color=GREY):
        pdf.rect(x + 34, y + 11, 19, 14, round_corners=True, corner_radius=2)


def _draw_key(pdf: Document, sheet: Worksheet, top: float) -> None:
    pdf.divider(top)
    pdf.pen(11, bold=True)
    pdf.label(sheet.name, LEFT, top + 1, WIDTH)
    pdf.pen(10)
    for place, fact in enumerate(sheet.problems):
        row, column = divmod(place, COLUMNS)
        pdf.label(f"{fact} = {fact.value}", LEFT + 40 * column, top + 7 + 4.2 * row, 38)
