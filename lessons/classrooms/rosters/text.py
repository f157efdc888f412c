"""Splits plain text into rows and cells. `csv.Sniffer` is not used: it splits names."""

import csv
import re

from lessons.classrooms.rosters import limits
from lessons.classrooms.rosters.sheets import Row

# In order of trust: a comma also stands inside names, titles and addresses.
_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'\ufeff?"?sep=(.)"?\W*$', re.IGNORECASE)
_NEXT_NUMBER = re.compile(r"(?<=[^\W\d_])[,;.]? +(?=\d{1,3}[.)] *[^\W\d_])")


def split(content: str) -> list[Row]:
    lines = content.lstrip("\ufeff").replace("\0", "").splitlines()
    filled = [line for line in lines if line.strip(' \t;|,"')]
    limits.check_rows(len(filled))
    if len(filled) == 1:
        lines = filled = _NEXT_NUMBER.split(filled[0])
    if sum(bool(_NEXT_NUMBER.search(line)) for line in filled) > len(filled) / 2:
        # Two columns of a page, set apart with spaces.
        mark = _separator(filled)
        lines = [_NEXT_NUMBER.sub(mark, line) for line in lines]
    if lines and (declared := _DECLARED.match(lines[0])) and declared[1] in _SEPARATORS + ":":
        return [[], *_cells(lines[1:], declared[1])]
    return _cells(lines, _separator(filled))


def _separator(lines: list[str]) -> str:
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    counts = {mark: sum(mark in line for line in unquoted) for mark in _SEPARATORS}
    most = max(counts.values())
    if most < len(lines) / 3:
        return ":" if lines and all(re.search(r"\w:\w", line) for line in lines) else "\t"
    return next(mark for mark in _SEPARATORS if counts[mark] >= most * 2 / 3)


def _cells(lines: list[str], separator: str) -> list[Row]:
    ended = [line + "\n" for line in lines]
    try:
        return list(csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # A stray quotation mark must not swallow the lines after it.
        return [_loose_cells(line, separator) for line in lines]


def _loose_cells(line: str, separator: str) -> Row:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return line.split(separator)
