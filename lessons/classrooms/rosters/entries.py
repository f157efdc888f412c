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
    entries = _without_others(_without_letterhead(entries))
    kept = _with_gaps(_without_margins(_without_signatures(entries)), entries)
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
    if re.fullmatch(r"(перший|другий|третій|четвертий) \w", " ".join(words)):  # a class: Другий Б
        return True
    if vocabulary.NOT_A_NAME.isdisjoint(words):
        return any(word.endswith(("ської", "цької", "ського")) for word in words)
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


def _heading(entry: Entry) -> str:
    return " ".join([entry.label, *entry.cells])


def _without_letterhead(entries: list[Entry]) -> list[Entry]:
    """The few lines above a title such as "List of pupils" name the school and its head."""
    above: list[Entry] = []
    for at, entry in enumerate(entries[:10]):
        if _may_be_a_pupil(entry):
            above.append(entry)
        elif "список" in vocabulary.words(_heading(entry)):
            is_a_list = (
                len(above) > 3
                or any(each.is_numbered for each in above)
                or (len(above) == at and all(people.is_surely_a_name(_text(e)) for e in above))
            )
            return entries if is_a_list or len(entries) - at <= len(above) else entries[at:]
    return entries


def _without_others(entries: list[Entry]) -> list[Entry]:
    """Under the class may follow its teachers, its parents, or those who have left."""
    kept: list[Entry] = []
    has_begun = is_of_others = False
    for entry in entries:
        heading = _heading(entry)
        if _may_be_a_pupil(entry):
            has_begun = True
        elif has_begun and vocabulary.heads_others(heading):
            is_of_others = True
        elif not vocabulary.RESUMING.isdisjoint(vocabulary.words(heading)):
            is_of_others = False
        if not is_of_others:
            kept.append(entry)
    return kept


def _without_signatures(entries: list[Entry]) -> list[Entry]:
    """An adult's name stands after "Compiled by:", or on the line under a bare "Teacher"."""
    likely = [entry for entry in entries if _may_be_a_pupil(entry)]
    rows = {entry.row for entry in likely}
    signed = {entry.row for entry in likely if _is_a_caption(entry)}
    if len(signed) > len(likely) / 3:
        signed = set()
    for entry in entries:
        words = set(vocabulary.words(" ".join(entry.cells)))
        is_bare = words <= vocabulary.NOT_A_NAME and entry.row + 2 not in rows
        is_a_stamp = bool(words) and words <= vocabulary.STAMP
        if is_a_stamp or (words & vocabulary.ADULT and (is_bare or entry.cells[0].endswith(":"))):
            signed.add(entry.row + 1)
    return [entry for entry in likely if entry.is_numbered or entry.row not in signed]


def _is_a_caption(entry: Entry) -> bool:
    has_colon = re.match(r"[^\d(]+: *[^\W\d_]", entry.cells[0])
    return bool(has_colon) and not people.is_surely_a_name(_text(entry))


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


def _with_gaps(kept: list[Entry], entries: list[Entry]) -> list[Entry]:
    """In the midst of a list, a numbered row is a pupil's, and so is Emma Parent."""
    rows = {entry.row for entry in kept}
    for entry in entries:
        if not (kept and kept[0].row < entry.row < kept[-1].row):
            continue
        words = people.words_of(_text(entry))
        labels = [word.casefold() for word in words if is_label(word)]
        if len(words) == 2 and len(labels) == 1 and labels[0] in vocabulary.ALSO_SURNAMES:
            rows.add(entry.row)
        if entry.is_numbered:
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
    if _is_signed_officially(entry) and not _is_signed_officially(previous):
        return False
    return entry.row == previous.row + 1 and len(words) > 1 and not people.is_initial(words[-1])


def _is_signed_officially(entry: Entry) -> bool:
    """Ukrainian documents are signed so: Ольга МОРОЗ."""
    words = people.words_of(_text(entry))
    return len(words) == 2 and words[0].istitle() and words[1].isupper()


def _is_margin(entry: Entry, rest: list[Entry]) -> bool:
    words = people.words_of(_text(entry))
    if any(map(people.is_given, words)):
        return False
    is_apart = abs(entry.row - rest[0].row) > abs(rest[0].row - rest[1].row)
    is_unlike = sum(map(bool, entry.cells)) != sum(map(bool, rest[0].cells))
    if len(words) == 1:
        return is_apart or entry.row < rest[0].row
    if people.is_a_phrase(_text(entry)) and not any(_text(e)[1:].islower() for e in rest):
        return True
    has_family_name = any(map(people.has_family_ending, words))
    return (is_apart or is_unlike) and (not has_family_name or any(map(people.is_initial, words)))


def _is_family_first(parts: list[list[str]], hint: int, *, cyrillic: bool) -> bool:
    """With no sign either way, Ukrainian lists begin with the family name, and English do not."""
    parts = [name for name in parts if _is_cyrillic(name) == cyrillic]
    signs = sum(people.leaning(name) for name in parts if "," not in name[0])
    leaning = signs + hint * max(1, len(parts) / 4)
    if cyrillic:
        return leaning >= 0
    # So many English names serve as either part that a few signs prove nothing.
    chance = max(1, len(parts) / 4)
    return leaning >= -chance if any(name[1:] for name in parts) else leaning > chance


def _is_cyrillic(parts: list[str]) -> bool:
    return bool(re.search("[\u0400-\u04ff]", "".join(parts)))


def _name(parts: list[str], *, family_first: bool) -> Name:
    filled = list(filter(None, parts))
    if len(filled) == 1:
        return people.from_one_cell(filled[0], family_first=family_first)
    return people.from_columns(*(filled if family_first else filled[::-1]))
