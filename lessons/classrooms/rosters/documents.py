"""Reads the tables and paragraphs of a DOCX, an ODT or a web page."""

from collections.abc import Mapping
from html.parser import HTMLParser
from itertools import product
from xml.parsers import expat

from lessons.classrooms.rosters import limits, text, vocabulary
from lessons.classrooms.rosters.sheets import Row, Sheet

# What each format calls the parts of a document. Text counts only inside a "text" element.
_WORD = {
    **{"tbl": "table", "tr": "row", "tc": "cell", "p": "line", "t": "text", "numPr": "number"},
    **{"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-", "gridSpan": "span"},
    **dict.fromkeys(["del", "moveFrom", "Fallback", "tabs", "pPrChange"], "hidden"),
}
_OPEN_DOCUMENT = {
    **{"table": "table", "table-row": "row", "table-cell": "cell", "covered-table-cell": "cell"},
    **{"p": "line", "h": "line", "body": "text", "line-break": "\n", "tab": "\t", "s": " "},
    "list-item": "number",
    **dict.fromkeys(["tracked-changes", "annotation", "note"], "hidden"),
}
_WEB_PAGE = {
    **{"table": "table", "tr": "row", "td": "cell", "th": "cell", "br": "\n"},
    # Excel's "XML Spreadsheet 2003" differs from a web page only in these names.
    **{"row": "row", "cell": "cell"},
    **dict.fromkeys(["p", "div", "li", "h1", "h2", "h3", "caption"], "line"),
    **dict.fromkeys(["style", "script", "title", "xml", "documentproperties"], "hidden"),
}
_MAX_ELEMENTS = 300_000
# Stands for a number that the word processor would draw.
_NUMBER = "1. "


def from_word(xml: bytes) -> list[Sheet]:
    return _from_xml(xml, _WORD)


def from_open_document(xml: bytes) -> list[Sheet]:
    return _from_xml(xml, _OPEN_DOCUMENT)


def from_web_page(content: str) -> list[Sheet]:
    page = _WebPage()
    try:
        page.feed(content)
        page.close()
    except AssertionError:  # how html.parser reports a broken declaration
        raise limits.damaged() from None
    return page.document.sheets()


def _from_xml(xml: bytes, parts: Mapping[str, str]) -> list[Sheet]:
    def refuse_entities(*_declaration: object) -> None:
        raise limits.damaged()

    document = _Document(parts)
    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = refuse_entities
    parser.StartElementHandler = document.start
    parser.EndElementHandler = document.end
    parser.CharacterDataHandler = document.write
    try:
        parser.Parse(xml, True)
    except limits.RosterError:
        raise
    except (expat.ExpatError, LookupError, ValueError):
        raise limits.damaged() from None
    return document.sheets()


class _Document:
    """Collects rows and paragraphs as a parser meets them."""

    def __init__(self, parts: Mapping[str, str]) -> None:
        self.parts = parts
        self.depth = dict.fromkeys(["table", "hidden", "text"], 0)
        self.elements = 0
        self.rows: list[Row] = []
        self.paragraphs: list[str] = []
        self.pieces: list[str] = []
        self.span = 0
        # A web page leaves out the cells that one from above covers: (row, column) of each.
        self.covered: set[tuple[int, int]] = set()

    def start(self, tag: str, attributes: Mapping[str, str | None]) -> None:
        self.elements += 1
        if self.elements > _MAX_ELEMENTS:
            limits.check_rows(self.elements)
        part = self.parts.get(tag.rpartition(":")[2], "")
        if part in {"table", "row", "cell"}:
            self._finish_text()
        if part == "table":
            self._keep_heading()
        if part in self.depth:
            self.depth[part] += 1
        elif part == "row":
            self.rows.append([])
        elif part in {"cell", "span"}:
            self._open_cell(attributes)
        elif part == "line":  # a web page need not close the one before
            if self.pieces and self.pieces[-1] not in {"\n", _NUMBER}:
                self.pieces.append("\n")
        elif part and not self.depth["hidden"]:
            self.pieces.append(_NUMBER if part == "number" else part)

    def end(self, tag: str) -> None:
        part = self.parts.get(tag.rpartition(":")[2], "")
        if part in {"table", "row", "cell"}:
            self._finish_text()
        if part in self.depth:
            self.depth[part] = max(0, self.depth[part] - 1)
        elif part == "line":
            self.pieces.append("\n")

    def write(self, characters: str) -> None:
        if self.depth["text"] and not self.depth["hidden"]:
            self.pieces.append(characters.replace("\n", " ").replace("\r", " "))

    def sheets(self) -> list[Sheet]:
        """The tables run on as one, since a long list is often split at a page's end."""
        self._finish_text()
        rows = self.rows
        if len(rows) == 1:  # a table used only to set a list in columns
            rows = text.split("\n".join(rows[0]))
        around = text.split("".join(self.paragraphs))
        return [Sheet("", rows), Sheet("", around, is_aside=True)]

    def _open_cell(self, attributes: Mapping[str, str | None]) -> None:
        self.span = _count(attributes.get("colspan") or attributes.get("w:val"))
        if not self.rows or len(row := self.rows[-1]) > limits.MAX_COLUMNS:
            return
        while (len(self.rows), len(row)) in self.covered:
            row.append("")
        rows = min(_count(attributes.get("rowspan")), limits.MAX_ROWS - len(self.rows))
        below = range(len(self.rows) + 1, len(self.rows) + rows)
        across = range(len(row), min(len(row) + self.span, limits.MAX_COLUMNS))
        self.covered.update(product(below, across))

    def _keep_heading(self) -> None:
        """A later table under "Parents" must not run on as more of the class."""
        heading = "".join(self.paragraphs[-1:]).strip().rpartition("\n")[2]
        if self.rows and vocabulary.heads_others(heading[: limits.MAX_CELL_LENGTH]):
            self.rows.append([heading])

    def _finish_text(self) -> None:
        content = "".join(self.pieces)
        if self.span and self.rows:
            self.rows[-1] += [content.strip()] + [""] * (self.span - 1)
        elif not self.depth["table"]:
            self.paragraphs.append(content)
        self.pieces, self.span = [], 0


def _count(span: str | None) -> int:
    return int(span) if span and span.isdecimal() and len(span) < 3 else 1


class _WebPage(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.document = _Document(_WEB_PAGE)
        self.document.depth["text"] = 1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.document.start(tag, dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        self.document.end(tag)

    def handle_data(self, data: str) -> None:
        self.document.write(data)
