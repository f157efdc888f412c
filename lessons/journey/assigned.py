"""The facts, lessons and games that a teacher has set a pupil, and how far the pupil has come."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from django.db.models import F

from games.decks import STANDARD_DECK
from games.hold_the_line import HoldTheLine
from games.leagues import League
from lessons.answers.log import progress_on
from lessons.classrooms.decks import deck_fault, deck_of
from lessons.classrooms.models import Assignment, Group, Pupil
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
    # None in a teacher's trial.
    pupil: Pupil | None = None
    answers: int = 0
    has_passed: bool = False

    @property
    def lesson(self) -> Lesson | None:
        return LESSONS.get(self.assignment.lesson)

    @property
    def is_done(self) -> bool:
        """An assignment with neither a goal nor a lesson runs until the teacher ends it."""
        goal = self.assignment.goal
        is_reached = self.answers >= (goal or 0) and (self.has_passed or not self.lesson)
        return bool(goal or self.lesson) and is_reached


def given_to(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil]
) -> list[tuple[Assignment, Pupil]]:
    """Each assignment, with each of these pupils whom it is for."""
    memberships = Group.pupils.through.objects.filter(pupil__in=pupils)
    members = set(memberships.values_list("group", "pupil"))
    return [
        (each, pupil)
        for each, pupil in product(assignments, pupils)
        if each.classroom_id == pupil.classroom_id and each.pupil_id in (None, pupil.pk)
        if not each.group_id or (each.group_id, pupil.pk) in members
    ]


def standings_in(assignments: Sequence[Assignment], pupils: Sequence[Pupil]) -> list[Standing]:
    passed = Sitting.objects.filter(assignment__in=assignments, cleared=F("assignment__lesson"))
    passes = set(passed.exclude(cleared="").values_list("assignment_id", "pupil_id"))
    answers = progress_on(assignments)
    return [
        Standing(each, pupil, answers[each.pk, pupil.pk], (each.pk, pupil.pk) in passes)
        for each, pupil in given_to(assignments, pupils)
    ]
