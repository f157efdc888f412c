"""The ways in which a pupil gives an answer."""

import math
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from games.leagues import Strength
from lessons.curriculum.text import gettext_noop

INFINITY = "∞"
DONT_KNOW = "?"
# On a worksheet, where the teacher tells only that it was wrong.
MARKED_WRONG = "✗"
# The largest horde is worth 1800.
MAX_DIGITS = 4


class Unreadable(ValueError):
    """``str()`` is a marked sentence for the pupil."""


class WayOfAnswering(NamedTuple):
    # Draws the keys that fill the form's field ``typed``.
    template: str
    read: Callable[[str], Strength]


def written(strength: Strength | None) -> str:
    if strength is None:
        return DONT_KNOW
    return INFINITY if strength == math.inf else str(strength)


def read_strength(typed: str) -> Strength:
    text = unicodedata.normalize("NFKC", typed).strip()
    if not text:
        raise Unreadable(gettext_noop("Type a number first."))
    if text == INFINITY:
        return math.inf
    if not re.fullmatch("[0-9]+", text):
        raise Unreadable(gettext_noop("Use only the number keys."))
    if len(text) > MAX_DIGITS:
        raise Unreadable(gettext_noop("That number is too long."))
    return int(text)


def read_pair(typed: str) -> Strength:
    """A head and a tail, with or without a sign between. 3 and 4 are read as 34."""
    text = unicodedata.normalize("NFKC", typed).strip()
    if not (pair := re.fullmatch(r"([1-9])[\s+×·*xх,.]*([1-9])", text)):
        raise Unreadable(gettext_noop("Tap two numbers from 1 to 9: the head, then the tail."))
    return int(pair[1] + pair[2])


HEAD_AND_TAIL = WayOfAnswering("common/pair_keypad.html", read_pair)
KEYPAD = WayOfAnswering("common/keypad.html", read_strength)
