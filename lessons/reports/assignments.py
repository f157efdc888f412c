"""How far each pupil has come with each assignment."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lessons.answers.log import progress_on
from lessons.classrooms.models import Assignment, Classroom, Group, Pupil
from lessons.journey.assigned import Standing, passes_on
from lessons.reports.periods import Period


class Progress(NamedTuple):
    pupil: Pupil
    # As on the pupil's own home page.
    standing: Standing


class AssignmentProgress(NamedTuple):
    assignment: Assignment
    pupils: list[Progress]

    @property
    def started(self) -> int:
        return sum(each.standing.answers > 0 for each in self.pupils)

    @property
    def done(self) -> int:
        return sum(each.standing.is_done for each in self.pupils)


def assignments_in(
    classroom: Classroom, period: Period
) -> tuple[list[Assignment], list[Assignment]]:
    """Those that were open at any time in the period, newest first: still open, and ended."""
    begins, ends = period.moments(classroom.time_zone)
    given = classroom.assignments.filter(created_at__lt=ends).exclude(ended_at__lt=begins)
    found = list(given.select_related("group", "pupil").order_by("-pk"))
    return [each for each in found if not each.ended_at], [each for each in found if each.ended_at]


def progress_of(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil]
) -> list[AssignmentProgress]:
    """Those of the assignments that are for any of these pupils."""
    answers, passes = progress_on(assignments), passes_on(assignments)

    def progress(assignment: Assignment, pupil: Pupil) -> Progress:
        key = (assignment.pk, pupil.pk)
        return Progress(pupil, Standing(assignment, answers[key], key in passes))

    return [
        AssignmentProgress(assignment, [progress(assignment, pupil) for pupil in given_to])
        for assignment, given_to in _with_pupils(assignments, pupils)
        if given_to
    ]


def leagues_assigned(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil]
) -> set[tuple[int, str]]:
    return {
        (pupil.pk, assignment.league)
        for assignment, given_to in _with_pupils(assignments, pupils)
        for pupil in given_to
    }


def _with_pupils(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil]
) -> Iterable[tuple[Assignment, list[Pupil]]]:
    memberships = Group.pupils.through.objects.filter(pupil__in=pupils)
    members = set(memberships.values_list("group", "pupil"))
    for each in assignments:
        if each.group_id:
            yield each, [pupil for pupil in pupils if (each.group_id, pupil.pk) in members]
        else:
            yield each, [pupil for pupil in pupils if each.pupil_id in (None, pupil.pk)]
