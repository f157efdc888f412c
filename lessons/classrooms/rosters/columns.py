"""Finds the cells of a sheet that hold pupils' names, with a header or without one."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from lessons.classrooms.rosters import entries, headers, people, sections, unheaded, vocabulary
from lessons.classrooms.rosters.entries import Entry
from lessons.classrooms.rosters.limits import RosterError
from lessons.classrooms.rosters.lines import Line, lines_of
from lessons.classrooms.rosters.people import Name
from lessons.classrooms.rosters.sheets import Row, Sheet


class Found(NamedTuple):
    title: str
    pupils: list[Name]
    trust: tuple[bool, bool, bool]
    """Whether it reads as a list of people, is not titled as adults', and is a document's body."""
    classes: list[str]


def find_list(sheet: Sheet) -> Found:
    lines = lines_of(sheet.rows)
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
    if not (is_headed or known) and unheaded.is_prose([row for _number, row in lines]):
        pupils = []
    is_of_others = vocabulary.heads_others(sheet.title)
    trust = (is_headed or known > len(pupils) / 4, not is_of_others, not sheet.is_aside)
    return Found(sheet.title, pupils, trust, sections.classes_of(lines, pupils))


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
    is_a_given_name = people.is_given(rest) and len(people.words_of(rest)) == 1
    return len(words) == 1 or (
        len(words) == 2 and is_a_given_name and not people.is_surely_a_name(name)
    )


def _without_header(lines: list[Line]) -> list[Name]:
    skipped = unheaded.other_columns([row for _number, row in lines])
    # Whatever stands between the two halves of a name must not part them.
    if between := unheaded.columns_within_names([row for _number, row in lines], skipped):
        return _without_header(
            [(n, [cell for at, cell in enumerate(row) if at not in between]) for n, row in lines]
        )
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
