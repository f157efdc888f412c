"""One thing to work out: all that a hint or a kind of slip depends on."""

from __future__ import annotations

from typing import NamedTuple

from games.cards import Cards, Creature, head
from games.leagues import League, Strength, strength_of
from lessons.curriculum.facts import Fact
from lessons.curriculum.skills import Skill, skill_of


class Task(NamedTuple):
    league: League
    skill: Skill
    # A creature's cards; for a horde or a comparison, its pairs one after another.
    cards: Cards

    @classmethod
    def call(cls, league: League, creature: Creature) -> Task:
        """The creature's strength, as a game asks it."""
        return cls(league, skill_of(league, creature), creature.cards)

    @classmethod
    def of(cls, fact: Fact) -> Task:
        """The plain arithmetic, even where the numbers make ten."""
        return cls(fact.league, Skill.FACT, fact.creature.cards)

    @classmethod
    def partner(cls, league: League, number: int) -> Task:
        """The tail that makes ten with this head."""
        return cls(league, Skill.MAKES_TEN, (head(number),))

    @classmethod
    def compare(cls, one: Fact, other: Fact) -> Task:
        return cls(one.league, Skill.COMPARING, one.creature.cards + other.creature.cards)

    @property
    def creature(self) -> Creature:
        return Creature.of(self.cards)

    @property
    def fact(self) -> Fact | None:
        """The fact in the creature's head and tail, whatever else lies on it."""
        head, tail, _ = self.creature
        return Fact(self.league, head, tail) if head and tail else None

    @property
    def asks_for_partner(self) -> bool:
        """A lone head has no strength: it asks for the tail that makes ten with it."""
        return len(self.cards) == 1 and self.cards[0].is_head

    @property
    def creatures(self) -> list[Creature]:
        """Of a horde or a comparison."""
        return [Creature.of(self.cards[at : at + 2]) for at in range(0, len(self.cards), 2)]

    @property
    def parts(self) -> list[Strength]:
        """The strength of each creature in a horde or a comparison."""
        return [strength_of(self.league, creature) or 0 for creature in self.creatures]

    @property
    def right(self) -> Strength:
        if self.skill == Skill.HORDE:
            return sum(self.parts)
        if self.skill == Skill.COMPARING:
            return max(self.parts)
        if self.asks_for_partner:
            return 10 - self.cards[0].number
        if self.skill == Skill.FACT and self.fact:
            return self.fact.value
        return strength_of(self.league, self.creature) or 0
