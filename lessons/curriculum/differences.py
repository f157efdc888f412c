"""Whether two results differ by more than chance.

One rule serves a pupil, a fact and a class: a difference counts when luck alone would give one as
large less than one time in twenty. The chances are counted exactly, because the numbers are small.
"""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from math import comb
from typing import NamedTuple, Self

BY_LUCK = 1 / 20
# With fewer, not even the largest possible difference would pass the rule.
FEWEST_ANSWERS, FEWEST_PUPILS = 4, 6


class Score(NamedTuple):
    right: int
    asked: int

    @classmethod
    def of(cls, marks: Sequence[bool]) -> Self:
        return cls(sum(marks), len(marks))

    @property
    def percent(self) -> int:
        """With a half rounded up."""
        return (200 * self.right + self.asked) // (2 * self.asked)


class Change(StrEnum):
    HIGHER = auto()
    LOWER = auto()
    TOO_SMALL = auto()
    TOO_FEW = auto()


def total(scores: Sequence[Score]) -> Score | None:
    """None for no scores: nobody's result is not a result of zero."""
    return Score(*map(sum, zip(*scores, strict=True))) if scores else None


def change_between(before: Score, after: Score) -> Change:
    """For one pupil or one fact: Fisher's exact test, two-sided, with the mid-p correction."""
    if min(before.asked, after.asked) < FEWEST_ANSWERS:
        return Change.TOO_FEW
    right = before.right + after.right
    # In how many ways the right answers could have fallen, by the number in the later check.
    ways = [comb(after.asked, n) * comb(before.asked, right - n) for n in range(right + 1)]
    fewer, more = sum(ways[: after.right]), sum(ways[after.right + 1 :])
    chance = (2 * min(fewer, more) + ways[after.right]) / sum(ways)
    return _change(chance, is_higher=more < fewer)


def change_of_class(pairs: Sequence[tuple[Score, Score]]) -> Change:
    """For each pupil's scores before and after: the paired permutation test, two-sided."""
    if len(pairs) < FEWEST_PUPILS:
        return Change.TOO_FEW
    gains = [after.percent - before.percent for before, after in pairs]
    # Had nothing changed, each gain could as well have been a loss. Count the ways to each sum.
    ways = Counter({0: 1})
    for gain in gains:
        earlier, ways = ways, Counter()
        for so_far, count in earlier.items():
            ways[so_far + gain] += count
            ways[so_far - gain] += count
    gained = sum(gains)
    as_large = sum(count for each, count in ways.items() if abs(each) >= abs(gained))
    return _change(as_large / ways.total(), is_higher=gained > 0)


def _change(chance: float, *, is_higher: bool) -> Change:
    if chance >= BY_LUCK:
        return Change.TOO_SMALL
    return Change.HIGHER if is_higher else Change.LOWER
