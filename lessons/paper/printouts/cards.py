"""The face of a printed card."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from games.cards import Card
from lessons.common.pdf.colours import BERRY, GREY, INK, TEAL

if TYPE_CHECKING:
    from lessons.common.pdf.document import Document

# The size of a poker card, so that common sleeves fit.
WIDTH, HEIGHT = 63, 88
EDGE = 4
ART_TOP = 23
NUMBER_WIDTH = 16
FRAME_TOP, FRAME_CELL = 5.5, 7


def draw_face(pdf: Document, card: Card, x: float, y: float, outline: bool) -> None:
    if card.is_serpent:
        pdf.pen(24, bold=True)
        pdf.label(_("Serpent"), x + EDGE, y + FRAME_TOP, WIDTH - 2 * EDGE, height=14, align="C")
        pdf.art("serpent", x + 2, y + ART_TOP + 2, WIDTH - 4, outline=outline)
        return
    # The body runs right to the card's edge, where it meets the other half.
    with pdf.rect_clip(x, y, WIDTH, HEIGHT):
        name = f"{'head' if card.is_head else 'tail'}-{card.number}"
        art_width = WIDTH - 2
        left = x + WIDTH - art_width if card.is_head else x
        pdf.art(name, left, y + ART_TOP + 1, art_width, outline=outline)
    colour = INK if outline else TEAL if card.is_head else BERRY
    frame_width = 5 * FRAME_CELL
    number_x = x + EDGE if card.is_head else x + WIDTH - EDGE - NUMBER_WIDTH
    frame_x = x + WIDTH - EDGE - frame_width if card.is_head else x + EDGE
    pdf.pen(68, bold=True, colour=colour)
    pdf.label(str(card.number), number_x, y + FRAME_TOP, NUMBER_WIDTH, height=14, align="C")
    _draw_ten_frame(pdf, card.number, frame_x, y + FRAME_TOP, colour)


def _draw_ten_frame(pdf: Document, number: int, x: float, y: float, colour: str) -> None:
    with pdf.local_context(draw_color=colour, fill_color=colour, line_width=0.3):
        for index in range(10):
            row, column = divmod(index, 5)
            left, top = x + column * FRAME_CELL, y + row * FRAME_CELL
            pdf.rect(left, top, FRAME_CELL, FRAME_CELL)
            if index < number:
                pdf.circle(left + FRAME_CELL / 2, top + FRAME_CELL / 2, FRAME_CELL / 3, style="F")


def draw_spare(pdf: Document, x: float, y: float) -> None:
    pdf.pen(8, colour=GREY)
    text = _("A spare, to draw a lost card on")
    pdf.label(text, x + EDGE, y + HEIGHT - 2 * EDGE, WIDTH - 2 * EDGE, align="C")


def draw_back(pdf: Document, x: float, y: float, outline: bool) -> None:
    """The white border hides the millimetre or two by which a printer misses."""
    height = HEIGHT - 2 * EDGE
    width = height * 0.7
    pdf.art("card-back", x + (WIDTH - width) / 2, y + EDGE, width, outline=outline)
