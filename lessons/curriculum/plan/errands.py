"""An assignment as one pupil stands in it, and which of several comes first."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import IntEnum, StrEnum
from typing import NamedTuple

from lessons.curriculum.plan.work import Work

# Work that is due within so long goes ahead of work with no date.
SOON = timedelta(days=7)
# At a table, which is the slower way to play.
ANSWERS_A_MINUTE = 4
# Steps that were guessed through make no day of play.
FEWEST_ANSWERS_OF_A_DAY = 5


class Counts(StrEnum):
    """What a goal counts. Assignments store the name."""

    # Real attempts, right or not. Only stored goals have this.
    ANSWERS = "answers"
    RIGHT = "right"
    DAYS_A_WEEK = "days_a_week"


class Whose(IntEnum):
    PUPIL = 0
    GROUP = 1
    CLASS = 2


@dataclass(frozen=True)
class Errand:
    # The assignment's id.
    number: int
    work: Work
    # When it was set, or the beginning of its first day if that is later.
    since: datetime
    whose: Whose = Whose.CLASS
    starts: date | None = None
    due: date | None = None
    counts: Counts = Counts.RIGHT
    # For a weekly goal, both are this week's.
    goal: int | None = None
    so_far: int = 0
    has_passed: bool = False
    # For a weekly goal: today is among the days so far.
    counts_today: bool = False
    # The length of a day's steps, in place of the class's daily time.
    minutes: int | None = None

    @property
    def is_weekly(self) -> bool:
        return bool(self.goal) and self.counts == Counts.DAYS_A_WEEK

    @property
    def has_an_end(self) -> bool:
        """With neither a goal nor a lesson, it runs until the teacher ends it."""
        return bool(self.goal or self.work.lesson)

    @property
    def is_ongoing(self) -> bool:
        """No effort of the pupil's puts it behind them for good."""
        return self.is_weekly or not self.has_an_end

    @property
    def is_short_of_its_goal(self) -> bool:
        return self.so_far < (self.goal or 0)

    @property
    def awaits_its_lesson(self) -> bool:
        return bool(self.work.lesson) and not self.has_passed

    @property
    def is_done(self) -> bool:
        return self.has_an_end and not (self.is_short_of_its_goal or self.awaits_its_lesson)

    @property
    def shown_so_far(self) -> int:
        return min(self.so_far, self.goal or 0)

    def has_started(self, today: date) -> bool:
        return self.starts is None or self.starts <= today

    def has_lapsed(self, today: date) -> bool:
        """A date is all that ends ongoing work. Other work is still owed after it."""
        return self.is_ongoing and self.due is not None and self.due < today

    def is_live(self, today: date) -> bool:
        """A weekly goal comes back on Monday. A lapsed league stays until there is other work."""
        return not (self.has_lapsed(today) if self.is_weekly else self.is_done)

    @property
    def seniority(self) -> tuple[Whose, float, int]:
        """A pupil's own comes before a group's and the class's, and then the newest."""
        return self.whose, -self.since.timestamp(), -self.number

    def precedence(self, today: date) -> tuple[int, date, bool, tuple[Whose, float, int]]:
        """Work due soon, then other work that can be finished, later dates, and a plain league.

        A weekly goal that is met ranks as a plain league, but not before that day is out.
        """
        is_met = self.is_done and self.so_far - self.counts_today >= (self.goal or 0)
        is_owed = self.has_an_end and not is_met
        due = self.due if self.due and self.due >= today and not is_met else date.max
        if self.has_lapsed(today):
            rank = 4
        elif due <= today + SOON:
            rank = 0
        elif due < date.max and not self.is_weekly:
            rank = 2
        else:
            rank, due = 1 if is_owed else 3, date.max
        return rank, due, not is_owed, self.seniority


class Week(NamedTuple):
    played: int
    wanted: int


def is_a_day_of_play(attempts: int, minutes: int, has_finished_the_steps: bool) -> bool:
    """Time is not the measure, or a page left open would meet the goal."""
    enough = FEWEST_ANSWERS_OF_A_DAY if has_finished_the_steps else ANSWERS_A_MINUTE * minutes
    return attempts >= max(enough, FEWEST_ANSWERS_OF_A_DAY)


def weeks_of(goal: int, first: date, last: date, today: date, played: Iterable[date]) -> list[Week]:
    """From Monday to Sunday, up to the present one. A part of a week asks no more than it has."""
    days = (first + timedelta(at) for at in range((max(first, last) - first).days + 1))
    length, counted = Counter(map(_monday, days)), Counter(map(_monday, played))
    mondays = [monday for monday in length if monday <= max(today, first)]
    return [Week(counted[monday], min(goal, length[monday])) for monday in mondays]


def _monday(day: date) -> date:
    return day - timedelta(day.weekday())
