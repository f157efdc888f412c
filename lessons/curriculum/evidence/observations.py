"""One first attempt, and what it shows of a fact."""

from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from games.leagues import Strength
from lessons.curriculum.evidence.pace import Typing
from lessons.curriculum.evidence.screens import DOTS, Chooser, Screen
from lessons.curriculum.items import Item
from lessons.curriculum.tasks import Task


class Sign(Enum):
    # Right under help that the site imposed, or where it could be copied.
    NOTHING = auto()
    # A slip, or the picture asked for.
    MISS = auto()
    # Right but slow, or with the dots asked for.
    COUNTED = auto()
    # Right, in a time that tells nothing.
    RIGHT = auto()
    # Right and soon, with something to count on the screen.
    QUICK = auto()
    # Right and soon, with nothing to count.
    RECALL = auto()


class Observation(NamedTuple):
    task: Task
    # None for "I don't know", and for a miss on a worksheet.
    typed: Strength | None
    day: date
    screen: Screen = DOTS
    milliseconds: int | None = None
    # The child chose the cards, and may have worked them out before the question.
    is_foreseen: bool = False
    # What the teacher has added to this child's time to recall.
    extra_seconds: int = 0
    # It did not look like an attempt: see ``guessing.py``.
    is_wild: bool = False
    # The question's number. With None no creature grows: in a check that would tell how it went.
    question: int | None = 0
    # The ``Growth`` that the child saw it bring, or 0. A later reading must not take that away.
    grew_to: int | None = None
    # The child's own answer to the same fact was in sight, higher on a worksheet.
    can_be_copied: bool = False

    @property
    def is_right(self) -> bool:
        return self.task.accepts(self.typed)

    @property
    def item(self) -> Item | None:
        return self.task.item

    def is_guess(self, typing: Typing) -> bool:
        """A wild answer after long thought is a child's way to say "I don't know"."""
        return self.is_wild and not typing.is_slow(self.milliseconds or 0, self.extra_seconds)

    def sign(self, typing: Typing) -> Sign:
        screen, milliseconds = self.screen, self.milliseconds
        if not self.is_right:
            return Sign.MISS
        if screen.chooser == Chooser.CHILD:
            return Sign.MISS if screen.has_picture else Sign.COUNTED
        if screen.is_imposed or self.can_be_copied:
            return Sign.NOTHING
        if milliseconds is None or self.task.is_counted_out or self.task.is_worked_out:
            return Sign.RIGHT
        if typing.is_slow(milliseconds, self.extra_seconds):
            return Sign.COUNTED
        if self.is_foreseen or not typing.is_quick(milliseconds, self.extra_seconds):
            return Sign.RIGHT
        return Sign.QUICK if screen.has_dots else Sign.RECALL
