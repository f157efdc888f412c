"""Answers that are not attempts. One alone is a slip; a run of them is about the sitting."""

from datetime import date
from typing import NamedTuple

from lessons.curriculum.answering import written
from lessons.curriculum.evidence.observations import Observation
from lessons.curriculum.evidence.pace import Typing
from lessons.curriculum.facts import Fact
from lessons.curriculum.tasks import TYPING

WILD_IN_A_RUN = 3


class Guessing(NamedTuple):
    day: date | None = None
    # The facts of the last wild answers, until the next tells whether they were slips or a run.
    held: tuple[Fact, ...] = ()
    # Wild answers running, on that day.
    wild: int = 0
    # What was typed for the last question, if it was missed.
    last_miss: str = ""
    # All the wild answers that have come in runs, and the attempts since the last of them.
    guesses: int = 0
    attempts_since: int = 0

    def is_under_way(self, today: date) -> bool:
        return self.wild >= WILD_IN_A_RUN and self.day == today

    def looks_wild(self, seen: Observation, typing: Typing) -> bool:
        """Zero, a number that cannot be, the last miss again, or no time taken to think."""
        task, typed = seen.task, seen.typed
        if typed is None or seen.is_right or task.solved_instead(typed) or task.skill == TYPING:
            return False
        is_hasty = seen.milliseconds is not None and typing.is_hasty(seen.milliseconds)
        if typed and task.slip_in(typed):
            return is_hasty and not seen.is_foreseen
        return is_hasty or written(typed) == self.last_miss or not task.could_be(typed)

    def after(self, seen: Observation) -> tuple["Guessing", tuple[Fact, ...]]:
        """The state after this answer, and the facts that have turned out to be plain slips."""
        goes_on = seen.is_wild and seen.day == self.day
        wild, held = (self.wild, self.held) if goes_on else (0, ())
        slipped = () if goes_on else self.held
        last_miss = "" if seen.is_right else written(seen.typed)
        state = self._replace(day=seen.day, last_miss=last_miss, wild=wild + seen.is_wild, held=())
        if not seen.is_wild:
            return state._replace(attempts_since=self.attempts_since + 1), slipped
        if state.wild < WILD_IN_A_RUN:
            return state._replace(held=(*held, seen.fact) if seen.fact else held), slipped
        found = WILD_IN_A_RUN if state.wild == WILD_IN_A_RUN else 1
        return state._replace(guesses=self.guesses + found, attempts_since=0), ()
