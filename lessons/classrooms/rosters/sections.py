"""Notices a sheet on which several classes stand, each under its own heading.

Only a heading that can mean nothing else counts. A column of classes does not, since a club or a
village school's joint class is rightly drawn from several.
"""

import re

from lessons.classrooms.rosters import vocabulary
from lessons.classrooms.rosters.lines import Line
from lessons.classrooms.rosters.people import Name

FEWEST_PUPILS = 3

_SCHOOL_YEAR = re.compile(r"\b(?:на )?20\d\d (?:20)?\d\d(?: н р| навчальний рік)?\b")
_HEADING = re.compile(
    r"(?:(?:список|учнів|учні|клас|class|list|of|pupils) )*"
    r"(?P<grade>[1-9]|1[01]) ?(?P<letter>[^\W\d])"
    r"(?: (?:клас|класу|class|list))*"
)
# The same class may be typed on either keyboard.
_LOOK_ALIKES = str.maketrans("авсе", "abce")


def classes_of(lines: list[Line], pupils: list[Name]) -> list[str]:
    """The classes whose headings have pupils under them, as 2-А."""
    sections: list[tuple[list[str], list[set[str]]]] = []
    for _number, row in lines:
        headings = [_class_named(cell) for cell in row if cell]
        if all(headings):
            sections.append((headings, []))
        elif sections:
            sections[-1][1].append(set(vocabulary.words(" ".join(row))))
    names = [set(vocabulary.words(" ".join(pupil))) for pupil in pupils]
    found = {
        heading.lower().translate(_LOOK_ALIKES): heading
        for headings, rows in sections
        if sum(any(name <= words for name in names) for words in rows) >= FEWEST_PUPILS
        for heading in headings
    }
    return list(found.values())


def _class_named(cell: str) -> str:
    words = _SCHOOL_YEAR.sub("", " ".join(vocabulary.words(cell))).split()
    heading = _HEADING.fullmatch(" ".join(words))
    return f"{heading['grade']}-{heading['letter'].upper()}" if heading else ""
