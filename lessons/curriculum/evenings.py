"""What reports keep of a league's mastery at the end of each day of play."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from games.leagues import League
from lessons.curriculum.facts import facts_of
from lessons.curriculum.mastery import Level, Mastery, Memory

FACTS_IN_A_LEAGUE = len(facts_of(League.SUM))


class FactState(StrEnum):
    """Where a pupil is with a fact, as one letter."""

    NOT_MET = "."
    # Missed, or answered only with a hint, and not yet put right.
    SHAKY = "s"
    # Right the only time that it was asked.
    STARTED = "1"
    KNOWN = "k"
    FLUENT = "f"


class Evening(NamedTuple):
    """For the 81 facts in order: their states, and their answers and slips since the first day."""

    states: str = FactState.NOT_MET * FACTS_IN_A_LEAGUE
    answers: Sequence[int] = (0,) * FACTS_IN_A_LEAGUE
    slips: Sequence[int] = (0,) * FACTS_IN_A_LEAGUE

    @classmethod
    def of(cls, mastery: Mastery) -> Self:
        memories = [mastery.memory(fact) for fact in facts_of(mastery.league)]
        states = "".join(map(_state, memories))
        return cls(states, [each.answers for each in memories], [each.slips for each in memories])

    @property
    def met(self) -> int:
        return FACTS_IN_A_LEAGUE - self.states.count(FactState.NOT_MET)

    @property
    def known(self) -> int:
        return self.states.count(FactState.KNOWN) + self.fluent

    @property
    def fluent(self) -> int:
        return self.states.count(FactState.FLUENT)


def _state(memory: Memory) -> FactState:
    if memory.level == Level.LEARNING:
        return FactState.STARTED if memory.is_solid else FactState.SHAKY
    return FactState[memory.level.name]
