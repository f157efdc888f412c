"""Which fact a pupil should meet next, in a game, a lesson or practice."""

from collections.abc import Sequence
from datetime import date
from random import Random

from lessons.curriculum.evidence.mastery import TARGET_SHARE, Mastery
from lessons.curriculum.evidence.memory import Level, Memory
from lessons.curriculum.facts import Fact

# A fact waits for this many others before it comes back, so that it is recalled, not echoed.
GAP = 3
# One slip in four is the aim, so the choice leans only once the recent share is clearly lower.
LOW_SHARE = TARGET_SHARE - 0.15
# How strongly a run of slips leans the choice toward facts that will go right.
LEAN = 12.0
# A run of right answers leans it toward harder facts, but never past one that is due.
MOST_LEAN_TO_HARD = 0.3
# Facts that fierce beasts hide come up nowhere but in practice.
HIDDEN_BONUS = 0.25
# Recalling a fact again on the same day teaches less than recalling it tomorrow.
REST, REST_WHEN_EASED = 0.5, 0.25
# Needs that differ by less than this are a toss-up.
JITTER = 0.1


def need(mastery: Mastery, fact: Fact, today: date) -> float:
    """How much the pupil needs this call now. Only the order of two needs means anything."""
    ease, memory = _ease(mastery, fact), mastery.memory(fact)
    rest = REST * (memory.last_right_day == today)
    if mastery.needs_easing(today):
        # Easy facts take turns, or a child who has forgotten much would be asked only 1 + 1.
        return ease - REST_WHEN_EASED * (memory.last_right_day == today)
    lean = LEAN * (LOW_SHARE - mastery.ability.recent_share)
    return _worth(memory, today) - rest + max(lean, -MOST_LEAN_TO_HARD) * ease


def _worth(memory: Memory, today: date) -> float:
    """Missed first, then new, then slow or overdue. What was recalled today comes last."""
    if memory.due is None:
        return 0.7
    if memory.is_shaky or memory.is_doubted:
        # Once it has had its second chance today, tomorrow is a better time than now.
        if memory.streak and memory.last_right_day == today:
            return 0.3
        return 1.2 if memory.due <= today or memory.last_stumble_day != today else -0.2
    is_due = memory.due <= today
    if is_due and memory.slips and memory.reviews == 1:
        return 1.0
    speed = -0.4 if memory.level == Level.FLUENT else 0.0 if memory.recall_days else 0.3
    # A long run counts against a fact, or the same few would fill every day with nothing due.
    trouble = 0.6 * memory.slips / memory.answers - 0.04 * min(memory.streak, 20)
    return 0.3 * is_due + speed + trouble - 0.5 * (memory.last_recall_day == today)


def _ease(mastery: Mastery, fact: Fact) -> float:
    """The rating's chance, moved by how this very fact went last time.

    One slip does not make a known fact hard, or a child who is doing badly would never be asked it.
    """
    chance, memory = mastery.chance(fact), mastery.memory(fact)
    if memory.streak or memory.is_known:
        return (1 + chance) / 2
    return 0.75 * chance if memory.last_stumble_day else chance


def choose(
    mastery: Mastery, facts: Sequence[Fact], asked: Sequence[Fact], today: date, rng: Random
) -> Fact:
    """The one of ``facts`` to ask after ``asked``, which are this sitting's so far."""
    gap = min(GAP, len(facts) - 1)
    resting = asked[-gap:] if gap else ()

    def claim(fact: Fact) -> float:
        unseen = fact.is_hidden and not mastery.needs_easing(today) and fact not in asked
        is_owed = unseen and (mastery.memory(fact).due or today) <= today
        return need(mastery, fact, today) + HIDDEN_BONUS * is_owed + JITTER * rng.random()

    return max((fact for fact in facts if fact not in resting), key=claim)


def due(mastery: Mastery, today: date) -> list[Fact]:
    """Missed facts, and known ones whose review has come."""
    return [fact for fact, memory in mastery.memories.items() if memory.due and memory.due <= today]
