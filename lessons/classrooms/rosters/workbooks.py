"""Reads XLSX and XLS. calamine gives the values, but not what is hidden or struck out."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse

import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lessons.classrooms.rosters.documents import attribute, is_on
from lessons.classrooms.rosters.sheets import MAX_COLUMNS, Row

_LINKS = "_rels/workbook.xml.rels"
Marks = Iterator[tuple[int, tuple[list[int], bool]]]
"""For a row's number: its struck columns, and whether it is hidden."""


def read(data: bytes, parts: dict[str, bytes]) -> Iterator[tuple[str, Iterator[Row]]]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for at, about in enumerate(workbook.sheets_metadata):
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            values = workbook.get_sheet_by_index(at).to_python(skip_empty_area=False)
            marks = dict(_xlsx_marks(parts, at) if parts else _xls_marks(data, about.name))
            cells = ([str(cell).removesuffix(".0") for cell in row[:MAX_COLUMNS]] for row in values)
            rows = (Row(number, row, *marks.get(number, ())) for number, row in enumerate(cells, 1))
            yield about.name, (row for row in rows if any(row.cells))


def _xls_marks(data: bytes, title: str) -> Marks:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    sheet = book.sheet_by_name(title)
    for at in range(sheet.nrows):
        fonts = [book.font_list[book.xf_list[cell.xf_index].font_index] for cell in sheet.row(at)]
        is_hidden = at in sheet.rowinfo_map and bool(sheet.rowinfo_map[at].hidden)
        yield at + 1, ([column for column, font in enumerate(fonts) if font.struck_out], is_hidden)


def _xlsx_marks(parts: dict[str, bytes], index: int) -> Marks:
    def found(part: str, path: str) -> list[Element]:
        return fromstring(parts.get(f"xl/{part}", b"<none/>")).findall(path)  # noqa: S314

    fonts = enumerate(found("styles.xml", "{*}fonts/*"))
    striking = {str(at) for at, font in fonts if any(map(is_on, font.findall("{*}strike")))}
    styles = enumerate(found("styles.xml", "{*}cellXfs/*"))
    struck = {str(at) for at, style in styles if style.get("fontId") in striking}
    links = {link.get("Id"): link.get("Target", "") for link in found(_LINKS, "*")}
    target = links[attribute(found("workbook.xml", "{*}sheets/*")[index], "id")]
    content = parts[target[1:] if target.startswith("/") else f"xl/{target}"]
    number = 0
    for _event, row in iterparse(io.BytesIO(content)):  # noqa: S314
        if row.tag.endswith("}row"):
            number = int(row.get("r", number + 1))
            cells = [(at, cell.get("r")) for at, cell in enumerate(row) if cell.get("s") in struck]
            columns = [_column(address) if address else at for at, address in cells]
            yield number, (columns, row.get("hidden") in {"1", "true"})
            row.clear()


def _column(address: str) -> int:
    return ord(address[0]) - ord("A") + (0 if address[1].isdigit() else 26)
