"""First tries for the evidence to read, with no database."""

from datetime import date, timedelta

from lessons.curriculum.evidence.observations import Observation
from lessons.curriculum.evidence.screens import DOTS
from lessons.curriculum.kinds.fact import Arithmetic

MONDAY = date(2026, 3, 2)


def seen(fact, right=True, day=0, screen=DOTS, ms=None, **rest):
    """``day`` counts from Monday. A slip is one too many."""
    typed = fact.value + (not right)
    return Observation(Arithmetic.of(fact), typed, MONDAY + timedelta(day), screen, ms, **rest)
