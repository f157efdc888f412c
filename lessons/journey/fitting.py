"""Lessons and practice, cut to fit an assignment and the teacher's settings for one pupil."""

from dataclasses import replace

from games.decks import STANDARD_DECK
from games.hold_the_line import HoldTheLine
from games.leagues import League
from lessons.classrooms.decks import deck_fault, deck_of
from lessons.classrooms.models import Assignment, Pupil
from lessons.curriculum.deals import RULES
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.lessons import LeagueLesson, Lesson
from lessons.curriculum.path import LESSONS, lessons_of
from lessons.play.templatetags import play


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
    return play.games_for(pupil, assignment) or [HoldTheLine.name]


def asks_for_a_game(assignment: Assignment) -> bool:
    """It names a game or some numbers, and no lesson."""
    deck = deck_of(assignment)
    is_narrowed = (deck.heads, deck.tails) != (STANDARD_DECK.heads, STANDARD_DECK.tails)
    return assignment.lesson not in LESSONS and (bool(assignment.game) or is_narrowed)
