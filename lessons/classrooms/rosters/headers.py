"""Reads a header row: which columns hold pupils' names, and which part of them."""

from itertools import zip_longest
from typing import Literal, NamedTuple

from lessons.classrooms.rosters import people, vocabulary
from lessons.classrooms.rosters.sheets import Row

Role = Literal["family", "given", "family given", "given family", "full", "adult", ""]
_WHOLE_NAME = ("family given", "given family", "full")
_PLAIN = vocabulary.PUPIL | vocabulary.FILLER | vocabulary.OTHER_SPELLING
_EXPLICIT = vocabulary.FAMILY | vocabulary.FULL


class NameColumns(NamedTuple):
    """Where one list stands: in one column, or in those of the family and the given name."""

    columns: tuple[int, ...]
    leaning: int = 0
    """What the header says of the order within one column, as `people.leaning` counts it."""


def is_header(row: Row) -> bool:
    """A lone word such as "Girls" or "Teacher" is a label within a list, and heads nothing."""
    filled = list(filter(None, row))
    heads = any(
        (role == "full" and len(filled) > 1) or _has_name_word(cell)
        for cell in filled
        if (role := _role(cell))
    )
    return heads and not any(people.is_surely_a_name(people.name_in(cell)) for cell in filled)


def runs_on(header: Row, column: int) -> bool:
    """Whether the next column may hold the rest of a name, as under a merged header."""
    label = "".join(header[column + 1 : column + 2])
    return not label or (_role(label) == "given" and _role(header[column]) == "full")


def names_adults(row: Row) -> bool:
    return any(_role(cell) == "adult" for cell in row)


def name_columns(row: Row, above: Row) -> list[NameColumns]:
    """More than one where a list goes on side by side. None if all the names are adults'."""
    roles = _roles(row, above)

    labels = [*row, *[""] * len(roles)]

    def having(*wanted: str) -> list[int]:
        claims = {at: _claim(labels[at]) for at, role in enumerate(roles) if role in wanted}
        return [at for at, claim in claims.items() if claim == max(claims.values())]

    if pairs := list(zip(having("family"), having("given"), strict=False)):
        return [NameColumns(pair) for pair in pairs]
    columns = having(*_WHOLE_NAME) or having("family") or having("given")
    leanings = {"family given": 2, "family": 2, "given family": -2}
    return [NameColumns((column,), leanings.get(roles[column], 0)) for column in columns]


def _claim(label: str) -> int:
    """Of several columns of names, "Pupil's name" outranks "Name", and that "Carer's name"."""
    words = set(vocabulary.words(label))
    if words & vocabulary.OTHER_SPELLING:
        return 0
    if words & vocabulary.PUPIL:
        return 3
    return 2 if all(_part(word) or word in _PLAIN for word in words) else 1


def _roles(row: Row, above: Row) -> list[Role]:
    """A header may take two rows, where a merged cell such as "Mother" spans several columns."""
    if sum(map(bool, above)) < 2 or not (is_header(above) or above[0] == ""):
        above = []
    upper = [_role(cell) if cell else None for cell in above] + [None] * (len(row) - len(above))
    spanning = list(upper)
    for column in range(1, len(upper)):
        if upper[column] is None:
            spanning[column] = spanning[column - 1]
    return [
        "adult" if over == "adult" else _role(cell) if cell else own or ""
        for cell, own, over in zip_longest(row, upper, spanning)
    ]


def _role(label: str) -> Role:
    words = vocabulary.words(label) if label else []
    found = set(words)
    if not found or people.is_numbered(label):
        return ""
    parts = [part for word in words if (part := _part(word))]
    is_plain = all(_part(word) or word in _PLAIN for word in words)
    is_explicit = bool(found & _EXPLICIT)
    if found & vocabulary.ADULT:
        return "adult" if parts or len(words) < 3 else ""
    if not (is_plain or is_explicit or (found & vocabulary.GIVEN and len(words) <= 3)):
        return ""
    return _role_of(parts, found)


def _role_of(parts: list[str], words: set[str]) -> Role:
    if words & vocabulary.FULL:
        return "family given"
    if {"family", "given"} <= set(parts):
        return "family given" if parts[0] == "family" else "given family"
    if words & {"full", "повне"} or (words & vocabulary.PUPIL and not parts):
        return "full"
    return "family" if "family" in parts else "given" if parts else ""


def _has_name_word(label: str) -> bool:
    return any(_part(word) or word in {"батьки", "parents"} for word in vocabulary.words(label))


def _part(word: str) -> str:
    if word in _EXPLICIT:
        return "family"
    return "given" if word in vocabulary.GIVEN else vocabulary.LOOSE.get(word, "")
