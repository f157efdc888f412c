"""What every PDF shares: our font, palette and drawings, and text that fits its place.

fpdf2 is large and slow to load, so a job's function imports a printout on use.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, cast
from xml.etree import ElementTree

import font_source_sans_pro
import segno
from django.contrib.staticfiles import finders
from django.utils.translation import get_language
from fpdf import FPDF
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.enums import Align, MethodReturnValue, XPos, YPos
from fpdf.svg import SVGObject

from lessons.common.emoji import without_emoji

# The site's palette, for paper.
INK = "#33284a"
GREY = "#6b6280"
FAINT = "#c9c4d4"
WHITE = "#ffffff"
CREAM = "#fff8ea"
MAT = "#e3f1d8"
TEAL = "#0b6e6e"
BERRY = "#a3316f"

FONT = "sans"
FONT_FILES = {"": "SourceSansPro-Regular.ttf", "B": "SourceSansPro-Bold.ttf"}
MARGIN = 15
LINE_HEIGHT = 1.3
SMALLEST_SIZE = 7
# Marks that are invisible, or that only change the look of the sign before them.
UNSEEN = {"Cc", "Cf", "Mn", "Me"}
QR_QUIET_ZONE = 4
SHAPES = {"path", "circle", "ellipse", "rect"}
DETAIL_WIDTH = "0.8"


class _Stamp(GraphicsContext):
    """A drawing that is turned into PDF operators once: a class's printout repeats it often."""

    def __init__(self, svg: SVGObject) -> None:
        super().__init__()
        self.add_item(svg.base_group, clone=False)
        self.width = cast("list[float]", svg.viewbox)[2]
        self._rendered: Any = None

    def render(self, *args: Any, **kwargs: Any) -> Any:
        self._rendered = self._rendered or super().render(*args, **kwargs)
        return self._rendered


