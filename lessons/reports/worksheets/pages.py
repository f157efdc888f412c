"""Worksheets on A4, with their answer keys."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lessons.common.jobs.progress import counted
from lessons.common.pdf import GREY, Document
from lessons.common.wording import notation
from lessons.curriculum.kinds.hidden_card import HiddenCard
from lessons.curriculum.operations import SIGNS
from lessons.curriculum.tasks import Task
from lessons.reports.models import PrintedSheet
from lessons.reports.worksheets.choosing import COLUMNS, ROWS_FOR_HOUSES, around_the_box, solved

LEFT, WIDTH, TOP, ROW_HEIGHT = 15, 180, 48, 29
KEYS_ON_A_PAGE, KEY_HEIGHT, KEY_LINE = 6, 42, 4.2
PROBLEM_WIDTH, BOX, ROOM = 55, 17, 1.5
ROOF, FLOOR_HEIGHT, FLOOR_WIDTH = 15, 7.6, 46


def worksheets_pdf(sheets: Sequence[PrintedSheet]) -> bytes:
    pdf = Document(_("Worksheet"))
    pdf.set_auto_page_break(False)
    for sheet in counted(sheets):
        _draw_sheet(pdf, sheet)
    for number, sheet in enumerate(sheets):
        if number % KEYS_ON_A_PAGE == 0:
            pdf.add_page()
            pdf.pen(18, bold=True)
            pdf.label(_("Answer key"), LEFT, 12, WIDTH)
            pdf.pen(10)
            way = _("To enter the marks, open “Results” and then “Worksheets that came back”.")
            pdf.label(way, LEFT, 21, WIDTH)
        _draw_key(pdf, sheet, top=28 + KEY_HEIGHT * (number % KEYS_ON_A_PAGE))
    return pdf.to_bytes()


def _draw_sheet(pdf: Document, sheet: PrintedSheet) -> None:
    pdf.add_page()
    pdf.pen(20, bold=True)
    pdf.label(_("Divozviri"), LEFT, 15, 60)
    pdf.pen(14)
    name = str(sheet.pupil or f"{_('Name')}: {'_' * 32}")
    pdf.label(name, LEFT + 65, 15, WIDTH - 65, align="R")
    pdf.label(_code(sheet), LEFT + 65, 22, WIDTH - 65, align="R")
    pdf.label(_("Write each answer in its box. Then colour the creatures."), LEFT, 31, WIDTH)
    for column, floors in enumerate(sheet.houses):
        _draw_house(pdf, floors, LEFT + 4 + column * WIDTH / COLUMNS, TOP - 3)
    top = TOP + ROWS_FOR_HOUSES * ROW_HEIGHT * bool(sheet.houses)
    for place, task in enumerate(sheet.problems):
        row, column = divmod(place, COLUMNS)
        _draw_problem(pdf, task, LEFT + column * WIDTH / COLUMNS, top + row * ROW_HEIGHT)


def _draw_problem(pdf: Document, task: Task, x: float, y: float) -> None:
    _draw_creatures(pdf, task, x, y)
    before, after = (part.strip() for part in around_the_box(task))
    pdf.pen(20)
    text = pdf.get_string_width(before + after)
    pdf.pen(min(20, 20 * (PROBLEM_WIDTH - BOX - 2 * ROOM) / text))
    box = x + (pdf.get_string_width(before) + ROOM if before else 0)
    pdf.label(before, x, y + 14, PROBLEM_WIDTH, height=12)
    pdf.label(after, box + BOX + ROOM, y + 14, PROBLEM_WIDTH, height=12)
    with pdf.local_context(draw_color=GREY):
        pdf.rect(box, y + 14, BOX, 12, round_corners=True, corner_radius=2)


def _draw_creatures(pdf: Document, task: Task, x: float, y: float) -> None:
    """Children know each number's animal, so a hidden one stays behind its bush."""
    if isinstance(task, HiddenCard):
        card = task.in_sight
        name, left = ("head", 0) if card.is_head else ("tail", 13)
        pdf.art(f"{name}-{card.number}", x + left, y, 13, outline=True)
        pdf.art("bush", x + 13 - left, y, 13, outline=True)
        return
    for place, (head, tail, _serpents) in enumerate(task.creatures):
        pdf.creature(head or 0, tail or 0, x + 27 * place, y, 26, outline=True)


def _draw_house(pdf: Document, floors: Sequence[HiddenCard], x: float, y: float) -> None:
    half, eaves = FLOOR_WIDTH / 2, y + ROOF
    pdf.polygon([(x - 3, eaves), (x + half, y), (x + FLOOR_WIDTH + 3, eaves)])
    pdf.pen(20, bold=True)
    pdf.label(str(floors[0].item.strength), x, y + 5, FLOOR_WIDTH, height=10, align="C")
    pdf.pen(16)
    sign = notation(SIGNS[floors[0].league])
    for number, floor in enumerate(floors):
        top, card = eaves + number * FLOOR_HEIGHT, floor.in_sight
        for left in (x, x + half + 4):
            pdf.rect(left, top, half - 4, FLOOR_HEIGHT)
        left = x if card.is_head else x + half + 4
        pdf.label(str(card.number), left, top, half - 4, height=FLOOR_HEIGHT, align="C")
        pdf.label(sign, x, top, FLOOR_WIDTH, height=FLOOR_HEIGHT, align="C")
    pdf.rect(x, eaves, FLOOR_WIDTH, len(floors) * FLOOR_HEIGHT)


def _draw_key(pdf: Document, sheet: PrintedSheet, top: float) -> None:
    pdf.divider(top)
    pdf.pen(11, bold=True)
    pdf.label(str(sheet.pupil or ""), LEFT, top + 1, WIDTH - 40)
    pdf.label(_code(sheet), LEFT + WIDTH - 40, top + 1, 40, align="R")
    pdf.pen(10)
    for row, floors in enumerate(sheet.houses):
        pdf.label(";  ".join(map(solved, floors)), LEFT, top + 7 + KEY_LINE * row, WIDTH)
    for place, task in enumerate(sheet.problems, COLUMNS * len(sheet.houses)):
        row, column = divmod(place, COLUMNS)
        pdf.label(solved(task), LEFT + 40 * column, top + 7 + KEY_LINE * row, 38)


def _code(sheet: PrintedSheet) -> str:
    return _("Code %(code)s") % {"code": sheet.code}
