"""The facts, lessons and games that a teacher has set a pupil, and how far the pupil has come."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import F

from games.decks import STANDARD_DECK
from games.hold_the_line import HoldTheLine
from games.leagues import League
from lessons.answers.log import progress_on
from lessons.classrooms.decks import deck_fault, deck_of
from lessons.classrooms.models import Assignment, Pupil
from lessons.curriculum.deals import RULES
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.lessons import LeagueLesson, Lesson
from lessons.curriculum.path import LESSONS, lessons_of
from lessons.journey.models import Sitting
from lessons.play import starting


def facts_for(pupil: Pupil | None, league: League, assignment: Assignment | None) -> set[Fact]:
    deck = deck_of(assignment, pupil)
    return {
        fact for fact in facts_of(league) if fact.head in deck.heads and fact.tail in deck.tails
    }


def lessons_for(pupil: Pupil | None, league: League, assignment: Assignment | None) -> list[Lesson]:
    """The path: the rules, then the league, less what the teacher has left out."""
    facts, serpents = facts_for(pupil, league, assignment), deck_of(assignment, pupil).serpents
    lessons = [*RULES, *(lesson.narrowed(facts) for lesson in lessons_of(league))]
    return [lesson for lesson in lessons if lesson and (serpents or not lesson.has_serpents)]


def fitted_lesson(pupil: Pupil | None, slug: str, assignment: Assignment | None) -> Lesson:
    """A lesson that the teacher chose is given even if narrowing would leave nothing of it."""
    lesson = LESSONS[slug]
    if not isinstance(lesson, LeagueLesson):
        return lesson
    lesson = lesson.narrowed(facts_for(pupil, lesson.league, assignment)) or lesson
    deck = lesson.deck_within(deck_of(assignment, pupil))
    choices = (assignment.game if assignment else "", lesson.game)
    games = (game for game in choices if game and not deck_fault(game, deck, players=2))
    return replace(lesson, deck=deck, game=next(games, HoldTheLine.name))


def games_for(pupil: Pupil | None, assignment: Assignment | None) -> list[str]:
    """Hold the Line stands in for a Horde that has too few numbers."""
    return starting.games_for(pupil, assignment) or [HoldTheLine.name]


def asks_for_a_game(assignment: Assignment) -> bool:
    """Whether the assignment names a game or some numbers, and no lesson."""
    deck = deck_of(assignment)
    is_narrowed = (deck.heads, deck.tails) != (STANDARD_DECK.heads, STANDARD_DECK.tails)
    return assignment.lesson not in LESSONS and (bool(assignment.game) or is_narrowed)


class Standing(NamedTuple):
    assignment: Assignment
    answers: int
    has_passed: bool

    @property
    def lesson(self) -> Lesson | None:
        return LESSONS.get(self.assignment.lesson)

    @property
    def is_done(self) -> bool:
        """An assignment with neither a goal nor a lesson runs until the teacher ends it."""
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
