"""Where a pupil stands on a league's path."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.leagues import League
from lessons.answers.mastery import mastery_of
from lessons.classrooms.models import Assignment, Pupil
from lessons.curriculum.lessons import LeagueLesson, Lesson
from lessons.curriculum.mastery import Mastery
from lessons.curriculum.path import LESSONS
from lessons.journey.fitting import lessons_for
from lessons.journey.models import Kind

FIRST_GRADE_TO_MULTIPLY = 3
# A pupil who knows this many facts has learnt the rules by playing.
FACTS_OF_A_PLAYER = 10


class State(StrEnum):
    DONE = "done"
    NEXT = "next"
    OPEN = "open"
    LATER = "later"


class Stop(NamedTuple):
    lesson: Lesson
    state: State


@dataclass(frozen=True)
class Route:
    mastery: Mastery
    stops: list[Stop]
    is_placed: bool

    @property
    def league(self) -> League:
        return self.mastery.league

    @property
    def next_lesson(self) -> Lesson | None:
        return next((lesson for lesson, state in self.stops if state == State.NEXT), None)

    @property
    def lessons(self) -> list[Stop]:
        return [stop for stop in self.stops if stop.lesson.league]

    @property
    def can_place(self) -> bool:
        """Some lesson ahead could be skipped."""
        ahead = (lesson for lesson, state in self.stops if state != State.DONE)
        return any(isinstance(lesson, LeagueLesson) and lesson.probes for lesson in ahead)

    def is_open(self, slug: str) -> bool:
        return any(lesson.slug == slug and state != State.LATER for lesson, state in self.stops)


def league_of(pupil: Pupil) -> League:
    """The first assignment's, or the last one worked in, or the one that the grade begins with."""
    if assignment := Assignment.objects.open_to(pupil).first():
        return League(assignment.league)
    if last := pupil.sittings.order_by("pk").values_list("league", flat=True).last():
        return League(last)
    return League.PRODUCT if pupil.classroom.grade >= FIRST_GRADE_TO_MULTIPLY else League.SUM


def route_of(pupil: Pupil | None, league: League, assignment: Assignment | None = None) -> Route:
    """With no pupil, a newcomer's."""
    mastery, lessons = mastery_of(pupil, league), lessons_for(pupil, league, assignment)
    ended = pupil.sittings.exclude(ended_at=None).exclude(kind=Kind.PRACTICE) if pupil else []
    passed = {each.cleared for each in ended if each.kind == Kind.LESSON}
    placements = [each for each in ended if each.kind == Kind.PLACEMENT and each.league == league]
    skipped = {slug for each in placements for slug in each.cleared.split()}
    done = passed | {each.slug for each in lessons if _is_known(each, mastery, skipped)}
    knows_the_rules = len(mastery.known) >= FACTS_OF_A_PLAYER or any(
        lesson.league and slug in passed for slug, lesson in LESSONS.items()
    )
    stops = _stops(lessons, done, knows_the_rules, assignment.lesson if assignment else "")
    return Route(mastery, stops, is_placed=bool(placements))


def _stops(
    lessons: list[Lesson], done: set[str], knows_the_rules: bool, assigned: str
) -> list[Stop]:
    """Any rules lesson is open, and so is the league's first that is not done."""
    waiting = [lesson for lesson in lessons if lesson.slug not in done]
    ahead = next((lesson for lesson in waiting if lesson.league), None)
    in_turn = ahead if knows_the_rules else next(iter(waiting), None)
    first = next((lesson for lesson in lessons if lesson.slug == assigned), in_turn)

    def state(lesson: Lesson) -> State:
        if lesson is first:
            return State.NEXT
        if lesson.slug in done:
            return State.DONE
        return State.OPEN if lesson is ahead or not lesson.league else State.LATER

    return [Stop(lesson, state(lesson)) for lesson in lessons]


def _is_known(lesson: Lesson, mastery: Mastery, skipped: set[str]) -> bool:
    """Unlike a pass, this can lapse: a skip rests on a question or two."""
    if not isinstance(lesson, LeagueLesson):
        return False
    if lesson.slug in skipped:
        return not lesson.is_slipping(mastery)
    return lesson.is_passed(mastery, own_calls=[])
