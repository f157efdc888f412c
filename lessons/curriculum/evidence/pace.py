"""How long this child needs to type a number. "Soon" and "slow" are measured from that."""

from datetime import date
from statistics import median_low
from typing import NamedTuple

SECONDS_TO_RECALL = 3
# A child who has not been measured is quick only by the first, and slow only by the second.
# The second is also a ceiling, or dawdling over the copying would make counting look like recall.
USUAL_TYPING_MS, SLOWEST_TYPING_MS = 2000, 5000
FEWEST_TIMES, FIRST_COPIES, TIMES_KEPT = 2, 3, 5
MEASURED_EVERY_DAYS = 7
# Nobody reads a sum, thinks and types in less than a second, or in much less than they copy in.
HASTY_MS, HASTY_SHARE = 1000, 0.8
LEAST_THOUGHT_MS = 500


class Typing(NamedTuple):
    """The latest times that the child took to copy a number from the screen."""

    times: tuple[int, ...] = ()
    copies: int = 0
    last_day: date | None = None

    @property
    def milliseconds(self) -> int | None:
        if len(self.times) < FEWEST_TIMES:
            return None
        return min(median_low(self.times), SLOWEST_TYPING_MS)

    def is_quick(self, milliseconds: int, extra_seconds: int) -> bool:
        return milliseconds <= recall_limit(self.milliseconds or USUAL_TYPING_MS, extra_seconds)

    def is_slow(self, milliseconds: int, extra_seconds: int) -> bool:
        return milliseconds > recall_limit(self.milliseconds or SLOWEST_TYPING_MS, extra_seconds)

    def is_hasty(self, milliseconds: int) -> bool:
        return milliseconds < max(HASTY_MS, HASTY_SHARE * (self.milliseconds or 0))

    def leaves_no_thought(self, milliseconds: int) -> bool:
        """Hardly longer than copying. An honest answer of one digit can be as fast."""
        return milliseconds < max(HASTY_MS, (self.milliseconds or 0) + LEAST_THOUGHT_MS)

    def is_due(self, today: date) -> bool:
        """Three copies at first, then one a day until three are timed, then one a week."""
        if self.copies < FIRST_COPIES or self.last_day is None:
            return True
        wait = MEASURED_EVERY_DAYS if len(self.times) >= FIRST_COPIES else 1
        return abs((today - self.last_day).days) >= wait

    def after(self, milliseconds: int | None, day: date) -> "Typing":
        times = self.times if milliseconds is None else (*self.times, milliseconds)[-TIMES_KEPT:]
        return Typing(times, self.copies + 1, day)


def recall_limit(typing_ms: int, extra_seconds: int) -> int:
    return typing_ms + 1000 * (SECONDS_TO_RECALL + extra_seconds)
