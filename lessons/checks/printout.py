"""A check on A4: a named sheet for each pupil, then the key to every form."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lessons.checks.models import Check, Copy
from lessons.checks.wording import solved
from lessons.common.jobs.progress import counted
from lessons.common.pdf import GREY, Document
from lessons.common.wording import say
from lessons.curriculum.kinds.house import House
from lessons.curriculum.tasks import Task

LEFT, WIDTH = 15, 180
TOP, HEIGHT, TALLEST_ROW = 52, 230, 24
KEY_TOP, KEY_ROW = 42, 9


def check_pdf(check: Check, copies: Sequence[Copy]) -> bytes:
    pdf = Document(str(check))
    pdf.set_auto_page_break(False)
    for copy in counted(copies):
        _draw_sheet(pdf, check, copy)
    _draw_keys(pdf, check)
    return pdf.to_bytes()


def _draw_sheet(pdf: Document, check: Check, copy: Copy) -> None:
    pdf.add_page()
    # Namesakes, and children who cannot read, know their sheet by its creature.
    pdf.creature(copy.pupil.head, copy.pupil.tail, LEFT, 14, 28, outline=True)
    pdf.pen(18, bold=True)
    pdf.label(str(copy.pupil), LEFT + 32, 14, WIDTH - 70)
    pdf.label(_form_name(copy.letter), LEFT + WIDTH - 35, 14, 35, align="R")
    pdf.pen(11, colour=GREY)
    pdf.label(f"{check.classroom} · {check}", LEFT + 32, 23, WIDTH - 32)
    pdf.pen(13)
    pdf.label(_("Write each answer in its box. If you don’t know, go on."), LEFT, 35, WIDTH)
    if any(isinstance(task, House) for task in copy.tasks):
        pdf.pen(11)
        rule = _("Two boxes need two numbers from 1 to 9, but not a pair from below.")
        pdf.label(rule, LEFT, 41, WIDTH)
    pdf.divider(48)
    # Down two columns, as on the page where the teacher ticks the misses.
    rows = (check.size + 1) // 2
    for place, task in enumerate(copy.tasks):
        column, row = divmod(place, rows)
        x, y = LEFT + column * WIDTH / 2, TOP + row * min(HEIGHT / rows, TALLEST_ROW)
        pdf.pen(11, colour=GREY)
        pdf.label(f"{place + 1})", x, y, 9, height=13, align="R")
        if isinstance(task, House):
            _draw_house(pdf, task, x + 12, y)
        else:
            _draw_question(pdf, task, x + 12, y)


def _draw_question(pdf: Document, task: Task, x: float, y: float) -> None:
    pdf.pen(22)
    pdf.label(f"{say(task.label)} =", x, y, 40, height=13, align="R")
    _draw_box(pdf, x + 43, y, 22, 13)


def _draw_house(pdf: Document, house: House, x: float, y: float) -> None:
    pdf.pen(22)
    pdf.label(f"{house.item.total} =", x, y, 20, height=11, align="R")
    pdf.label(say(house.between), x + 39, y, 10, height=11, align="C")
    for left in (x + 23, x + 49):
        _draw_box(pdf, left, y, 16, 11)
    pdf.pen(11)
    if floors := ",  ".join(say(way).replace(" ", "") for way in house.floors if way):
        pdf.label(_("not %(pairs)s") % {"pairs": floors}, x - 6, y + 11, 80, align="C")


def _draw_box(pdf: Document, x: float, y: float, width: float, height: float) -> None:
    with pdf.local_context(draw_color=GREY):
        pdf.rect(x, y, width, height, round_corners=True, corner_radius=2)


def _draw_keys(pdf: Document, check: Check) -> None:
    pdf.add_page()
    pdf.pen(18, bold=True)
    pdf.label(_("Answer key"), LEFT, 14, WIDTH)
    pdf.pen(11, colour=GREY)
    pdf.label(f"{check.classroom} · {check}", LEFT, 23, WIDTH)
    if check.is_timed:
        pdf.label(_("On paper there is no time limit, and the results say so."), LEFT, 272, WIDTH)
    width = WIDTH / len(check.forms)
    for column, letter in enumerate(sorted(check.forms)):
        x = LEFT + column * width
        pdf.pen(13, bold=True)
        pdf.label(_form_name(letter), x, KEY_TOP - 8, width)
        for place, task in enumerate(check.tasks_in(check.forms[letter])):
            y = KEY_TOP + place * KEY_ROW
            pdf.pen(9, colour=GREY)
            pdf.label(f"{place + 1})", x, y, 6, height=KEY_ROW, align="R")
            pdf.pen(13)
            pdf.label(solved(task), x + 9, y, width - 10, height=KEY_ROW)


def _form_name(letter: str) -> str:
    return _("Form %(letter)s") % {"letter": letter}
