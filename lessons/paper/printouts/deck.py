"""The whole deck to cut out, then a rule sheet for each game."""

from functools import cache
from itertools import chain, zip_longest
from math import ceil

from django.utils import translation
from django.utils.translation import gettext as _

from games.cards import SERPENT, Card, Cards, heads, tails
from games.decks import STANDARD_DECK
from lessons.common.jobs.progress import counted
from lessons.common.pdf import BERRY, GREY, INK, TEAL, Document
from lessons.paper.printouts.grid import Grid
from lessons.paper.printouts.rule_sheets import add_rule_sheets

# The size of a poker card, so that common sleeves fit.
WIDTH, HEIGHT = 63, 88
EDGE = 4
ART_TOP = 23
NUMBER_WIDTH = 16
FRAME_TOP, FRAME_CELL = 5.5, 7
GRID = Grid(columns=4, rows=2, width=WIDTH, height=HEIGHT)


@cache
def deck_pdf(language: str, *, outline: bool, backs: bool) -> bytes:
    """The deck's PDF. It is cached, because anyone may ask for it and it has few variants."""
    with translation.override(language):
        pdf = Document(_("Divozviri: the deck"), landscape=True)
        laid_out = _in_pairs(STANDARD_DECK.cards)
        sheets = ceil(len(laid_out) / GRID.size)
        for sheet in counted(range(sheets)):
            _add_faces(pdf, laid_out[sheet * GRID.size :][: GRID.size], outline)
            caption = _(
                "Sheet %(sheet)d of %(sheets)d. Print at actual size, and cut on the lines."
            )
            GRID.caption(pdf, caption % {"sheet": sheet + 1, "sheets": sheets})
            if backs:
                _add_backs(pdf, outline)
        add_rule_sheets(pdf, outline)
        return pdf.to_bytes()


def _in_pairs(deck: Cards) -> Cards:
    """Each head beside a tail: a cut that strays still leaves both bodies reaching the edge."""
    pairs = zip(heads(deck), tails(deck), strict=True)
    return (*chain.from_iterable(pairs), *(SERPENT,) * deck.count(SERPENT))


def _add_faces(pdf: Document, sheet: Cards, outline: bool) -> None:
    pdf.add_page()
    GRID.mark_cuts(pdf)
    for (x, y), card in zip_longest(GRID.places(pdf), sheet):
        if card:
            _draw_face(pdf, card, x, y, outline)
        else:
            _draw_spare(pdf, x, y)


def _draw_face(pdf: Document, card: Card, x: float, y: float, outline: bool) -> None:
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


def _draw_spare(pdf: Document, x: float, y: float) -> None:
    pdf.pen(8, colour=GREY)
    text = _("A spare, to draw a lost card on")
    pdf.label(text, x + EDGE, y + HEIGHT - 2 * EDGE, WIDTH - 2 * EDGE, align="C")


def _add_backs(pdf: Document, outline: bool) -> None:
    """A back's white border hides the millimetre or two by which a printer misses."""
    pdf.add_page()
    width = (HEIGHT - 2 * EDGE) * 0.7
    for x, y in GRID.places(pdf):
        pdf.art("card-back", x + (WIDTH - width) / 2, y + EDGE, width, outline=outline)
