"""Brings a sheet to one shape: a pupil a row, plain letters, and Arabic numbers."""

import re
from itertools import pairwise

from lessons.classrooms import names
from lessons.classrooms.rosters import limits, people, text
from lessons.classrooms.rosters.sheets import Row

Line = tuple[int, Row]
"""A row that is not empty, with its number in the sheet."""

_LETTER = re.compile(r"[^\W\d_]")
# A Ukrainian keyboard has look-alikes of I and X.
_ROMAN = re.compile(r"[xх]{0,3}(?:[iі][xхv]|v?[iі]{0,3})(?<=\w)(?:[.)] ?| |$)", re.IGNORECASE)
_ROMAN_TWO = re.compile(r"[iі]{2}\b", re.IGNORECASE)


def lines_of(rows: list[Row]) -> list[Line]:
    if all(len(row) <= 1 for row in rows):  # a CSV that was opened in one column and saved so
        rows = text.split("\n".join(" ".join("".join(row).splitlines()) for row in rows))
    filled = ((number, row) for number, row in enumerate(rows, 1) if any(row))
    lines = [
        (number, [_plain(cell) for cell in row[: limits.MAX_COLUMNS]]) for number, row in filled
    ]
    if len(lines) == 1 and _is_list_in_a_row(rows[lines[0][0] - 1]):
        limits.check_pupils(sum(map(bool, rows[lines[0][0] - 1])))
        return [(lines[0][0], [_plain(cell)]) for cell in rows[lines[0][0] - 1] if cell.strip()]
    return _folded(_with_arabic_numbers([line for line in lines if any(line[1])]))


def _plain(cell: str) -> str:
    cell = cell[: limits.MAX_CELL_LENGTH]
    return names.plain(cell) if _LETTER.search(cell) else cell.strip()


def _is_list_in_a_row(row: Row) -> bool:
    cells = [_plain(cell) for cell in row[: limits.MAX_COLUMNS] if cell.strip()]
    words = [people.words_of(people.name_in(cell)) for cell in cells]
    if not all(words):
        return False
    if all(len(name) > 1 for name in words):
        return len(words) > 1
    are_given = [people.is_given(name[0]) for name in words]
    is_one_record = are_given[:3] == [False, True, False]  # Коваль;Іван;Київ
    return len(words) > 2 and not (is_one_record or people.is_patronymic(words[2][0]))


def _with_arabic_numbers(lines: list[Line]) -> list[Line]:
    """I and V may be initials, so they are numbers only in a list that also has II."""
    columns = {
        at for _number, row in lines for at, cell in enumerate(row) if _ROMAN_TWO.match(cell)
    }

    def arabic(at: int, cell: str) -> str:
        roman = _ROMAN.match(cell) if at in columns else None
        return f"1. {cell[roman.end() :]}".strip() if roman else cell

    return [(number, [arabic(at, cell) for at, cell in enumerate(row)]) for number, row in lines]


def _folded(lines: list[Line]) -> list[Line]:
    """A numbered table that was copied from a PDF or a phone comes with one cell to a line."""
    starts = [at for at, (_number, row) in enumerate(lines) if re.fullmatch(r"\d+\.?", row[0])]
    widths = {later - earlier for earlier, later in pairwise(starts)}
    if len(widths) != 1 or widths == {1} or any(any(row[1:]) for _number, row in lines):
        return lines
    (width,) = widths
    cells = [row[0] for _number, row in lines]
    if starts[0] >= width and cells[starts[0] - width].startswith(("№", "#")):
        starts.insert(0, starts[0] - width)
    return [(lines[at][0], cells[at : at + width]) for at in starts]
