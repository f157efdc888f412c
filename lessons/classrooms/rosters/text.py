"""Brings text to one shape: a pupil a row, in plain letters. `csv.Sniffer` would split names."""

import csv
import io
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise

from lessons.classrooms import names
from lessons.classrooms.rosters import people
from lessons.classrooms.rosters.sheets import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_ROWS,
    Row,
    Sheet,
    check_size,
)

# In order of trust: a comma also stands inside names, titles and addresses.
_SEPARATORS = "\t;|,"
_LONGEST_LINE = (
    100_000  # far more than a whole class in one line, or than the columns that are read
)
_NEXT_NUMBER = re.compile(r"(?<=[^\W\d_])[,;.]? +(?=\d{1,3}[.)] *[^\W\d_])")
_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[AP]M)?"
_STAMP = rf"\[[^\]]{{,50}}{_TIME}[^\]]{{,20}}\]"
# How messengers copy a sender: before the message, or on a line above it.
_SENT = re.compile(rf"\W?(?:{_STAMP}|[\d./]+,? {_TIME} -) [^:]+:|[^\[]+{_STAMP}:?$", re.I)
_SENDER = re.compile(rf"(?:[^\d\t;]+[\d./, ]*\s)?{_TIME}$", re.IGNORECASE)
# With no time, a sender is a name before a colon, and before nothing or another name or sentence.
_REPLY = re.compile(r"([^:(\d]+)(?::|\((?:мама|тато)\) ?[-–—:])(?= *$| [А-ЯІЄЇҐA-Z]\S+ \w)")
_remembered_plain = lru_cache(maxsize=1024)(names.plain)  # a log repeats its cells


def sheet_of(content: str) -> Sheet:
    content = re.sub("[\v\f\x85\u2028\u2029]", "\n", content.lstrip("\ufeff").replace("\0", ""))
    lines = enumerate(io.StringIO(content, newline=None), 1)
    filled = (
        Row(number, [line[:_LONGEST_LINE].rstrip("\n")])
        for number, line in lines
        if line.strip(" \t;|,\n")
    )
    return in_shape(Sheet("", list(islice(filled, MAX_ROWS + 1))))


def in_shape(sheet: Sheet) -> Sheet:
    rows = [_trimmed(row) for row in sheet.rows]
    only_lays_out = len(rows) == 1 and any("\n" in cell for cell in rows[0].cells)
    if only_lays_out or all(row.is_paragraph for row in rows):
        rows = [r._replace(cells=[s]) for r in rows for c in r.cells for s in c.splitlines() if s]
    check_size(rows, MAX_ROWS)
    is_chat = False
    if all(len(row.cells) == 1 for row in rows):  # text, or a CSV that was opened in one column
        is_chat = bool(messages := _messages(rows))
        rows = messages or _folded(list(_one_to_a_row(_split(rows))))
    elif len(rows) == 1:
        rows = list(_one_to_a_row(sheet.rows))
    rows = [_trimmed(row._replace(cells=[_plain(cell) for cell in row.cells])) for row in rows]
    return Sheet(sheet.title, [row for row in rows if row.cells], is_chat)


def _trimmed(row: Row) -> Row:
    filled = [at for at, cell in enumerate(row.cells[:MAX_COLUMNS]) if cell]
    return row._replace(cells=row.cells[: max(filled, default=-1) + 1])


def _plain(cell: str) -> str:
    return _remembered_plain(cell[:MAX_CELL_LENGTH])


def _messages(rows: list[Row]) -> list[Row]:
    """Each line as its sender and its text, if the lines were copied from a chat."""
    lines = [row.cells[0][:MAX_CELL_LENGTH].replace("\xa0", " ").strip() for row in rows]
    timed = [_SENDER.match(line) for line in lines]
    # A time on most lines is a log of arrivals, and on the last alone it is part of a message.
    has_senders_above = any(timed[:-1]) and sum(map(bool, timed)) < len(lines) * 2 / 3
    senders = []
    for line, above in zip(lines, timed, strict=True):
        sent = _SENT.match(line) or (has_senders_above and above)
        reply = _REPLY.match(line)
        name = people.name_in(reply[1]) if reply else ""
        is_a_reply = " " in name and people.has_a_sign(name) and not people.is_label(name)
        senders.append(sent[0] if sent else reply[0] if reply and is_a_reply else "")
    found = []
    for row, line, sender in zip(rows, lines, senders, strict=True) if any(senders) else ():
        parts = re.split(r"[,;] ", message := line[len(sender) :].strip())
        is_a_run = sum(map(people.is_only_a_name, parts)) > 1
        texts = parts if is_a_run else _NEXT_NUMBER.split(message)
        found += [row._replace(cells=[sender, text]) for text in texts]
    return found


def _split(rows: list[Row]) -> list[Row]:
    lines = [" ".join(row.cells[0].splitlines()) for row in rows]
    if all(re.fullmatch('"[^"]*;[^"]*"', line) for line in lines):  # each saved as one cell
        lines = [line.strip('"') for line in lines]
    mark = _separator(lines)
    if sum(bool(_NEXT_NUMBER.search(line)) for line in lines) > len(lines) / 2:
        lines = [_NEXT_NUMBER.sub(mark, line) for line in lines]  # columns set apart with spaces
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=mark, skipinitialspace=True, strict=True
    )
    try:
        ends = [(reader.line_num, cells) for cells in reader]
    except csv.Error:  # a stray quotation mark must not swallow the lines after it
        ends = [(at, line.replace('"', "").split(mark)) for at, line in enumerate(lines, 1)]
    return [
        rows[at]._replace(cells=cells, struck=range(len(cells)) if rows[at].struck else ())
        for (at, _above), (_end, cells) in pairwise([(0, []), *ends])
    ]


def _separator(lines: list[str]) -> str:
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    counts = {mark: sum(mark in line for line in unquoted) for mark in _SEPARATORS}
    if (most := max(counts.values())) < len(lines) / 3:
        return ":" if all(re.search(r"\w:[^\W\d]", line) for line in lines) else "\t"
    return next(mark for mark in _SEPARATORS if counts[mark] >= most * 2 / 3)


def _one_to_a_row(rows: list[Row]) -> Iterator[Row]:
    """A line of several people, of different families: so not a child with two parents."""
    for row in rows:
        cells = [cell for cell in row.cells[:MAX_ROWS] if cell.strip()]
        words = [people.words_of(people.name_in(_plain(cell))) for cell in cells[:3]]
        stems = [word[:4].casefold() for name in words for word in name[:2]]
        are_whole = len(set(stems)) == 6 or (len(rows) == 1 and len(stems) == 2 * len(words) > 2)
        are_given = len(rows) == 1 and len(stems) == 3 and all(map(people.is_given, cells[:2]))
        is_a_run = are_given or (are_whole and people.is_surely_a_name(" ".join(words[-1])))
        yield from (row._replace(cells=[cell]) for cell in cells) if is_a_run else [row]


def _folded(rows: list[Row]) -> list[Row]:
    """A numbered table that was copied from a PDF or a phone comes with one cell to a line."""
    starts = [at for at, row in enumerate(rows) if re.fullmatch(r"(\d+|№.*|#)\.?", row.cell(0))]
    widths = {later - earlier for earlier, later in pairwise(starts)}
    if len(widths) != 1 or any(len(row.cells) > 1 for row in rows):
        return rows
    width = min(widths)
    table = [rows[at]._replace(cells=[r.cell(0) for r in rows[at : at + width]]) for at in starts]
    return [*rows[: starts[0]], *table, *rows[starts[-1] + width :]]
