"""Proposes the columns that hold pupils' names: by their header, or else by what is in them."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from lessons.classrooms.rosters import people
from lessons.classrooms.rosters.sheets import Row
from lessons.classrooms.rosters.vocabulary import WORDS, says, words

SAMPLE = 200
Columns = dict[int, list[str]]


class Table(NamedTuple):
    """A header of one row, of two or of none, and the rows down to the next one."""

    header: list[Row]
    labels: Row
    rows: list[Row]


class Place(NamedTuple):
    """Where one list stands: in one column, or in two that each hold a part of the name."""

    columns: tuple[int, ...]
    family_first: bool | None = None  # None where only the names themselves can tell


def tables_of(rows: list[Row]) -> list[Table]:
    tables = [Table([], Row(0, []), [])]
    seen = Counter(cell for cells in {tuple(row.cells) for row in rows} for cell in cells)
    has_begun = False
    for row in rows:
        if not _is_header(row, seen, has_begun=has_begun):
            has_begun = has_begun or any(map(people.is_surely_a_name, row.cells))
            tables[-1].rows.append(row)
        elif tables[-1].rows or sum(map(bool, tables[-1].labels.cells)) < 2:
            tables.append(Table([row], row, []))
        else:  # the second row of a header, where "Mother" is merged over several columns
            above, spanning, labels = tables.pop(), "", []
            for over, own in zip_longest(above.labels.cells, row.cells, fillvalue=""):
                spanning = over or spanning
                labels.append(f"{spanning} {own}" if own else over)
            tables.append(Table([*above.header, row], Row(0, labels), []))
    return tables


def propose(table: Table) -> list[Place]:
    """Several places where a list goes on side by side, and none where the teacher must say."""
    wide = [row for row in table.rows if row.cells[1:]]
    found: Columns = {}
    for row in (wide if len(wide) > max(1, len(table.rows) / 3) else table.rows)[:SAMPLE]:
        for at, name in enumerate(map(people.name_in, row.cells)):
            label = table.labels.cell(at)
            is_an_adults = says(label, "adult") or (
                says(label, "your") and not says(label, "pupil")
            )
            if name and not is_an_adults and (_part(label) or not people.is_label(name)):
                found.setdefault(at, []).append(name)
    most = max(map(len, found.values()), default=0)
    filled = {at: found[at] for at in sorted(found) if len(found[at]) > most / 3}
    if table.header:  # if the column that it names is empty, another must look like names
        filled = {at: names for at, names in filled.items() if any(map(people.has_a_sign, names))}
    places = _by_header(table.labels, dict(sorted(found.items()))) or _by_content(filled)
    first = [table.labels.cell(at) for at in places[0].columns] if places else []
    # On a form, a plain "Name" may be that of whoever filled it in.
    is_a_form = says(header := " ".join(table.labels.cells), "form") or "?" in header
    if (
        is_a_form
        and not says(" ".join(first), "pupil")
        and sum(map(_are_people, filled.values())) > (len(first) == 1)
    ):
        return []
    are_pupils = all(_part(table.labels.cell(place.columns[0])) == "pupil" for place in places)
    return places if are_pupils or all(_is_numbered(table, p) for p in places[1:]) else []


def _is_header(row: Row, seen: Counter[str], *, has_begun: bool) -> bool:
    """A pupil's row may have a note about a surname, or "Pupil" as the role that many rows have."""
    labels = [cell for cell in row.cells if _part(cell) and (not has_begun or _is_plain(cell))]
    if not labels or row.cell(0).isdigit() or any(map(people.is_surely_a_name, row.cells)):
        return False
    is_wide = sum(map(bool, row.cells)) > 1 and not any(map(people.is_given, row.cells))
    return any(_part(label) != "pupil" or (is_wide and seen[label] == 1) for label in labels)


def _is_plain(label: str) -> bool:
    return all(word in WORDS["plain"] or word in WORDS["adult"] for word in words(label))


