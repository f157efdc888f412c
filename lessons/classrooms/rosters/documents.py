"""Reads the tables and paragraphs of a DOCX, an ODT, an ODS or a web page, in their order.

Their elements differ only in name. The libraries for DOCX alone lose hidden or inserted text.
"""

import re
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element, fromstring

import tinyhtml5

from lessons.classrooms.rosters.sheets import MAX_COLUMNS, MAX_ROWS, Row, check_size

_ROWS = {"tr", "table-row", "Row"}
_CELLS = {"tc", "td", "th", "table-cell", "covered-table-cell", "Cell"}
_LINES = {"p", "h", "li", "div", "h1", "h2", "h3", "caption"}
_UNSEEN = {"delText", "instrText", "moveFrom", "Fallback", "tabs", "pPrChange", "tracked-changes"}
_UNSEEN |= {"annotation", "note", "head", "style", "script", "DocumentProperties"}
_SIGNS = {"br": "\n", "cr": "\n", "line-break": "\n", "tab": "\t", "s": " ", "noBreakHyphen": "-"}
_SIGNS["numPr"] = "1. "  # a number that the word processor would draw


def from_markup(content: str) -> Iterator[tuple[str, Iterator[Row]]]:
    check_size(
        re.findall("(?i)<(?:tr|div|p|li)\\b", content), 2 * MAX_ROWS
    )  # before the slow parsing
    is_xml = "<Workbook" in content[:1000]  # Excel's "XML Spreadsheet 2003"
    return from_tree(fromstring(content) if is_xml else tinyhtml5.parse(content))  # noqa: S314


def from_tree(root: Element) -> Iterator[tuple[str, Iterator[Row]]]:
    def styles(name: str, values: set[str]) -> set[str]:
        found = root.iterfind("{*}automatic-styles/*")
        return {attribute(s, "name") for s in found if {attribute(p, name) for p in s} & values}

    striking, hidden = styles("text-line-through-style", {"solid"}), styles("display", {"false"})
    for sheet in root.findall("*/{*}spreadsheet/{*}table") or [root]:
        if attribute(sheet, "style-name") not in hidden:
            yield attribute(sheet, "name"), _rows(sheet, striking)


def attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.split("}")[-1] == name), "")


def is_on(switch: Element) -> bool:
    return attribute(switch, "val") not in {"0", "false"}


def _rows(sheet: Element, striking: set[str]) -> Iterator[Row]:
    number = 0
    covered: dict[int, int] = {}  # a web page omits the cells under a tall one: column, last row
    for block in _found(sheet, _ROWS | _LINES):
        is_paragraph = _tag(block) in _LINES
        cells: list[str] = []
        struck = []
        for cell in [block] if is_paragraph else islice(_found(block, _CELLS), MAX_COLUMNS):
            while covered.get(len(cells), 0) > number:
                cells.append("")
            covered[len(cells)] = number + _count(cell, "rowspan")
            whole, standing = _text(cell).strip(), _text(cell, striking).strip()
            is_struck = whole != standing and not re.search(r"[^\W\d_]", standing)
            struck += [len(cells)] * is_struck
            repeated = min(_count(cell, "number-columns-repeated"), MAX_COLUMNS)
            span = cell.find("{*}tcPr/{*}gridSpan")
            width = _count(cell, "colspan") if span is None else _count(span, "val")
            cells += [whole if is_struck else standing] * repeated + [""] * min(width - 1, 99)
        copies = _count(block, "number-rows-repeated")
        for at in range(copies if any(cells) else 0):
            yield Row(number + at + 1, cells[:MAX_COLUMNS], struck, _is_hidden(block), is_paragraph)
        number += copies


def _found(parent: Element, tags: set[str]) -> Iterator[Element]:
    """The outermost elements of these kinds, but for one that only wraps a table."""
    for child in parent:
        wraps = tags != _CELLS and any(_tag(inner) in _ROWS for inner in child.iterfind("*//*"))
        if _tag(child) in tags and not wraps:
            yield child
        elif _tag(child) not in _UNSEEN:
            yield from _found(child, tags)


def _text(element: Element, striking: set[str] | None = None) -> str:
    """With the styles that strike, what is struck out is left out."""
    tag = _tag(element)
    if not tag or tag in _UNSEEN or (striking is not None and _is_struck(element, striking)):
        return ""
    pieces = [_SIGNS.get(tag, ""), _flowing(element.text)]
    pieces += (_text(child, striking) + _flowing(child.tail) for child in element)
    return "".join(pieces) + "\n" * (tag in _LINES)


def _is_struck(element: Element, striking: set[str]) -> bool:
    return (
        any(is_on(s) for s in element.iterfind("{*}rPr/*") if _tag(s) in {"strike", "dstrike"})
        or attribute(element, "style-name") in striking
        or "line-through" in element.get("style", "")
        or (_tag(element) in {"s", "strike", "del"} and bool(element.text or len(element)))
    )


def _is_hidden(block: Element) -> bool:
    runs = block.findall(".//{*}r/{*}t/..")
    return (
        attribute(block, "visibility") in {"collapse", "filter"}
        or bool(re.search(r"display: *none", block.get("style", "")))
        or (bool(runs) and all(any(map(is_on, run.findall("*/{*}vanish"))) for run in runs))
    )


def _tag(element: Element) -> str:
    return element.tag.split("}")[-1] if isinstance(element.tag, str) else ""  # else a comment


def _flowing(text: str | None) -> str:
    return re.sub(r"\s*\n\s*", " ", text or "")


def _count(element: Element, name: str) -> int:
    return int(value) if (value := attribute(element, name)).isdecimal() else 1
