"""Tells what the columns of a list with no header hold, from what stands in them."""

from collections import Counter
from collections.abc import Callable

from lessons.classrooms.rosters import people
from lessons.classrooms.rosters.sheets import Row

Columns = dict[int, list[str]]


def other_columns(rows: list[Row]) -> set[int]:
    """Columns of words that are not the names: the school, the sex, the town."""
    columns = _columns(rows)
    repeating = _repeating(columns)
    full = _well_filled(columns, repeating, len(rows))
    whole = next((at for at in full if _share(full[at], _is_family_then_given) > 1 / 3), None)
    before = {at for at in full if whole is not None and at < whole}
    if len(before) == 1 and _share(full[min(before)], _has_one_word) > 1 / 2:
        return repeating | before
    return repeating


def columns_within_names(rows: list[Row], others: set[int]) -> set[int]:
    """Of three columns of single words, the one that is neither the given nor the family name."""
    full = _well_filled(_columns(rows), others, len(rows))
    if len(full) != 3 or any(_share(names, _has_one_word) <= 1 / 2 for names in full.values()):
        return set()
    given = next((at for at in full if _share(full[at], people.is_given) > 1 / 3), None)
    if given is None:
        return set()
    rest = sorted(full.keys() - {given}, key=lambda at: abs(at - given))
    family = max(rest, key=lambda at: _family_likeness(full[at]))
    return set(rest) - {family}


def is_prose(rows: list[Row]) -> bool:
    """A letter or a plan of lessons has sentences where a class list has names."""
    texts = [name for names in _columns(rows).values() for name in names]
    return _share(texts, people.is_a_phrase) >= 1 / 2


def _columns(rows: list[Row]) -> Columns:
    columns: Columns = {}
    for row in rows:
        for at, cell in enumerate(row):
            if name := people.name_in(cell):
                columns.setdefault(at, []).append(name)
    return dict(sorted(columns.items()))


def _well_filled(columns: Columns, others: set[int], rows: int) -> Columns:
    least = max(3, rows / 2)
    return {at: names for at, names in columns.items() if at not in others and len(names) >= least}


def _repeating(columns: Columns) -> set[int]:
    """The family name that brothers share repeats too, so a whole name must be left over."""
    counted = {
        at: seen
        for at, names in columns.items()
        if (seen := Counter(name.casefold() for name in names if not people.is_patronymic(name)))
    }
    repeating = {at for at, seen in counted.items() if len(seen) <= min(2, seen.total() / 3)}
    rest = [counted[at] for at in counted.keys() - repeating]
    has_whole_names = len(rest) > 1 or any(" " in name for seen in rest for name in seen)
    return repeating if has_whole_names else set()


def _family_likeness(names: list[str]) -> float:
    """Family names have their endings, seldom repeat, and are no other part of a name."""
    variety = len({name.casefold() for name in names}) / len(names)
    endings = _share(names, people.has_family_ending)
    other_parts = _share(names, people.is_given) + 2 * _share(names, people.is_patronymic)
    # Rounded, so that one twin or one odd name does not outweigh standing next to the given name.
    return round(2 * (variety + endings - other_parts))


def _is_family_then_given(name: str) -> bool:
    """Harper May could be two given names, with the family name in the column before."""
    return people.is_surely_a_name(name) and not people.is_given(people.words_of(name)[0])


def _has_one_word(name: str) -> bool:
    return len(people.words_of(name)) == 1


def _share(names: list[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, names)) / len(names) if names else 0
