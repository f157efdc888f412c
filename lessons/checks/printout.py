"""A check on A4: a named sheet for each pupil, then the key to every form."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lessons.checks.models import Check, Copy
from lessons.common.pdf import GREY, Document

LEFT, WIDTH = 15, 180
TOP, HEIGHT, TALLEST_ROW = 52, 230, 24
KEY_TOP, KEY_ROW = 42, 9


def check_pdf(check: Check, copies: Sequence[Copy]) -> bytes:
    pdf = Document(str(check))
    pdf.set_auto_page_break(False)
    for copy in copies:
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
    pdf.divider(44)
    # Down two columns, as on the page where the teacher ticks the misses.
    rows = (check.size + 1) // 2
    for place, fact in enumerate(copy.facts):
        column, row = divmod(place, rows)
        x, y = LEFT + column * WIDTH / 2, TOP + row * min(HEIGHT / rows, TALLEST_ROW)
        pdf.pen(11, colour=GREY)
        pdf.label(f"{place + 1})", x, y, 9, height=13, align="R")
        pdf.pen(22)
        pdf.label(f"{fact} =", x + 12, y, 34, height=13, align="R")
        with pdf.local_context(draw_color=GREY):
            pdf.rect(x + 49, y, 22, 13, round_corners=True, corner_radius=2)


def _draw_keys(pdf: Document, check: Check) -> None:
    pdf.add_page()
    pdf.pen(18, bold=True)
    pdf.label(_("Answer key"), LEFT, 14, WIDTH)
    pdf.pen(11, colour=GREY)
    pdf.label(f"{check.classroom} · {check}", LEFT, 23, WIDTH)
    width = WIDTH / len(check.forms)
    for column, letter in enumerate(sorted(check.forms)):
        x = LEFT + column * width
        pdf.pen(13, bold=True)
        pdf.label(_form_name(letter), x, KEY_TOP - 8, width)
        for place, fact in enumerate(check.facts_in(check.forms[letter])):
            y = KEY_TOP + place * KEY_ROW
            pdf.pen(9, colour=GREY)
            pdf.label(f"{place + 1})", x, y, 6, height=KEY_ROW, align="R")
            pdf.pen(13)
            pdf.label(f"{fact} = {fact.value}", x + 9, y, width - 10, height=KEY_ROW)


def _form_name(letter: str) -> str:
    return _("Form %(letter)s") % {"letter": letter}
