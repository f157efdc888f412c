"""The script that `workbooks` runs: a workbook in, the text of its visible sheets out, as JSON."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 256 * 1024 * 1024
MAX_CELLS = 2_000_000


def cap_memory() -> None:
    """Where the system offers no cap, the caller's time limit is the only one."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


def sheets(
    data: bytes, rows_left: int, columns: int, length: int
) -> Iterator[tuple[str, list[list[str]]]]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.height * sheet.width > MAX_CELLS:
            raise MemoryError
        rows: list[list[str]] = [[]] * (sheet.start[0] if sheet.start else 0)
        for values in sheet.to_python():
            cells = [str(value)[:length] for value in values[:columns]]
            rows.append(cells if any(cells) else [])
            rows_left -= any(cells)
            if rows_left <= 0:
                break
        yield about.name, rows


if __name__ == "__main__":
    cap_memory()
    json.dump(list(sheets(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))), sys.stdout)
