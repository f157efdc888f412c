"""The whole deck to cut out, then a rule sheet for each game."""

from __future__ import annotations

from functools import cache
from itertools import chain, zip_longest
from math import ceil
from typing import TYPE_CHECKING

from django.utils import translation
from django.utils.translation import gettext as _

from games.cards import SERPENT, Cards, heads, tails
from games.decks import STANDARD_DECK
from lessons.common.pdf import new_document
from lessons.paper.printouts import cards
from lessons.paper.printouts.grid import Grid
from lessons.paper.printouts.rule_sheets import add_rule_sheets

if TYPE_CHECKING:
    from lessons.common.pdf.document import Document

GRID = Grid(columns=4, rows=2, width=cards.WIDTH, height=cards.HEIGHT)


@cache
def deck_pdf(language: str, *, outline: bool, backs: bool) -> bytes:
    """Cached, because anyone may ask for it and there are only a few of them."""
    with translation.override(language):
        pdf = new_document(_("Divozviri: the deck"), landscape=True)
        laid_out = _in_pairs(STANDARD_DECK.cards)
        sheets = ceil(len(laid_out) / GRID.size)
        for sheet in range(sheets):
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
            cards.draw_face(pdf, card, x, y, outline)
        else:
            cards.draw_spare(pdf, x, y)


def _add_backs(pdf: Document, outline: bool) -> None:
    pdf.add_page()
    for x, y in GRID.places(pdf):
        cards.draw_back(pdf, x, y, outline)
