"""The lesson that would put some weak facts right, and who has yet to be given it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lessons.classrooms.models import Assignment, Pupil
from lessons.curriculum.facts import Fact
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.path import lesson_for
from lessons.journey.assigned import standings_in


class Remedy(NamedTuple):
    lesson: LeagueLesson
    # Those whose big button does not lead to it now.
    pupils: list[Pupil]
    # Their own assignments of this lesson that are passed, or wait behind another. The new one
    # takes their place.
    instead_of: list[Assignment]


def weakest_lesson(weights: Mapping[Fact, int]) -> tuple[LeagueLesson, list[Fact]]:
    """The lesson whose facts weigh the most, and those facts in the order given."""
    lessons = {fact: lesson_for(fact).slug for fact in weights}
    by_lesson = Counter[str]()
    for fact, weight in weights.items():
        by_lesson[lessons[fact]] += weight
    [(slug, _weight)] = by_lesson.most_common(1)
    facts = [fact for fact in weights if lessons[fact] == slug]
    return lesson_for(facts[0]), facts


class Remedies:
    def __init__(self, assignments: Sequence[Assignment], pupils: Sequence[Pupil]) -> None:
        """``assignments`` are the class's open ones, by precedence."""
        self.assignments = assignments
        # Without a lesson among them, nobody has one waiting.
        has_lessons = any(each.lesson for each in assignments)
        standings = standings_in(assignments, pupils) if has_lessons else []
        self.next_up = {e.pupil: e.assignment.lesson for e in reversed(standings) if not e.is_done}

    def of(self, lesson: LeagueLesson, pupils: Sequence[Pupil]) -> Remedy:
        lacking = [pupil for pupil in pupils if self.next_up.get(pupil) != lesson.slug]
        earlier = (each for each in self.assignments if each.lesson == lesson.slug)
        ids = {pupil.pk for pupil in lacking}
        return Remedy(lesson, lacking, [each for each in earlier if each.pupil_id in ids])
