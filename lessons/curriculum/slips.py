"""Kinds of slip. About half of children's slips fit none of them."""

from collections.abc import Container, Iterator
from enum import StrEnum

from games.cards import Creature
from games.leagues import League, Strength, arithmetic, strength_of
from lessons.curriculum.facts import Fact
from lessons.curriculum.skills import Skill
from lessons.curriculum.tasks import Task
from lessons.curriculum.text import gettext_noop


class Slip(StrEnum):
    NEAR_MISS = "near_miss"
    NEIGHBOUR = "neighbour"
    OTHER_OPERATION = "other_operation"
    SWAPPED_DIGITS = "swapped_digits"
    DROPPED_TEN = "dropped_ten"
    MISSED_FIERCE = "missed_fierce"
    FORGOT_SERPENT = "forgot_serpent"


# What a teacher reads.
SLIP_NAMES = {
    Slip.NEAR_MISS: gettext_noop("Off by one or two"),
    Slip.NEIGHBOUR: gettext_noop("A neighbouring entry of the table"),
    Slip.OTHER_OPERATION: gettext_noop("Another operation"),
    Slip.SWAPPED_DIGITS: gettext_noop("Swapped digits"),
    Slip.DROPPED_TEN: gettext_noop("A dropped ten"),
    Slip.MISSED_FIERCE: gettext_noop("A missed fierce beast"),
    Slip.FORGOT_SERPENT: gettext_noop("A forgotten serpent"),
}

_HELP = {
    Slip.NEAR_MISS: gettext_noop("Very close! Count once more."),
    Slip.NEIGHBOUR: gettext_noop("That is next door in the table. Look at the rows."),
    Slip.SWAPPED_DIGITS: gettext_noop("Tens come first, then ones."),
    Slip.DROPPED_TEN: gettext_noop("One ten is hiding. Can you find it?"),
    Slip.MISSED_FIERCE: gettext_noop("Look: they make ten!"),
    Slip.FORGOT_SERPENT: gettext_noop("Look: the serpent counts too!"),
}
_OPERATION_HELP = {
    League.SUM: gettext_noop("Here we add the head and the tail."),
    League.NUMBER: gettext_noop("Here the head is tens and the tail is ones."),
    League.PRODUCT: gettext_noop("Here we multiply the head by the tail."),
}

Suspects = Iterator[tuple[Slip, Container[object]]]


def help_for(slip: Slip, league: League) -> str:
    """What a pupil reads or hears."""
    return _OPERATION_HELP[league] if slip == Slip.OTHER_OPERATION else _HELP[slip]


def slip_of(task: Task, typed: Strength) -> Slip | None:
    """``None`` for a right answer, and for a slip of no clear kind.

    Where two kinds give the same number, the likelier one in that league is named.
    """
    if typed == task.right:
        return None
    return next((slip for slip, numbers in _suspects(task) if typed in numbers), None)


def _suspects(task: Task) -> Suspects:
    right = task.right
    if task.asks_for_partner:
        yield Slip.NEAR_MISS, _near(right)
    elif task.skill == Skill.FACT and task.fact:
        yield from _in_a_fact(task.fact)
    elif task.skill in (Skill.MAKES_TEN, Skill.DOUBLING):
        yield from _in_a_rule(task.league, task.creature)
    if task.skill == Skill.DOUBLING:
        yield Slip.DROPPED_TEN, {right - 10}
        yield Slip.SWAPPED_DIGITS, _swapped(int(right))
        yield Slip.NEAR_MISS, _near(right)


def _in_a_fact(fact: Fact) -> Suspects:
    league, head, tail = fact
    right = fact.value
    others = {arithmetic(other, head, tail) for other in League}
    if league == League.SUM:
        # A child who counts on goes one too far much more often than multiplies.
        yield Slip.NEAR_MISS, _near(right)
        yield Slip.DROPPED_TEN, {right - 10} if right > 10 else set()
        yield Slip.SWAPPED_DIGITS, _swapped(right)
        yield Slip.OTHER_OPERATION, others | {abs(head - tail)}
        return
    if league == League.NUMBER:
        yield Slip.SWAPPED_DIGITS, _swapped(right)
        yield Slip.DROPPED_TEN, {right - 10}
        yield Slip.OTHER_OPERATION, others
    else:
        yield Slip.OTHER_OPERATION, others
        yield Slip.NEIGHBOUR, {right - head, right + head, right - tail, right + tail} - {0}
        yield Slip.SWAPPED_DIGITS, _swapped(right)
    yield Slip.NEAR_MISS, _near(right)


def _in_a_rule(league: League, creature: Creature) -> Suspects:
    head, tail, serpents = creature
    fewer = {strength_of(league, Creature(head, tail, count)) for count in range(serpents)}
    plain = arithmetic(league, head, tail) if head and tail else None
    if creature.is_fierce and plain and serpents < 2:
        lone_serpent = strength_of(league, Creature(serpents=1)) or 2 * plain
        yield Slip.MISSED_FIERCE, {plain, lone_serpent} if serpents else {plain}
    if serpents:
        yield Slip.FORGOT_SERPENT, fewer | {plain}


def _near(right: Strength) -> set[Strength]:
    return {right - 2, right - 1, right + 1, right + 2}


def _swapped(right: int) -> set[int]:
    tens, ones = divmod(right, 10)
    return {10 * ones + tens} if 0 < tens < 10 and ones else set()
