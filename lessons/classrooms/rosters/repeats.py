"""Tells a child who stands on several rows from two children with one name."""

from collections import defaultdict

from lessons.classrooms import names
from lessons.classrooms.rosters.lines import Line, Verdict
from lessons.classrooms.rosters.sheets import MAX_PUPILS, check_size
from lessons.classrooms.rosters.vocabulary import says, words


def mark(lines: list[Line], *, is_chat: bool) -> None:
    by_name = defaultdict(list)
    for line in lines:
        by_name[names.any_order_key(" ".join(line.name))].append(line)
    identities = {line: _identity(line) for line in lines}

    def agreement(one: Line, other: Line) -> set[bool]:
        """Whether two rows agree, for each mark of identity that both have."""
        own, others = identities[one], identities[other]
        return {own[label] == others[label] for label in own.keys() & others.keys()}

    repeated = [alike for alike in by_name.values() if alike[1:]]
    is_a_log = is_chat or len(repeated) > max(1, len(by_name) / 2)
    for first, *later in repeated:
        children = [first]
        for line in later:
            same = next((child for child in children if False not in agreement(child, line)), None)
            line.earlier = (same or first).row.number
            if same is None:
                line.verdict = Verdict.NAMESAKE
                children.append(line)
                check_size(children, MAX_PUPILS)
            elif agreement(same, line) or is_a_log or _is_in_a_log(line):
                line.verdict = Verdict.REPEAT
            elif _details(line) in (_details(first), []):
                line.verdict = Verdict.NAMESAKE
            else:  # two pairs of namesakes in one class are far rarer than two such rows
                line.verdict = Verdict.REPEAT if repeated[1:] else Verdict.MAY_REPEAT


def _details(line: Line) -> list[str]:
    """All that the row says but for the name, and for its number."""
    cells = enumerate(line.row.cells)
    own = (*line.place.columns, *range(len(line.lead))) if line.is_numbered else line.place.columns
    return [cell for at, cell in cells if cell and at not in own]


def _is_in_a_log(line: Line) -> bool:
    return says(" ".join(line.table.labels.cells), "form", "log")


def _identity(line: Line) -> dict[str, list[str]]:
    """What no two children of one name share: a pupil's number, a login, a birthday."""
    return {
        label: [word.lstrip("0") for word in words(cell)]
        for label, cell in line.labelled
        if says(label, "personal") or (says(label, "number") and says(label, "pupil", "attendee"))
        if words(cell) and not says(label, "adult") and {"year", "рік"}.isdisjoint(words(label))
    }
