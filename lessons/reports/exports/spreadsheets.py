"""The one door for spreadsheets. Memory stays bounded, and text never becomes a formula."""

import codecs
import csv
import io
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import chain, islice
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import get_language

from lessons.common.jobs.progress import counted, scratch_folder

Cell = str | int | date | None

# Excel splits a CSV at the list separator of the computer's region.
SEPARATORS = {"uk": ";", "en": ","}
STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")
ROWS_AT_ONCE, BYTES_AT_ONCE = 1000, 64 * 1024
# Excel's own limits, less the header and room for a sheet's number.
ROWS_ON_A_SHEET, LONGEST_TITLE = 1_048_575, 27
NARROWEST, WIDEST = 11, 40


class Sheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def separator_for(request: HttpRequest) -> str:
    return SEPARATORS.get(request.GET.get("excel", "")) or SEPARATORS[get_language()]


def as_file(sheet: Sheet, extension: str, separator: str) -> Iterator[bytes]:
    return as_xlsx([sheet]) if extension == "xlsx" else as_csv(sheet, separator)


def as_csv(sheet: Sheet, separator: str) -> Iterator[bytes]:
    # Without the mark, Excel reads UTF-8 as the region's old code page.
    yield codecs.BOM_UTF8
    rows = chain([sheet.header], sheet.rows)
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(map(_defused, row) for row in batch)
        yield text.getvalue().encode()


def _defused(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(STARTS_A_FORMULA) else cell


def as_xlsx(sheets: Iterable[Sheet]) -> Iterator[bytes]:
    """Rows go to a scratch folder as they come, and the finished file is sent in pieces."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with (
        tempfile.TemporaryDirectory(dir=scratch_folder()) as folder,
        tempfile.TemporaryFile(dir=folder) as file,
    ):
        try:
            with Workbook(file, {"constant_memory": True, "tmpdir": folder}) as workbook:
                for sheet in counted(list(sheets)):
                    _write_sheet(workbook, sheet)
        except FileCreateError as error:
            raise error.args[0] from None  # The system's own error, which tells a full disk.
        file.seek(0)
        while piece := file.read(BYTES_AT_ONCE):
            yield piece


def _write_sheet(workbook: Any, sheet: Sheet, number: int = 1) -> None:
    rows = iter(sheet.rows)
    first = list(islice(rows, min(ROWS_AT_ONCE, ROWS_ON_A_SHEET)))
    if number > 1 and not first:
        return
    title = sheet.title[:LONGEST_TITLE] + (f" {number}" if number > 1 else "")
    page = workbook.add_worksheet(title)
    page.freeze_panes(1, 0)
    bold = workbook.add_format({"bold": True, "text_wrap": True, "valign": "top"})
    for column, heading in enumerate(sheet.header):
        longest = max((len(str(row[column] or "")) for row in first), default=0)
        page.set_column(column, column, min(max(longest + 2, NARROWEST), WIDEST))
        page.write_string(0, column, heading, bold)
    # Excel's built-in formats, which each region shows in its own way.
    formats: dict[type, Any] = {
        kind: workbook.add_format({"num_format": n}) for kind, n in [(date, 14), (datetime, 22)]
    }
    line = 0
    for line, row in enumerate(islice(chain(first, rows), ROWS_ON_A_SHEET), 1):
        for column, cell in enumerate(row):
            _write_cell(page, line, column, cell, formats)
    page.autofilter(0, 0, line, len(sheet.header) - 1)
    if line == ROWS_ON_A_SHEET:
        _write_sheet(workbook, sheet._replace(rows=rows), number + 1)


def _write_cell(page: Any, line: int, column: int, cell: Cell, formats: dict[type, Any]) -> None:
    if isinstance(cell, date):
        page.write_datetime(line, column, cell, formats[type(cell)])
    elif isinstance(cell, int):
        page.write_number(line, column, cell)
    elif cell:
        page.write_string(line, column, cell)
