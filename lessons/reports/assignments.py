"""How far each pupil has come with each assignment."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.journey.standings import Standing, standings_in
from lessons.reports.periods import Period


class AssignmentProgress(NamedTuple):
    assignment: Assignment
    pupils: list[Standing]

    @property
    def given(self) -> list[Standing]:
        return [each for each in self.pupils if not each.misfit]

    @property
    def started(self) -> int:
        return sum(each.answers > 0 for each in self.given)

    @property
    def done(self) -> int:
        return sum(each.is_done for each in self.given)


def assignments_in(
    classroom: Classroom, period: Period
) -> tuple[list[Assignment], list[Assignment]]:
    """Assignments open at any time in the period, newest first: those still open, and ended."""
    begins, ends = period.moments(classroom.time_zone)
    given = classroom.assignments.filter(created_at__lt=ends).exclude(ended_at__lt=begins)
    found = list(given.select_related("group", "pupil").order_by("-pk"))
    return [each for each in found if not each.ended_at], [each for each in found if each.ended_at]


def progress_of(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil]
) -> list[AssignmentProgress]:
    """The pupils' progress on each assignment that is for any of them."""
    standings = groupby(standings_in(assignments, pupils), key=lambda each: each.assignment)
    return [AssignmentProgress(assignment, list(theirs)) for assignment, theirs in standings]
