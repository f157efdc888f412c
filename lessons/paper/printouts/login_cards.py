"""A card for each pupil, with all that a child who cannot read needs to sign in."""

from collections.abc import Sequence

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.short_names import numbered
from lessons.common.jobs.progress import counted
from lessons.common.pdf import FAINT, GREY, TEAL, Document
from lessons.paper.printouts.grid import Grid

GRID = Grid(columns=2, rows=4, width=92, height=65)
EDGE = 5
INSIDE = GRID.width - 2 * EDGE
CREATURE_WIDTH = 30
PICTURE_BOX, PICTURE_GAP = 22, 8
QR_SIZE = 24


def login_cards_pdf(classroom: Classroom, pupils: Sequence[Pupil]) -> bytes:
    pdf = Document(_("Login cards"))
    for first in counted(range(0, len(pupils), GRID.size)):
        pdf.add_page()
        GRID.mark_cuts(pdf)
        GRID.caption(pdf, _("Cut on the lines, and give each child only their own card."))
        for (x, y), pupil in zip(GRID.places(pdf), pupils[first:], strict=False):
            draw_name(pdf, pupil, x + EDGE, y + 3)
            _draw_password(pdf, pupil, x + EDGE, y + 21)
            _draw_class(pdf, classroom, x + EDGE, y + 46)
    return pdf.to_bytes()


def draw_name(pdf: Document, pupil: Pupil, x: float, y: float) -> None:
    pdf.creature(pupil.head, pupil.tail, x, y, CREATURE_WIDTH)
    left, width = x + CREATURE_WIDTH + 3, INSIDE - CREATURE_WIDTH - 3
    pdf.pen(20, bold=True)
    pdf.label(pupil.given_name, left, y, width, height=10)
    pdf.pen(12)
    pdf.label(numbered(pupil.family_name, pupil), left, y + 9.5, width)


def _draw_password(pdf: Document, pupil: Pupil, x: float, y: float) -> None:
    for index, picture in enumerate(pupil.pictures.split()):
        left = x + index * (PICTURE_BOX + PICTURE_GAP)
        with pdf.local_context(draw_color=FAINT, line_width=0.4):
            pdf.rect(left, y, PICTURE_BOX, PICTURE_BOX, round_corners=True, corner_radius=3)
        pdf.art(f"picture-{picture}", left + 2.5, y + 2.5, PICTURE_BOX - 5)
        pdf.pen(10, bold=True, colour=TEAL)
        pdf.label(str(index + 1), left + 1.3, y + 0.5, 4)
        if index:
            pdf.art("icon-next", left - PICTURE_GAP + 1.5, y + PICTURE_BOX / 2 - 2.5, 5)


def _draw_class(pdf: Document, classroom: Classroom, x: float, y: float) -> None:
    width = INSIDE - QR_SIZE if settings.PUBLIC_URL else INSIDE
    pdf.pen(9, colour=GREY)
    pdf.label(_("Code of class %(name)s") % {"name": classroom.name}, x, y - 1, width)
    pdf.pen(18, bold=True)
    pdf.label(classroom.spaced_code, x, y + 3, width, height=7.5)
    # A laptop's address changes, and means nothing at home, so only a public one is printed.
    if settings.PUBLIC_URL:
        pdf.pen(9)
        pdf.label(settings.PUBLIC_URL.partition("://")[2], x, y + 10.5, width)
        address = f"{settings.PUBLIC_URL}{reverse('signin:start')}?code={classroom.code}"
        pdf.qr_code(address, x + width + 4, y - 2, QR_SIZE - 4)
