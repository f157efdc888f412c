"""What a pupil knows: a small state for each league and each fact, and one step that updates it.

The chance of a right answer is an Elo rating, and only steers which facts are asked. The levels
that a teacher sees follow plain rules that can be checked by hand against the answers.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import IntEnum
from typing import NamedTuple

from games.leagues import League
from lessons.curriculum.facts import Fact, difficulty

KNOWN_STREAK = 2
FLUENT_DAYS = 2
# Days until a known fact is due again, after each review that it survives.
REVIEW_DAYS = (1, 3, 7, 14, 30, 60)
TARGET_SHARE = 0.75
SLIPS_THAT_EASE = 3
# The weight of the newest answer in the recent share of right answers.
RECENCY = 0.2


class Level(IntEnum):
    NOT_MET = 0
    LEARNING = 1
    KNOWN = 2
    FLUENT = 3


def quick_ms(grade: int | None) -> int:
    """How soon a right answer must come to count toward fluency."""
    return 12_000 if grade in (1, 2) else 6_000


class Tuning(NamedTuple):
    """The model's free numbers. ``benchmarks/mastery.py --cross-validate`` refits them."""

    start: float = 1.55
    first_step: float = 0.6
    reach_step: float = 0.4
    fact_step: float = 0.2


TUNING = Tuning()
# The floor under the step, so that the rating follows a child who is learning.
LEAST_STEP = 0.15


class Evidence(NamedTuple):
    """A first attempt at a fact."""

    right: bool
    day: date
    helped: bool = False
    quick: bool = False


@dataclass(frozen=True, slots=True)
class Ability:
    """A pupil in a league."""

    skill: float = 0.0
    # How much better than others the pupil does on hard facts than on easy ones.
    reach: float = 0.0
    # How much the answers so far have told. The step shrinks as this grows.
    certainty: float = 0.0
    recent_share: float = TARGET_SHARE
    slips_running: int = 0

    @property
    def needs_easing(self) -> bool:
        return self.slips_running >= SLIPS_THAT_EASE


@dataclass(frozen=True, slots=True)
class Memory:
    """A pupil and a fact."""

    # In logits: how much better the pupil does on this fact than the rating alone says.
    edge: float = 0.0
    answers: int = 0
    slips: int = 0
    # Right with no hint, since the last slip.
    streak: int = 0
    quick_days: int = 0
    last_quick_day: date | None = None
    reviews: int = 0
    due: date | None = None
    last_right_day: date | None = None

    @property
    def level(self) -> Level:
        if not self.answers:
            return Level.NOT_MET
        if self.streak < KNOWN_STREAK:
            return Level.LEARNING
        return Level.FLUENT if self.quick_days >= FLUENT_DAYS else Level.KNOWN

    @property
    def is_solid(self) -> bool:
        """Known, or right the only time that it was asked with no hint."""
        return self.streak >= (KNOWN_STREAK if self.slips else 1)

    @property
    def is_shaky(self) -> bool:
        return bool(self.answers) and not self.is_solid

    def after(self, evidence: Evidence) -> Memory:
        met = replace(self, answers=self.answers + 1)
        if not evidence.right:
            return Memory(self.edge, met.answers, self.slips + 1, due=evidence.day)
        if evidence.helped:
            # Asking for a hint costs nothing, but the fact should come back soon.
            return replace(met, due=evidence.day)
        recalled = replace(met, streak=self.streak + 1, last_right_day=evidence.day)
        return recalled._timed(evidence)._reviewed(evidence.day)

    def _timed(self, evidence: Evidence) -> Memory:
        if not evidence.quick or evidence.day == self.last_quick_day:
            return self
        return replace(self, quick_days=self.quick_days + 1, last_quick_day=evidence.day)

    def _reviewed(self, day: date) -> Memory:
        if not self.is_solid:
            return replace(self, due=day)
        if self.due and day < self.due:
            return self
        wait = REVIEW_DAYS[min(self.reviews, len(REVIEW_DAYS) - 1)]
        return replace(self, reviews=self.reviews + 1, due=day + timedelta(wait))


UNMET = Memory()


@dataclass(frozen=True, slots=True)
class Mastery:
    """A pupil's league. To judge or update one fact it needs only that fact and its turned one."""

    league: League
    ability: Ability = Ability()
    memories: Mapping[Fact, Memory] = field(default_factory=dict)
    tuning: Tuning = TUNING

    def memory(self, fact: Fact | None) -> Memory:
        return self.memories.get(fact, UNMET) if fact else UNMET

    def level(self, fact: Fact) -> Level:
        return self.memory(fact).level

    @property
    def known(self) -> frozenset[Fact]:
        return frozenset(fact for fact in self.memories if self.level(fact) >= Level.KNOWN)

    def chance(self, fact: Fact) -> float:
        """The chance of a right answer at the first try, with no hint."""
        rating = self.tuning.start + self.ability.skill
        edge = self.memory(fact).edge + self.memory(fact.turned).edge
        logit = rating - (1 - self.ability.reach) * difficulty(fact) + edge
        return 1 / (1 + math.exp(-max(-8.0, min(8.0, logit))))

    def after(self, fact: Fact, evidence: Evidence) -> Mastery:
        ability, memory = self.ability, self.memory(fact).after(evidence)
        if evidence.right and evidence.helped:
            ability = replace(ability, slips_running=0)
        else:
            chance = self.chance(fact)
            ability = self._rated(fact, evidence.right, chance)
            edge = memory.edge + self.tuning.fact_step * (evidence.right - chance)
            memory = replace(memory, edge=edge)
        return replace(self, ability=ability, memories={**self.memories, fact: memory})

    def _rated(self, fact: Fact, right: bool, chance: float) -> Ability:
        before = self.ability
        certainty = before.certainty + chance * (1 - chance)
        step = max(LEAST_STEP, 1 / (1 / self.tuning.first_step + certainty))
        change = step * (right - chance)
        return Ability(
            skill=before.skill + change,
            reach=before.reach + self.tuning.reach_step * change * difficulty(fact),
            certainty=certainty,
            recent_share=before.recent_share + RECENCY * (right - before.recent_share),
            slips_running=0 if right else before.slips_running + 1,
        )
