"""The site's drawings, made ready for paper."""

import re
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from django.contrib.staticfiles import finders

from lessons.common.pdf.colours import INK, WHITE

SHAPES = {"path", "circle", "ellipse", "rect"}
DETAIL_WIDTH = "0.8"


@cache
def drawing(name: str, outline: bool = False) -> bytes:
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
