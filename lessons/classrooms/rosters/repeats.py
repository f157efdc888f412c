"""Tells a child who stands on several rows from two children with one name."""

import re
from collections import defaultdict

from lessons.classrooms import names
from lessons.classrooms.rosters.lines import Line, Verdict
from lessons.classrooms.rosters.vocabulary import says


def mark(lines: list[Line], *, is_chat: bool) -> None:
    by_name = defaultdict(list)
    for line in lines:
        by_name[names.any_order_key(" ".join(line.name))].append(line)
    repeated = [alike for alike in by_name.values() if alike[1:]]
    is_a_log = is_chat or len(repeated) > max(1, len(by_name) / 2)
    for first, *later in repeated:
        keys = [label for label in first.table.labels.cells if _identifies(label)]
        children = {_identity(first, keys): first}
        for line in later:
            earlier = children.setdefault(_identity(line, keys), line)
            line.earlier = (first if earlier is line else earlier).row.number
            if all(children):
                line.verdict = Verdict.NAMESAKE if earlier is line else Verdict.REPEAT
            elif is_a_log or says(" ".join(line.table.labels.cells), "form", "log"):
                line.verdict = Verdict.REPEAT
            elif line.is_numbered or line.row.cells in (first.row.cells, line.cells):
                line.verdict = Verdict.NAMESAKE
            else:
                line.verdict = Verdict.MAY_REPEAT


def _identifies(label: str) -> bool:
    """Whether two children cannot share this column: a pupil's number, a login, a birthday."""
    is_a_number = says(label, "number") and says(label, "pupil", "attendee")
    return (is_a_number or says(label, "personal")) and not says(label, "adult")


def _identity(line: Line, keys: list[str]) -> tuple[str, ...]:
    cells = zip(line.table.labels.cells, line.row.cells, strict=False)
    text = " ".join(cell for label, cell in cells if label in keys)
    return tuple(re.findall(r"[1-9]\d*|[^\W\d]+", text.casefold()))
