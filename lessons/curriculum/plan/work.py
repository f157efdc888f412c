"""What a pupil may be asked: a league, within a teacher's choice of lesson, game and numbers."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Self

from games.cards import NUMBERS
from games.decks import Deck
from games.leagues import League
from lessons.curriculum.deals import RULES
from lessons.curriculum.decks import deck_for, with_enough_copies
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.lessons import LeagueLesson, Lesson, RulesLesson
from lessons.curriculum.path import LESSONS, leagues_up_to, lessons_of


class Misfit(Enum):
    """Why some work cannot be done."""

    NO_CARDS = auto()
    LESSON_OF_ANOTHER_LEAGUE = auto()
    LESSON_NEEDS_NUMBERS = auto()
    LESSON_NEEDS_SERPENTS = auto()
    LESSON_OF_ANOTHER_GAME = auto()
    GAME_NEEDS_NUMBERS = auto()


@dataclass(frozen=True)
class Work:
    league: League
    game: str = ""
    lesson: str = ""
    heads: tuple[int, ...] = tuple(NUMBERS)
    tails: tuple[int, ...] = tuple(NUMBERS)
    serpents: bool = True
    practice_only: bool = False
    # The pupil's own highest number. Unlike an assignment's numbers, it binds set deals too.
    highest: int = NUMBERS[-1]

    def within(self, highest: int, serpents: bool) -> Self:
        """The same work under a pupil's own settings."""
        heads, tails = (tuple(n for n in row if n <= highest) for row in (self.heads, self.tails))
        serpents = self.serpents and serpents
        return replace(self, heads=heads, tails=tails, serpents=serpents, highest=highest)

    def covers(self, other: "Work") -> bool:
        """Whether whatever is done for the other work is this work too."""
        return (
            self.league == other.league
            and self.game in ("", other.game)
            and self.lesson in ("", other.lesson)
            and self.practice_only <= other.practice_only
            and other.facts <= self.facts
        )

    def reviewed(self, is_assigned: bool) -> list["Work"]:
        """A pupil on their own path also keeps up the leagues that they have left behind."""
        earlier = [] if is_assigned else leagues_up_to(self.league)[:-1]
        return [*(replace(self, league=league) for league in earlier), self]

    @property
    def deck(self) -> Deck:
        return with_enough_copies(Deck(self.heads, self.tails, self.serpents))

    @property
    def facts(self) -> frozenset[Fact]:
        return _facts_in(self.league, self.heads, self.tails)

    @property
    def rules(self) -> list[RulesLesson]:
        return [each for each in _fitted(self).values() if isinstance(each, RulesLesson)]

    @property
    def lessons(self) -> list[LeagueLesson]:
        """The league's path, cut to these cards."""
        return [each for each in _fitted(self).values() if isinstance(each, LeagueLesson)]

    def fitted(self, slug: str) -> Lesson | None:
        """The lesson as these cards leave it, if they leave enough."""
        return _fitted(self).get(slug)

    @property
    def assigned(self) -> Lesson | None:
        return self.fitted(self.lesson)

    @property
    def misfit(self) -> Misfit | None:
        if not self.facts:
            return Misfit.NO_CARDS
        deck, lesson = self.deck, self.assigned
        if self.lesson and not lesson:
            return self._why_not(LESSONS[self.lesson])
        if isinstance(lesson, RulesLesson) and self.game not in ("", lesson.game):
            return Misfit.LESSON_OF_ANOTHER_GAME
        return Misfit.GAME_NEEDS_NUMBERS if self.game and not deck_for(self.game, deck) else None

    def _why_not(self, lesson: Lesson) -> Misfit:
        if lesson.league not in (None, self.league):
            return Misfit.LESSON_OF_ANOTHER_LEAGUE
        if lesson.has_serpents and not self.serpents:
            return Misfit.LESSON_NEEDS_SERPENTS
        return Misfit.LESSON_NEEDS_NUMBERS


@lru_cache(maxsize=512)
def _facts_in(league: League, heads: tuple[int, ...], tails: tuple[int, ...]) -> frozenset[Fact]:
    return frozenset(fact for fact in facts_of(league) if fact.head in heads and fact.tail in tails)


@lru_cache(maxsize=512)
def _fitted(work: Work) -> dict[str, Lesson]:
    rules = (each for each in RULES if each.highest <= work.highest)
    lessons = (*rules, *(each.narrowed(work.facts) for each in lessons_of(work.league)))
    return {e.slug: e for e in lessons if e and (work.serpents or not e.has_serpents)}
