"""Reads a class list, as a teacher pasted or saved it, so that every row is accounted for.

`files` turns any format into sheets of text, `columns` proposes where the names stand, `rules`
gives each row its verdict, and `people` tells family from given names.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from lessons.classrooms.rosters import columns, people, rules, vocabulary
from lessons.classrooms.rosters.columns import Place
from lessons.classrooms.rosters.lines import Line, Verdict
from lessons.classrooms.rosters.people import Name
from lessons.classrooms.rosters.sheets import MAX_PUPILS, RosterError, Sheet, check_size

__all__ = ["MAX_PUPILS", "Choice", "Name", "Reading", "read"]


class Choice(NamedTuple):
    """What the teacher has settled. All else is proposed."""

    sheet: int | None = None
    columns: tuple[int, ...] = ()  # that of the whole name, or the family's and the given's
    family_first: bool | None = None
    school_class: str = ""


class Reading(NamedTuple):
    sheet: int
    lines: list[Line]
    classes: list[str]
    question: str  # what must be settled before any row is taken


def read(sheets: list[Sheet], choice: Choice) -> Reading:
    def trust(reading: Reading) -> tuple[bool, ...]:
        signs = [line.is_sure or bool(line.table.header) for line in reading.lines if line.is_taken]
        return any(signs), bool(signs), not vocabulary.heads_others(sheets[reading.sheet].title)

    def pupils(reading: Reading) -> set[Name]:
        return {line.name for line in reading.lines if line.is_taken}

    if not sheets:
        raise RosterError("empty")
    readings = [_read(s, at, choice) for at, s in enumerate(sheets) if choice.sheet in {at, None}]
    best = max(readings, key=lambda reading: (trust(reading), len(pupils(reading))))
    rivals = [
        each for each in readings if trust(each) == trust(best) and pupils(each) - pupils(best)
    ]
    titles = ", ".join(sheets[each.sheet].title for each in [best, *rivals])
    question = _("Several sheets hold different lists (%s). Choose one.") % titles
    return best._replace(question=question) if rivals else best


def _read(sheet: Sheet, index: int, choice: Choice) -> Reading:
    lines: list[Line] = []
    question, chosen = "", choice.columns or (1,) * sheet.is_chat
    check_size(tables := columns.tables_of(sheet.rows))
    for table in tables:
        places = [Place(chosen, True if chosen[1:] else None)] if chosen else columns.propose(table)
        if choice.family_first is not None:
            places = [place._replace(family_first=choice.family_first) for place in places]
        lines += [Line(row, table, (places or [Place(())])[0]) for row in table.header + table.rows]
        beside = (Line(row, table, place) for place in places[1:] for row in table.rows)
        lines += [line for line in beside if line.text]
    check_size({line.text for line in lines})
    rules.judge(lines, choice.school_class, is_chat=sheet.is_chat)
    check_size([line for line in lines if line.verdict != Verdict.REPEAT])
    check_size([line for line in lines if line.is_taken], MAX_PUPILS)
    classes = _classes(line.school_class for line in lines if line.is_sure)
    # A column of classes asks nothing: a club, or a village's joint class, is drawn from several.
    if _classes(line.heading for line in lines if line.is_sure)[1:] and not choice.school_class:
        question = _("This list holds several classes (%s). Choose one.") % ", ".join(classes)
    elif not any(line.place.columns for line in lines) and any(
        people.has_a_sign(cell) for line in lines for cell in line.row.cells
    ):
        question = _("It is not clear which column holds the pupils’ names. Choose it.")
    return Reading(index, lines, classes, question)


def _classes(of_pupils: Iterable[str]) -> list[str]:
    return [name for name, size in Counter(of_pupils).items() if name and size >= 3]
