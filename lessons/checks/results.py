"""What a check came to, and how two compare. Only finished copies are in any figure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Prefetch

from lessons.answers.models import Answer
from lessons.checks.models import Check, Copy
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.curriculum.differences import Change, Score, change_between, change_of_class, total
from lessons.curriculum.facts import Fact

# With this many answers that do not look like attempts, a score may say little of the pupil.
WILD_WORTH_A_WORD = 3


def copies_of(check: Check) -> list[Copy]:
    """Of the pupils who are in the class now, in the register's order."""
    copies = {copy.pupil: copy for copy in check.copies.of_those_present().select_related("pupil")}
    return [copies[pupil] for pupil in in_register_order(copies)]


class Results(NamedTuple):
    check: Check
    copies: Sequence[Copy]

    @property
    def scores(self) -> list[Score]:
        return [score for copy in self.copies if (score := copy.score)]

    @property
    def total(self) -> Score | None:
        return total(self.scores)

    @property
    def hardest_first(self) -> list[tuple[Fact, Score]]:
        return sorted(by_fact(self.copies).items(), key=lambda each: (each[1].percent, each[0]))


def results_in(classroom: Classroom) -> list[Results]:
    """Newest first."""
    present = Prefetch("copies", Copy.objects.of_those_present())
    checks = classroom.checks.reverse().prefetch_related(present)
    return [Results(check, list(check.copies.all())) for check in checks]


def by_fact(copies: Iterable[Copy]) -> dict[Fact, Score]:
    marks = defaultdict(list)
    for copy in copies:
        for fact, is_right in zip(copy.facts, copy.marks, strict=False):
            marks[fact].append(is_right)
    return {fact: Score.of(each) for fact, each in marks.items()}


def wild_answers(check: Check) -> dict[int, int]:
    """By pupil's id, for those who gave enough of them to mention."""
    wild = Answer.objects.filter(question__round__check_copy__of_check=check, is_wild=True)
    counts = wild.values_list("pupil").annotate(count=Count("pk"))
    return dict(counts.filter(count__gte=WILD_WORTH_A_WORD))


class PupilRow(NamedTuple):
    pupil: Pupil
    # None where the pupil was not given that check.
    before: Copy | None
    after: Copy | None

    @property
    def scores(self) -> tuple[Score, Score] | None:
        before, after = (copy and copy.score for copy in (self.before, self.after))
        return (before, after) if before and after else None

    @property
    def change(self) -> Change | None:
        return change_between(*scores) if (scores := self.scores) else None


class Row(NamedTuple):
    before: Score
    after: Score
    change: Change


@dataclass(frozen=True)
class Comparison:
    before: Check
    after: Check
    pupils: list[PupilRow]
    # The class and the facts rest on these alone, or an absence would look like a change.
    finished_both: int
    whole_class: Row | None
    facts: list[tuple[Fact, Row]]


def compare(one: Check, other: Check) -> Comparison:
    """The check that was set first is "before"."""
    before, after = sorted((one, other), key=lambda check: check.pk)
    first, second = ({copy.pupil: copy for copy in copies_of(each)} for each in (before, after))
    rows = [
        PupilRow(pupil, first.get(pupil), second.get(pupil))
        for pupil in in_register_order(first | second)
    ]
    pairs = {row.pupil: scores for row in rows if (scores := row.scores)}
    was, now = (by_fact(copies[pupil] for pupil in pairs) for copies in (first, second))
    facts = [
        (fact, Row(was[fact], now[fact], change_between(was[fact], now[fact])))
        for fact in sorted(was.keys() & now.keys())
    ]
    facts.sort(key=lambda each: each[1].after.percent)
    return Comparison(before, after, rows, len(pairs), _class_row(list(pairs.values())), facts)


def _class_row(pairs: list[tuple[Score, Score]]) -> Row | None:
    before, after = total([pair[0] for pair in pairs]), total([pair[1] for pair in pairs])
    return Row(before, after, change_of_class(pairs)) if before and after else None
