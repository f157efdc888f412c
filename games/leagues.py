"""The three ways to work out a creature's strength."""

import math
from collections.abc import Iterable
from enum import StrEnum
from functools import cache

from games.cards import Creature, read_cards

# A whole number, or ``math.inf`` for two serpents.
Strength = int | float


class League(StrEnum):
    SUM = "sum"
    NUMBER = "number"
    PRODUCT = "product"


FIERCE_STRENGTH = {League.SUM: 20, League.NUMBER: 100, League.PRODUCT: 100}
SERPENT_STRENGTH = {League.SUM: 19, League.PRODUCT: 99}


def arithmetic(league: League, head: int, tail: int) -> int:
    """What the two numbers come to, whether or not they make ten."""
    match league:
        case League.SUM:
            return head + tail
        case League.NUMBER:
            return 10 * head + tail
        case League.PRODUCT:
            return head * tail


@cache
def strength_of(league: League, creature: Creature) -> Strength | None:
    if creature.serpents > 1:
        return math.inf
    bare = _without_serpents(league, creature)
    if not creature.serpents:
        return bare
    if league == League.NUMBER:
        return None if bare is None else 2 * bare
    return bare if creature.is_fierce else SERPENT_STRENGTH[league]


def _without_serpents(league: League, creature: Creature) -> int | None:
    if creature.head is None or creature.tail is None:
        return None
    if creature.is_fierce:
        return FIERCE_STRENGTH[league]
    return arithmetic(league, creature.head, creature.tail)


def strength(league: str, cards: Iterable[str]) -> Strength | None:
    """The strength of any cards, in the order laid; ``None`` where they have none."""
    return strength_of(League(league), Creature.of(read_cards(cards)))


def is_stronger(league: League, creature: Creature, other: Creature) -> bool:
    return (strength_of(league, creature) or 0) > (strength_of(league, other) or 0)
