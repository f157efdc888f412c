"""Which rules of the games a pupil knows, has earned, and is about to need."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from games.decks import Deck
from games.hold_the_line import HoldTheLine
from games.horde import Horde
from lessons.curriculum.deals import (
    ATTACK_AND_DEFEND,
    FIERCE_BEASTS,
    HORDE,
    MAKE_A_CREATURE,
    OPEN_CARDS,
    SNATCH,
    THE_SERPENT,
)
from lessons.curriculum.decks import deck_for, partners_in, without_fierce_beasts
from lessons.curriculum.lessons import RulesLesson
from lessons.curriculum.plan.record import Child
from lessons.curriculum.plan.work import Work

# A pupil who has finished a game this many times has learnt its rules by playing.
GAMES_OF_A_PLAYER = 3
# Facts that are solid, in any league. A child who counts can earn them too.
SOLID_FOR_SERPENTS, SOLID_FOR_HORDE = 20, 35


class Deal(NamedTuple):
    game: str
    deck: Deck


@dataclass(frozen=True)
class Rules:
    child: Child
    work: Work

    def knows(self, lesson: RulesLesson) -> bool:
        games = self.child.record.games
        played = games[lesson.game, True] + games[lesson.game, False] * (not lesson.has_serpents)
        return lesson.slug in self.child.record.passed or played >= GAMES_OF_A_PLAYER

    @cached_property
    def _solid(self) -> int:
        memories = (each.memories.values() for each in self.child.masteries.values())
        return sum(memory.is_solid for league in memories for memory in league)

    @property
    def serpents_are_open(self) -> bool:
        is_given = self.child.has_serpents_opened or self.knows(THE_SERPENT)
        return self.work.serpents and (is_given or self._solid >= SOLID_FOR_SERPENTS)

    @property
    def horde_is_open(self) -> bool:
        games = self.child.record.games
        has_played = games[Horde.name, True] or games[Horde.name, False] or self.knows(HORDE)
        is_given = self.child.has_horde_opened or self.work.game == Horde.name
        is_earned = self._solid >= SOLID_FOR_HORDE and HORDE in self.work.rules
        return bool(has_played or is_given or is_earned)

    def is_open(self, lesson: RulesLesson) -> bool:
        is_barred = lesson.game == Horde.name and not self.horde_is_open
        is_early = lesson.has_serpents and not self.serpents_are_open
        return self.knows(lesson) or not (is_barred or is_early)

    @property
    def games(self) -> list[str]:
        """The games that the pupil may choose."""
        chosen = [HoldTheLine.name, *[Horde.name] * self.horde_is_open]
        allowed = [self.work.game] if self.work.game else chosen
        return [game for game in allowed if deck_for(game, self.work.deck)]

    def deck_in(self, game: str) -> Deck | None:
        """The deck of a whole game. Serpents wait for their lesson, unless the teacher says so."""
        lesson = SNATCH if game == Horde.name else THE_SERPENT
        serpents = self.work.serpents and (self.child.has_serpents_opened or self.knows(lesson))
        return deck_for(game, replace(self.work.deck, serpents=serpents))

    def first_lesson_of(self, game: str) -> RulesLesson | None:
        return self._first_unknown(HORDE if game == Horde.name else MAKE_A_CREATURE)

    def needed_for(self, deal: Deal) -> RulesLesson | None:
        """The first rule that the pupil lacks, of those that these cards bring up at once."""
        if deal.game == Horde.name:
            return self._first_unknown(HORDE, *[SNATCH] * deal.deck.serpents)
        fierce = [FIERCE_BEASTS] * bool(partners_in(deal.deck))
        return self._first_unknown(MAKE_A_CREATURE, *fierce, *[THE_SERPENT] * deal.deck.serpents)

    def next_before(self, deal: Deal) -> RulesLesson | None:
        """The day's one new rule: what the game needs, then its finer points, then a reward."""
        if (needed := self.needed_for(deal)) or deal.game == Horde.name:
            return needed
        rewards = [THE_SERPENT] * self.serpents_are_open
        if Horde.name in self.games:
            rewards += [FIERCE_BEASTS, HORDE, *[SNATCH] * self.serpents_are_open]
        return self._first_unknown(ATTACK_AND_DEFEND, OPEN_CARDS, *rewards)

    def after(self, lesson: RulesLesson | None, deal: Deal) -> Deal:
        """The game that follows a rule: it shows that rule, and none that is still to be taught."""
        game, deck = deal
        if lesson and lesson.game != game and lesson.game in self.games:
            game, deck = lesson.game, self.work.deck
        serpents = SNATCH if game == Horde.name else THE_SERPENT
        has_serpents = lesson == serpents or (deck.serpents and not self._first_unknown(serpents))
        deck = replace(deck, serpents=has_serpents)
        if game != Horde.name and lesson != FIERCE_BEASTS and self._first_unknown(FIERCE_BEASTS):
            deck = without_fierce_beasts(deck)
        return Deal(game, deck_for(game, deck) or deck)

    def _first_unknown(self, *lessons: RulesLesson) -> RulesLesson | None:
        """A lesson whose cards are above the pupil's highest number is left to the hints."""
        possible = self.work.rules
        return next((each for each in lessons if each in possible and not self.knows(each)), None)
