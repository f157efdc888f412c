"""A slip for each child to take home, with their link as a QR code."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lessons.common.jobs.progress import counted
from lessons.common.pdf import GREY, Document
from lessons.homework.models import ChildLink
from lessons.paper.printouts.login_cards import EDGE, GRID, INSIDE, draw_name

QR_SIZE = 36


def slips_pdf(links: Sequence[ChildLink]) -> bytes:
    pdf = Document(_("Links for playing at home"))
    pdf.set_auto_page_break(False)
    for first in counted(range(0, len(links), GRID.size)):
        pdf.add_page()
        GRID.mark_cuts(pdf)
        GRID.caption(pdf, _("Cut on the lines, and give each child only their own slip."))
        for (x, y), link in zip(GRID.places(pdf), links[first:], strict=False):
            draw_name(pdf, link.pupil, x + EDGE, y + 3)
            _draw_link(pdf, link, x + EDGE, y + 20)
    return pdf.to_bytes()


def _draw_link(pdf: Document, link: ChildLink, x: float, y: float) -> None:
    width = INSIDE - QR_SIZE
    pdf.qr_code(link.address, x + width + 2, y, QR_SIZE)
    pdf.pen(11, bold=True)
    pdf.label(_("Divozviri at home"), x, y + 2, width)
    pdf.set_xy(x, y + 8)
    pdf.pen(9)
    pdf.paragraph(_("Point a phone’s camera at the code, and tap the creature."), width)
    pdf.paragraph(_("It needs no password, so keep it in the family."), width)
    pdf.pen(8, colour=GREY)
    pdf.label(link.address, x, y + QR_SIZE + 1, INSIDE)
