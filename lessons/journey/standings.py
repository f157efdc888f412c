"""How far a pupil has come with each assignment."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import F

from lessons.answers.totals import progress_on
from lessons.classrooms.models import Assignment, Pupil
from lessons.curriculum.lessons import Lesson
from lessons.curriculum.path import LESSONS
from lessons.journey.models import Sitting


class Standing(NamedTuple):
    assignment: Assignment
    answers: int
    has_passed: bool

    @property
    def lesson(self) -> Lesson | None:
        return LESSONS.get(self.assignment.lesson)

    @property
    def is_done(self) -> bool:
        """One with neither a goal nor a lesson runs until the teacher ends it."""
        goal = self.assignment.goal
        is_reached = self.answers >= (goal or 0) and (self.has_passed or not self.lesson)
        return bool(goal or self.lesson) and is_reached


def passes_on(assignments: Sequence[Assignment]) -> set[tuple[int | None, int | None]]:
    """The assignment's and the pupil's id, wherever an assigned lesson has been passed."""
    passed = Sitting.objects.filter(assignment__in=assignments, cleared=F("assignment__lesson"))
    return set(passed.exclude(cleared="").values_list("assignment_id", "pupil_id"))


def standings_of(pupil: Pupil) -> list[Standing]:
    assignments = list(Assignment.objects.open_to(pupil))
    answers, passes = progress_on(assignments), passes_on(assignments)
    return [
        Standing(each, answers[each.pk, pupil.pk], (each.pk, pupil.pk) in passes)
        for each in assignments
    ]
