"""A league's 81 facts, and how hard each is before anything is known of the pupil."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from games.cards import NUMBERS, Creature
from games.leagues import League, arithmetic


class Fact(NamedTuple):
    league: League
    head: int
    tail: int

    @property
    def value(self) -> int:
        return arithmetic(self.league, self.head, self.tail)

    @property
    def creature(self) -> Creature:
        return Creature(self.head, self.tail)

    @property
    def is_hidden(self) -> bool:
        """Whether a game never asks this fact, because the creature is a fierce beast."""
        return self.creature.is_fierce

    @property
    def turned(self) -> Fact | None:
        """The other fact that has the same numbers and the same value."""
        if self.league == League.NUMBER or self.head == self.tail:
            return None
        return Fact(self.league, self.tail, self.head)

    def __str__(self) -> str:
        match self.league:
            case League.SUM:
                return f"{self.head} + {self.tail}"
            case League.NUMBER:
                return f"{self.head}0 + {self.tail}"
            case League.PRODUCT:
                return f"{self.head} × {self.tail}"


@cache
def facts_of(league: League) -> tuple[Fact, ...]:
    return tuple(Fact(league, head, tail) for head in NUMBERS for tail in NUMBERS)


@cache
def difficulty(fact: Fact) -> float:
    """A fact's difficulty in logits, near 0 if middling. It is fixed, so pupils share no row."""
    smaller = min(fact.head, fact.tail)
    is_tie, has_one = fact.head == fact.tail, smaller == 1
    match fact.league:
        case League.SUM:
            size = 0.27 * (smaller - 3.5) + 0.3 * (fact.value > 10)
            return size - 0.3 * has_one - 0.15 * smaller * is_tie
        case League.NUMBER:
            # Digits that are alike cannot be swapped, and the teens are said ones first.
            return -0.3 - 0.4 * is_tie + 0.2 * (fact.head == 1)
        case League.PRODUCT:
            has_five = smaller == 5
            return 0.27 * (smaller - 4) - 0.5 * has_one - 0.3 * has_five - 0.08 * smaller * is_tie
