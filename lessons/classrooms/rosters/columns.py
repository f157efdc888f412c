"""Finds the cells of a sheet that hold pupils' names, with a header or without one."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from lessons.classrooms import names
from lessons.classrooms.rosters import entries, headers, limits, people, text
from lessons.classrooms.rosters.entries import Entry
from lessons.classrooms.rosters.limits import RosterError
from lessons.classrooms.rosters.people import Name
from lessons.classrooms.rosters.sheets import Row, Sheet

_LETTER = re.compile(r"[^\W\d_]")
Line = tuple[int, Row]
"""A row that is not empty, with its number in the sheet."""


class Found(NamedTuple):
    title: str
    pupils: list[Name]
    trust: tuple[bool, bool]
    """Whether it reads as a list of people, and whether it is the sheet's or document's body."""


def find_list(sheet: Sheet) -> Found:
    lines = _lines(sheet.rows)
    starts = [at for at, (_number, row) in enumerate(lines) if headers.is_header(row)]
    if starts and _hold_pupils(lines[: starts[0]]):
        starts = [at for at in starts if not headers.name_columns(lines[at][1], [])]
    pupils = list(_under_headers(lines, starts))
    is_headed = bool(pupils)
    if not pupils:
        # Under a header that speaks of adults, a guess could take parents for the class.
        end = next((at for at in starts if headers.names_adults(lines[at][1])), len(lines))
        pupils = _without_header([line for line in lines[:end] if not headers.is_header(line[1])])
    known = sum(people.is_given(word) for pupil in pupils for word in pupil)
    return Found(sheet.title, pupils, (is_headed or known > len(pupils) / 4, not sheet.is_aside))


def _lines(rows: list[Row]) -> list[Line]:
    if all(len(row) <= 1 for row in rows):  # a CSV that was opened in one column and saved so
        rows = text.split("\n".join(" ".join("".join(row).splitlines()) for row in rows))
    filled = ((number, row) for number, row in enumerate(rows, 1) if any(row))
    lines = [
        (number, [_plain(cell) for cell in row[: limits.MAX_COLUMNS]]) for number, row in filled
    ]
    if len(lines) == 1 and _is_list_in_a_row(rows[lines[0][0] - 1]):
        limits.check_pupils(sum(map(bool, rows[lines[0][0] - 1])))
        return [(lines[0][0], [_plain(cell)]) for cell in rows[lines[0][0] - 1] if cell.strip()]
    return [line for line in lines if any(line[1])]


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
    return len(words) > 2 and not people.is_patronymic(words[2][0])


def _hold_pupils(lines: list[Line]) -> bool:
    """Whether these rows are no title, but a list whose header is only on its second page."""
    texts = (" ".join(map(people.name_in, row)) for _number, row in lines)
    return sum(people.is_surely_a_name(name) and not entries.is_label(name) for name in texts) > 3


def _under_headers(lines: list[Line], starts: list[int]) -> Iterator[Name]:
    """Each header governs the rows down to the next one. Rows above the first are a title."""
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        header, body = lines[start][1], lines[start + 1 : end]
        places = headers.name_columns(header, lines[start - 1][1] if start else [])
        yield from _under_header(header, body, places)


def _under_header(header: Row, body: list[Line], places: list[headers.NameColumns]) -> list[Name]:
    pupils: list[Name] = []
    left = 0
    for place in places:
        columns, is_labelled = place.columns, len(place.columns) == 2
        if not is_labelled and headers.runs_on(header, columns[0]):
            columns += (columns[0] + 1,)
        found = [_entry(line, left, columns, is_labelled=is_labelled) for line in body]
        others = entries.pupils(found, leaning=None if is_labelled else place.leaning)
        if any(entry.is_numbered for entry in found) or not _are_relatives(pupils, others):
            pupils += others
        left = max(place.columns) + 1
    return pupils


def _entry(line: Line, left: int, columns: tuple[int, ...], *, is_labelled: bool = False) -> Entry:
    number, row = line
    cells = [_cell(row, column) for column in columns]
    if not is_labelled and not _goes_on(*cells):
        cells = cells[:1]
    is_numbered = any(map(people.is_numbered, row[left : min(columns) + 1]))
    return Entry(number, cells, is_numbered, label=" ".join(row[left : min(columns)]))


def _goes_on(cell: str, following: str = "") -> bool:
    """Whether the name in a cell is only half, and the next cell holds the rest."""
    name, rest = people.name_in(cell), people.name_in(following)
    if not rest or people.is_numbered(following) or entries.is_label(rest):
        return False
    words = people.words_of(name)
    return len(words) == 1 or (
        not people.is_surely_a_name(name) and people.is_given(rest) and len(words) == 2
    )


def _without_header(lines: list[Line]) -> list[Name]:
    skipped = _repeating_columns(lines)
    if not skipped and _is_running_text([row for _number, row in lines]):
        lines = [(number, [cell]) for number, row in lines for cell in row if cell]
    first: list[Entry] = []
    second: list[Entry] = []
    for line in lines:
        left = 0
        for found in (first, second):
            column = _first_name_column(line[1], left, skipped)
            if column is None:
                break
            found.append(_entry(line, left, (column, column + 1)))
            left = column + len(found[-1].cells)
    pupils = entries.pupils(first, leaning=0)
    return pupils + _second_list(pupils, second)


def _is_running_text(rows: list[Row]) -> bool:
    """Names one after another, several to a line, perhaps under a title."""
    return any(map(_is_a_run_of_names, rows[:2])) and all(map(_holds_whole_names, rows[1:]))


def _is_a_run_of_names(row: Row) -> bool:
    """Three or more people of different families in one line: not a child and two parents."""
    words = [word[:4] for cell in row for word in people.words_of(cell.casefold())[:2]]
    return len(words) >= 6 and len(set(words)) == len(words) and _holds_whole_names(row)


def _holds_whole_names(row: Row) -> bool:
    found = [people.name_in(cell) for cell in row if cell]
    return all(len(people.words_of(name)) > 1 and not entries.is_label(name) for name in found)


def _first_name_column(row: Row, left: int, skipped: set[int]) -> int | None:
    for column in range(left, len(row)):
        cell = row[column]
        if column not in skipped and (people.name_in(cell) or people.has_lost_letters(cell)):
            return column
    return None


def _repeating_columns(lines: list[Line]) -> set[int]:
    """Columns such as the school, the teacher or the sex. Brothers' family name is not one."""
    columns: dict[int, Counter[str]] = {}
    for _number, row in lines:
        for column, cell in enumerate(row):
            if (name := people.name_in(cell)) and not people.is_patronymic(name):
                columns.setdefault(column, Counter())[name.casefold()] += 1
    repeating = {at for at, seen in columns.items() if len(seen) <= min(2, seen.total() / 3)}
    rest = [columns[at] for at in columns.keys() - repeating]
    has_whole_names = len(rest) > 1 or any(" " in name for seen in rest for name in seen)
    return repeating if has_whole_names else set()


def _second_list(pupils: list[Name], beside: list[Entry]) -> list[Name]:
    """Whole names to the right of the pupils: the rest of the class if numbered, or parents."""
    whole = [entry for entry in beside if people.is_surely_a_name(" ".join(entry.cells))]
    if len(whole) < max(2, len(pupils) / 3):
        return []
    others = entries.pupils(beside, leaning=0)
    if _are_relatives(pupils, others):
        return []
    if all(entry.is_numbered for entry in whole):
        return others
    raise RosterError(
        _("Two columns hold names. Write “Pupil” above each column of pupils, and try again.")
    )


def _are_relatives(pupils: list[Name], others: list[Name]) -> bool:
    """Only a family name's beginning is compared, since its end differs for a man and a woman."""
    stems = {pupil.family[:4] for pupil in pupils} - {""}
    return sum(other.family[:4] in stems for other in others) > len(others) / 2


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""