class Document(FPDF):
    """Lengths are millimetres from the page's top left corner, and text sizes are points."""

    def __init__(self, title: str, *, landscape: bool = False) -> None:
        super().__init__(orientation="L" if landscape else "P", format="A4")
        # Otherwise "{nb}" in a name or a comment would turn into the number of pages.
        self.alias_nb_pages("")
        for style, file in FONT_FILES.items():
            self.add_font(FONT, style, Path(font_source_sans_pro.font_directory, file))
        self.set_margin(MARGIN)
        self.c_margin = 0
        self.set_title(title)
        self.set_creator("Divozviri")
        self.set_lang(get_language() or "en")
        self.set_draw_color(INK)
        self.pen()
        self._stamps: dict[tuple[str, bool], _Stamp] = {}

    def to_bytes(self) -> bytes:
        return bytes(self.output())

    # Text

    def pen(self, size: float = 11, *, bold: bool = False, colour: str = INK) -> None:
        """Choose how the text after this looks."""
        self.set_font(FONT, "B" if bold else "", size)
        self.set_text_color(colour)

    def normalize_text(self, text: str) -> str:
        """fpdf2 passes all text through here, so no caller can forget what the font lacks."""
        text = without_emoji(unicodedata.normalize("NFC", str(text)))
        return "".join(map(self._printable, text))

    def _printable(self, character: str) -> str:
        if character == "\n":
            return character
        if character.isspace() and character != "\N{NO-BREAK SPACE}":
            return "" if character == "\r" else " "
        if unicodedata.category(character) in UNSEEN:
            return ""
        return character if ord(character) in self.current_font.cmap else "?"  # type: ignore[union-attr]

    def label(
        self, text: str, x: float, y: float, width: float, *, height: float = 0, align: str = "L"
    ) -> None:
        """One line in a box. Long text gets smaller, and at the smallest size ends in "…"."""
        size = self.font_size_pt
        height = height or self.font_size * LINE_HEIGHT
        text = self.normalize_text(text).replace("\n", " ")
        if (natural := self.get_string_width(text)) > width:
            self.set_font_size(max(size * width / natural * 0.99, min(size, SMALLEST_SIZE)))
            text = self._cut_to(text, width)
        room = width - self.get_string_width(text)
        # Capitals are about two thirds of the size tall, and it is they that look centred.
        baseline = y + height / 2 + self.font_size / 3
        self.text(x + room * {"L": 0, "C": 0.5, "R": 1}[align], baseline, text)
        self.set_font_size(size)

    def _cut_to(self, text: str, width: float) -> str:
        while text != "…" and (natural := self.get_string_width(text)) > width:
            text = text[: min(int(len(text) * width / natural), len(text) - 2)] + "…"
        return text

    def paragraph(self, text: str, width: float = 0) -> None:
        """Wrapped text at the present position, to the right margin unless given a width."""
        line = self.font_size * LINE_HEIGHT
        self.multi_cell(width, line, text, align=Align.L, new_x=XPos.LEFT, new_y=YPos.NEXT)
        self.set_xy(self.x, self.y + 2)

    def paragraph_height(self, text: str, width: float = 0) -> float:
        line = self.font_size * LINE_HEIGHT
        height = self.multi_cell(width, line, text, dry_run=True, output=MethodReturnValue.HEIGHT)
        return cast("float", height)

    # Pictures

    def art(self, name: str, x: float, y: float, width: float, *, outline: bool = False) -> None:
        """A drawing from ``static/art``, as tall as its shape makes it."""
        if (name, outline) not in self._stamps:
            self._stamps[name, outline] = _Stamp(SVGObject(_drawing(name, outline)))
        stamp = self._stamps[name, outline]
        with self.transform(Transform.scaling(width / stamp.width).translate(x, y)):
            self.draw_path(stamp, copy=False)

    def creature(
        self, head: int, tail: int, x: float, y: float, width: float, *, outline: bool = False
    ) -> None:
        """A head joined to a tail, half as tall as it is wide."""
        half = width / 2
        # The halves overlap a little, or viewers draw a hairline down the seam.
        self.art(f"tail-{tail}", x + half * 0.995, y, half, outline=outline)
        self.art(f"head-{head}", x, y, half, outline=outline)

    def divider(self, y: float) -> None:
        """A faint line from margin to margin."""
        with self.local_context(draw_color=FAINT):
            self.line(self.l_margin, y, self.l_margin + self.epw, y)

    def qr_code(self, text: str, x: float, y: float, size: float) -> None:
        """A square code, with the white border that scanners need inside ``size``."""
        rows = segno.make_qr(text, error="m").matrix
        cell = size / (len(rows) + 2 * QR_QUIET_ZONE)
        with self.local_context(fill_color=WHITE):
            self.rect(x, y, size, size, style="F")
        with self.local_context(fill_color="#000000"):
            for top, row in enumerate(rows, QR_QUIET_ZONE):
                left = QR_QUIET_ZONE
                for dark, run in groupby(row):
                    cells = len(list(run))
                    if dark:
                        self.rect(x + left * cell, y + top * cell, cells * cell, cell, style="F")
                    left += cells


@cache
def _drawing(name: str, outline: bool) -> bytes:
    """The SVG of ``static/art/NAME.svg``, in colour or as an outline to colour in."""
    path = finders.find(f"art/{name}.svg")
    if not path:
        raise LookupError(f"There is no drawing named {name!r}.")
    source = re.sub("<title>.*?</title>", "", Path(path).read_text(encoding="utf-8"))
    root = ElementTree.fromstring(source.replace("currentColor", INK))  # noqa: S314 (our own file)
    if outline:
        for element in root.iter():
            if element.tag.rpartition("}")[2] in SHAPES:
                _take_the_colour_out(element)
    return ElementTree.tostring(root)


def _take_the_colour_out(shape: ElementTree.Element) -> None:
    """Eyes stay dark, and a patch that only its colour showed gets a thin line."""
    fill, stroke = shape.get("fill", "none"), shape.get("stroke", INK)
    coloured = fill not in {"none", INK, "#fff"}
    if coloured:
        shape.set("fill", WHITE)
    if (stroke == "none" and coloured) or (stroke not in {"none", INK} and fill == "none"):
        shape.set("stroke-width", DETAIL_WIDTH)
        shape.set("stroke", INK)
