"""Tells pupils from the titles, totals and signatures that stand in the same column."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from lessons.classrooms.rosters import limits, people, vocabulary
from lessons.classrooms.rosters.limits import RosterError
from lessons.classrooms.rosters.people import Name


class Entry(NamedTuple):
    """A row that may be a pupil's."""

    row: int
    cells: list[str]
    is_numbered: bool
    label: str
    """What stands to the left of the name."""


def pupils(entries: list[Entry], *, leaning: int | None) -> list[Name]:
    """`leaning` is the header's hint at the order, or None if it says which cell is which."""
    for entry in entries:
        _check_letters(entry)
    # An adult's name may stand on the line under a bare "Teacher:".
    signed = {entry.row + 1 for entry in entries if _announces_an_adult(entry)}
    kept = _without_margins(
        [e for e in entries if _may_be_a_pupil(e) and (e.is_numbered or e.row not in signed)]
    )
    kept = _with_numbered_gaps(kept, entries)
    limits.check_pupils(len(kept))
    parts = [_parts(entry) for entry in kept]
    family_first = {
        cyrillic: leaning is None or _is_family_first(parts, leaning, cyrillic=cyrillic)
        for cyrillic in (True, False)
    }
    found = [_name(name, family_first=family_first[_is_cyrillic(name)]) for name in parts]
    for entry, name in zip(kept, found, strict=True):
        if max(map(len, name)) > limits.MAX_NAME_LENGTH:
            raise RosterError(
                _("The name in row %(row)d is longer than %(limit)d letters.")
                % {"row": entry.row, "limit": limits.MAX_NAME_LENGTH}
            )
    return found


def is_label(text: str) -> bool:
    """Some children are called Школа or Page, so a known given name outweighs a title's word."""
    words = vocabulary.words(text)
    if vocabulary.NOT_A_NAME.isdisjoint(words):
        return False
    is_short = len([word for word in words if not people.is_patronymic(word)]) == 2
    return not (is_short and people.is_surely_a_name(text) and vocabulary.ADULT.isdisjoint(words))


def _parts(entry: Entry) -> list[str]:
    return [people.name_in(cell) for cell in entry.cells]


def _text(entry: Entry) -> str:
    return " ".join(filter(None, _parts(entry)))


def _check_letters(entry: Entry) -> None:
    if any(map(people.has_lost_letters, entry.cells)):
        raise RosterError(
            _(
                "Letters in row %(row)d were lost when the list was saved. "
                "Save it as XLSX or as “CSV UTF-8”, or paste the names."
            )
            % {"row": entry.row}
        )


def _announces_an_adult(entry: Entry) -> bool:
    words = vocabulary.words(" ".join(entry.cells))
    return entry.cells[0].endswith(":") and not vocabulary.ADULT.isdisjoint(words)


def _may_be_a_pupil(entry: Entry) -> bool:
    text = _text(entry)
    if not 0 < len(people.words_of(text)) <= people.MAX_WORDS:
        return False
    if not entry.is_numbered and not vocabulary.ADULT.isdisjoint(vocabulary.words(entry.label)):
        return False
    return (_is_a_pair(entry) or not is_label(text)) and not entry.cells[0].endswith(":")


def _is_a_pair(entry: Entry) -> bool:
    """A word in each of the two columns is a name, even if one of the two is also a label."""
    words = [vocabulary.words(part) for part in _parts(entry)]
    if [len(each) for each in words] != [1, 1]:
        return False
    (first,), (second,) = words
    leads_a_line = first in vocabulary.TOTAL or first in vocabulary.ADULT
    return not leads_a_line and not {first, second} <= vocabulary.NOT_A_NAME


def _with_numbered_gaps(kept: list[Entry], entries: list[Entry]) -> list[Entry]:
    """A numbered row in the midst of a list is a pupil's, so it is never dropped in silence."""
    rows = {entry.row for entry in kept}
    for entry in entries:
        if kept and kept[0].row < entry.row < kept[-1].row and entry.is_numbered:
            words = people.words_of(_text(entry))
            if len(words) > people.MAX_WORDS:
                raise RosterError(_("Row %(row)d does not look like a name.") % {"row": entry.row})
            if any(not is_label(word) and not people.is_initial(word) for word in words):
                rows.add(entry.row)
    return [entry for entry in entries if entry.row in rows]


def _without_margins(entries: list[Entry]) -> list[Entry]:
    """Drop the rows at either end that are unlike the body of the list."""
    numbered = [entry.row for entry in entries if entry.is_numbered]
    if len(numbered) > max(1, len(entries) / 2):
        start = next(at for at, entry in enumerate(entries) if entry.is_numbered)
        end = max(at for at, entry in enumerate(entries) if entry.is_numbered) + 1
        while start > 0 and _precedes(entries[start - 1], entries[start]):
            start -= 1
        # A newcomer is written straight under the list, often with no number.
        while end < len(entries) and _follows(entries[end], entries[end - 1]):
            end += 1
        return entries[start:end]
    whole = [entry for entry in entries if len(people.words_of(_text(entry))) > 1]
    if len(whole) <= len(entries) / 2:
        return entries
    for side in (1, -1):
        ordered = entries[::side]
        while len(ordered) > 2 and _is_margin(ordered[0], ordered[1:]):
            del ordered[0]
        entries = ordered[::side]
    return entries


def _precedes(entry: Entry, following: Entry) -> bool:
    return entry.row == following.row - 1 and people.is_surely_a_name(_text(entry))


def _follows(entry: Entry, previous: Entry) -> bool:
    words = people.words_of(_text(entry))
    return entry.row == previous.row + 1 and len(words) > 1 and not people.is_initial(words[-1])


def _is_margin(entry: Entry, rest: list[Entry]) -> bool:
    words = people.words_of(_text(entry))
    if any(map(people.is_given, words)):
        return False
    is_apart = abs(entry.row - rest[0].row) > abs(rest[0].row - rest[1].row)
    is_unlike = sum(map(bool, entry.cells)) != sum(map(bool, rest[0].cells))
    if len(words) == 1:
        return is_apart or entry.row < rest[0].row
    has_family_name = any(vocabulary.SURNAME_ENDING.search(word.casefold()) for word in words)
    return (is_apart or is_unlike) and (not has_family_name or any(map(people.is_initial, words)))


def _is_family_first(parts: list[list[str]], hint: int, *, cyrillic: bool) -> bool:
    """With no sign either way, Ukrainian lists begin with the family name, and English do not."""
    parts = [name for name in parts if _is_cyrillic(name) == cyrillic]
    if leaning := hint + sum(people.leaning(name) for name in parts if "," not in name[0]):
        return leaning > 0
    return cyrillic or any(name[1:] for name in parts)


def _is_cyrillic(parts: list[str]) -> bool:
    return bool(re.search("[\u0400-\u04ff]", "".join(parts)))


def _name(parts: list[str], *, family_first: bool) -> Name:
    filled = list(filter(None, parts))
    if len(filled) == 1:
        return people.from_one_cell(filled[0], family_first=family_first)
    return people.from_columns(*(filled if family_first else filled[::-1]))
