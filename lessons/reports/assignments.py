"""How far each pupil has come with each assignment."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lessons.answers.totals import progress_on
from lessons.classrooms.models import Assignment, Group, Pupil


class Progress(NamedTuple):
    pupil: Pupil
    answers: int
    is_done: bool


class AssignmentProgress(NamedTuple):
    assignment: Assignment
    pupils: list[Progress]

    @property
    def started(self) -> int:
        return sum(each.answers > 0 for each in self.pupils)

    @property
    def done(self) -> int:
        return sum(each.is_done for each in self.pupils)


def progress_of(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil]
) -> list[AssignmentProgress]:
    """Those of the assignments that are for any of these pupils."""
    answers = progress_on(assignments)
    found = []
    for assignment, given_to in _with_pupils(assignments, pupils):
        counts = [(pupil, answers[assignment.pk, pupil.pk]) for pupil in given_to]
        goal = assignment.goal
        rows = [Progress(pupil, count, bool(goal and count >= goal)) for pupil, count in counts]
        found.append(AssignmentProgress(assignment, rows))
    return [each for each in found if each.pupils]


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
