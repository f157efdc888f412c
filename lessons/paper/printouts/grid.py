"""Cards that touch one another on a page, so that one cut serves two of them."""

from itertools import product
from typing import NamedTuple

from lessons.common.pdf import FAINT, GREY, INK, Document

# How far from the cards a cut mark starts and ends.
MARK_FROM, MARK_TO = 1.5, 6


class Grid(NamedTuple):
    """The grid is centred, so a sheet's back lines up whichever edge the printer turns it on."""

    columns: int
    rows: int
    width: float
    height: float

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def places(self, pdf: Document) -> list[tuple[float, float]]:
        """Each card's top left corner, row by row."""
        xs, ys = self._cuts(pdf)
        return [(x, y) for y, x in product(ys[:-1], xs[:-1])]

    def mark_cuts(self, pdf: Document) -> None:
        """Marks in the margins for a ruler, and faint lines for scissors."""
        xs, ys = self._cuts(pdf)
        with pdf.local_context(draw_color=FAINT, line_width=0.15):
            for x in xs:
                pdf.line(x, ys[0], x, ys[-1])
            for y in ys:
                pdf.line(xs[0], y, xs[-1], y)
        with pdf.local_context(draw_color=INK, line_width=0.25):
            for end, outward in ((0, -1), (-1, 1)):
                start, stop = outward * MARK_FROM, outward * MARK_TO
                for x in xs:
                    pdf.line(x, ys[end] + start, x, ys[end] + stop)
                for y in ys:
                    pdf.line(xs[end] + start, y, xs[end] + stop, y)

    def caption(self, pdf: Document, text: str) -> None:
        """One line in the top margin, clear of the cut marks."""
        xs, ys = self._cuts(pdf)
        pdf.pen(8, colour=GREY)
        pdf.label(text, xs[0], ys[0] - MARK_TO - 4, xs[-1] - xs[0], align="C")

    def _cuts(self, pdf: Document) -> tuple[list[float], list[float]]:
        left = (pdf.w - self.columns * self.width) / 2
        top = (pdf.h - self.rows * self.height) / 2
        return (
            [left + column * self.width for column in range(self.columns + 1)],
            [top + row * self.height for row in range(self.rows + 1)],
        )