@lru_cache(maxsize=1024)
def _part(label: str) -> str:
    """Which part of a name a column's header promises. "Student ID" promises none."""
    found = set() if people.is_numbered(label) else set(words(label))
    is_plain = _is_plain(label)
    family = found & WORDS["family"] or (is_plain and found & {"last", "family", "sn"})
    given = found & WORDS["given"] or (is_plain and found & {"name", "names", "first", "given"})
    if found & WORDS["full"] or (given and (family or found & {"full", "повне"})):
        return "whole"
    is_a_pupil = found & WORDS["pupil"] and (is_plain or found & WORDS["called"])
    return "family" if family else "given" if given else "pupil" if is_a_pupil else ""


def _by_header(labels: Row, found: Columns) -> list[Place]:
    def claim(at: int) -> int:
        """A pupil's name outranks a plain one, and that an applicant's or a preferred one."""
        if says(label := labels.cell(at), "other_spelling"):
            return 0
        return 3 if says(label, "pupil") else 1 + _is_plain(label)

    def best(*parts: str) -> list[int]:
        fitting = [at for at in found if _part(labels.cell(at)) in parts]
        return [at for at in fitting if claim(at) == max(map(claim, fitting))]

    halves = [at for at in best("pupil") if not _are_whole(found[at])]
    pairs = list(zip(best("family") or halves, best("given"), strict=False))
    singles = best("whole", "pupil", "family", "given")
    if pairs and claim(singles[0]) <= max(map(claim, pairs[0])):
        return [Place(pair, family_first=True) for pair in pairs]
    # Under a merged header, the next column may hold the rest of the name.
    runs_on = [at for at in singles if at + 1 in found and not labels.cell(at + 1)]
    whole = [Place((at,)) for at in singles if _are_whole(found[at])]
    return whole or [Place((at, at + 1) if at in runs_on else (at,)) for at in singles]


def _by_content(filled: Columns) -> list[Place]:
    def family_likeness(at: int) -> int:
        """Rounded, so that one odd name does not outweigh standing next to the given name."""
        others = _share(filled[at], people.is_given) + 2 * _share(filled[at], people.is_patronymic)
        variety = len(set(filled[at])) / len(filled[at])
        return round(2 * (variety + _share(filled[at], people.has_family_ending) - others))

    starts_given = {
        at: _share([n.split()[0] for n in filled[at]], people.is_given) for at in filled
    }
    whole = [at for at in filled if _are_people(filled[at])]
    given = [at for at in filled if starts_given[at] > 1 / 3 and at <= min(whole, default=at)]
    halves = [at for at in filled if not _are_whole(filled[at]) and at not in given[:1]]
    if given and (rest := [at for at in halves if at < given[0] or given[0] not in whole]):
        family = max(sorted(rest, key=lambda at: abs(at - given[0])), key=family_likeness)
        if given[0] not in whole or _share(filled[given[0]], people.has_family_ending) < 1 / 4:
            return [Place(tuple(sorted([given[0], family])))]
    varied = [at for at in filled if len(set(filled[at])) > len(filled[at]) / 3] or [*filled]
    if whole or not varied:
        return [Place((at,)) for at in whole]
    return [Place(tuple(varied[: 1 if _are_whole(filled[varied[0]]) else 2]))]


def _is_numbered(table: Table, place: Place) -> bool:
    """Names beside the first list are more of the class if they are numbered on their own."""
    at = min(place.columns)
    cells = [(row.cell(at - 1), row.cell(at)) for row in table.rows if row.cell(at)]
    return any(before.strip(".").isdigit() or people.is_numbered(cell) for before, cell in cells)


def _are_whole(names: list[str]) -> bool:
    return _share(names, lambda n: len(people.without_patronymic(people.words_of(n), 1)) > 1) > 0.5


def _are_people(names: list[str]) -> bool:
    is_varied = len(set(names)) > min(1, len(names) - 1)
    return is_varied and _are_whole(names) and _share(names, people.is_surely_a_name) > 1 / 3


def _share(names: list[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, names)) / len(names)
