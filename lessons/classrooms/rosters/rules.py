"""Gives every line its verdict. The rules speak in turn, each of the lines that are still taken."""

import re
from itertools import groupby

from lessons.classrooms.rosters import people, repeats, texts
from lessons.classrooms.rosters.lines import Line, Verdict, Verdicts
from lessons.classrooms.rosters.sheets import MAX_NAME_LENGTH
from lessons.classrooms.rosters.vocabulary import class_named, heads_others, says, words

_LEFT = re.compile(r"\b(?:в[иы]б[уы](?:в|ла?)|відрахован\w+|withdrawn|tobedeleted)\b|\bвиб\.")
_CAME = re.compile(r"\b(?:не в[иы]б|прибу|зарахован)")
_MOVED = re.compile(
    r"\b(?:переведен[оаі]?(?:ий)?\b|перев[іе][вл]а?ся|перейш|(?:ви|пере)ї[хж]"
    r"|не навчається|забрал. документ|left(?!.hand)\b|transferred|inactive|dropped|unenrolled)"
)


def judge(lines: list[Line], school_class: str, *, is_chat: bool) -> None:
    of_texts = [texts.messages] if is_chat else [texts.signatures, texts.titles, texts.margins]
    for rule in (_headings, _roles, *of_texts, texts.adults, _marks, _notes):
        for line, verdict in list(rule([line for line in lines if line.is_taken])):
            line.verdict = verdict
    for line in lines:
        if (
            school_class
            and line.school_class != school_class
            and (line.is_taken or line.is_doubtful)
        ):
            line.verdict = Verdict.OTHER_CLASS
    named = [line for line in lines if any(line.parts)]
    for is_cyrillic in (True, False):
        own = [line for line in named if bool(re.search("[А-я]", str(line.parts))) == is_cyrillic]
        _name(own, is_cyrillic=is_cyrillic)
    repeats.mark([line for line in lines if line.is_taken], is_chat=is_chat)


def _headings(lines: list[Line]) -> Verdicts:
    """Under the class may follow another class, its teachers, its parents, or those who left."""
    # Above the class, "Teachers" heads a section only if "Pupils" follows. Or it is in a title.
    has_begun = any(says(x.text, "pupil") and len(x.words) == 1 and not x.lead for x in lines[1:])
    is_of_others, heading = False, ""
    for line in lines:
        if not line.is_sure:
            text = " ".join(line.row.cells)
            heading = class_named(text) or heading
            resumes = not line.is_numbered and says(text, "pupil", "resuming")
            is_of_others = (has_begun and heads_others(text)) or (is_of_others and not resumes)
        has_begun, line.heading = has_begun or line.is_sure, heading
        classes = (class_named(cell) for label, cell in line.labelled if says(label, "class"))
        line.school_class = next(filter(None, classes), heading)
        if is_of_others:
            yield line, Verdict.OTHERS


def _roles(lines: list[Line]) -> Verdicts:
    """A column of roles has pupils in it, or is headed so. A child's mother's role is not one."""
    for _table, group in groupby(lines, lambda line: id(line.table)):
        own = [line for line in group if line.text and line.row.cells[1:]]
        for at in range(max((len(line.row.cells) for line in own), default=0)):
            label, *over_names = map(own[0].table.labels.cell, (at, *own[0].place.columns))
            roles = {line: line.row.cell(at) for line in own if at not in line.place.columns}
            pupils = {line for line, role in roles.items() if says(role, "pupil", "attendee")}
            is_headed = says(label, "role") and not says(label, "adult")
            is_of_all = is_headed and (pupils or not says(" ".join(over_names), "pupil"))
            for line, role in roles.items() if is_of_all or len(pupils) > len(own) / 3 else ():
                if says(role, "adult"):
                    yield line, Verdict.ADULT
                elif says(role, "presenter") or (is_headed and pupils and line not in pupils):
                    yield line, Verdict.MAY_BE_ADULT


def _marks(lines: list[Line]) -> Verdicts:
    for line in lines:
        first, *others = re.split(r"[,;:()/]| - ", line.cells[-1])
        has_another = len(words(first)) > 1 and any(map(people.is_only_a_name, others))
        if line.row.is_hidden:
            yield line, Verdict.HIDDEN
        elif any(at in line.row.struck and line.row.cell(at) for at in line.place.columns):
            yield line, Verdict.STRUCK
        elif max(map(len, people.split(line.parts, family_first=True))) > MAX_NAME_LENGTH:
            yield line, Verdict.MAY_BE_TOO_LONG
        elif has_another or re.search(r"\w (?:і|й|та|and|&) [А-ЯІЄЇҐA-Z]", first):
            yield line, Verdict.MAY_BE_SEVERAL


def _notes(lines: list[Line]) -> Verdicts:
    """That a child has left is said in a note, or by a cell under "Date of leaving" or "Active"."""
    notes = {line: " ".join(line.row.cells).casefold() for line in lines}
    moved = {line for line in lines if _MOVED.search(notes[line].replace(line.text.casefold(), ""))}
    for line in lines:
        labelled = line.labelled
        is_dated = any(
            says(label, "leaving") and words(cell) and not says(cell, "no")
            for label, cell in labelled
        )
        is_off = any(says(label, "active") and says(cell, "no") for label, cell in labelled)
        if is_dated or is_off or _LEFT.search(notes[line]):
            yield line, Verdict.MAY_HAVE_LEFT if _CAME.search(notes[line]) else Verdict.LEFT
        elif line in moved and len(moved) <= len(lines) / 2:  # or the class has moved up a year
            yield line, Verdict.MAY_HAVE_LEFT


def _name(lines: list[Line], *, is_cyrillic: bool) -> None:
    """With no sign either way, Ukrainian lists begin with the family name, and English do not."""
    leanings = [people.leaning(line.text) for line in lines if line.is_taken]
    # So many English names serve as either part that a few signs prove nothing.
    signs, chance = sum(leanings), max(1, len(leanings) / 4)
    for line in lines:
        if (family_first := line.place.family_first) is None:
            first_word = "".join(words(line.table.labels.cell(line.place.columns[0]))[:1])
            leaning = signs + 2 * chance * says(first_word, "family", "full")
            in_english = leaning >= -chance if line.parts[1:] else leaning > chance
            family_first = leaning >= 0 if is_cyrillic else in_english
        line.name = people.split(line.parts, family_first=family_first)
