"""What a question tests. Only ``FACT`` counts toward a league's accuracy."""

from enum import StrEnum

from games.cards import Creature
from games.leagues import League


class Skill(StrEnum):
    # One of a league's 81 facts: a head and a tail, worked out.
    FACT = "fact"
    # The fixed strengths of fierce beasts and serpents.
    MAKES_TEN = "makes_ten"
    # A serpent on an ordinary creature in the Number league.
    DOUBLING = "doubling"
    # Adding up the horde at the end of Horde.
    HORDE = "horde"
    # The strength of the stronger of two creatures. Only a lesson asks it.
    COMPARING = "comparing"


def skill_of(league: League, creature: Creature) -> Skill:
    """The skill that calling this creature's strength in a game takes."""
    if creature.is_fierce or creature.serpents > 1:
        return Skill.MAKES_TEN
    if creature.serpents:
        return Skill.DOUBLING if league == League.NUMBER else Skill.MAKES_TEN
    return Skill.FACT
