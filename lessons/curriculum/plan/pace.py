"""How many calls fit a day, and whether they should be easier."""

from collections.abc import Sequence
from statistics import median

from lessons.curriculum.drills import GAME_CALLS
from lessons.curriculum.plan.record import Kind, Sat, Step

# Seconds for a call, its hint and second try included. A quick child is done sooner, not set more.
QUICKEST, USUAL, SLOWEST = 7, 9, 20
SITTINGS_WEIGHED = 4
# What a call at a table takes beyond that, and what the day's examples and buttons take.
SECONDS_A_MOVE, SECONDS_BETWEEN = 4, 60
CALLS_OF_A_RULE = 5
# The review and the lesson each add a few calls for what was missed in them.
CALLS_TO_SPARE = 4
HARD_SHARE = 0.3


def seconds_a_call(recent: Sequence[Sat]) -> float:
    timed = [each.seconds / each.calls for each in recent if each.seconds and each.calls]
    return min(SLOWEST, max(QUICKEST, median(timed[-SITTINGS_WEIGHED:] or [USUAL])))


def calls_in(minutes: int, recent: Sequence[Sat], has_a_game: bool, has_a_rule: bool) -> int:
    """The calls away from the table that leave time for the rest of the day."""
    pace = seconds_a_call(recent)
    at_a_table = (GAME_CALLS * has_a_game + CALLS_OF_A_RULE * has_a_rule) * (pace + SECONDS_A_MOVE)
    return int((60 * minutes - SECONDS_BETWEEN - at_a_table) / pace) - CALLS_TO_SPARE


def is_struggling(recent: Sequence[Sat]) -> bool:
    """Three in ten were missed in the last lesson or its stand-in, or in the last few sittings."""
    called = [each for each in recent if each.calls and each.kind != Kind.PLACEMENT]
    new = [each for each in called if each.kind == Kind.LESSON or each.step == Step.NEW]
    return any(
        sum(each.misses for each in sittings) >= HARD_SHARE * sum(each.calls for each in sittings)
        for sittings in (new[-1:], called[-SITTINGS_WEIGHED:])
        if sittings
    )
