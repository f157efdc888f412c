"""A league's 81 facts as a table: heads down the side, tails along the top."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count

from games.cards import NUMBERS
from lessons.answers.models import Answer
from lessons.classrooms.models import Pupil
from lessons.curriculum.evidence.memory import Level
from lessons.curriculum.facts import Fact, facts_of
from lessons.reports.figures import Figures, Share
from lessons.reports.periods import Period

WEAK_BELOW, GOOD_FROM = 60, 80
LATEST_SHOWN = 30

_BANDS = {
    Level.NOT_MET: "none",
    Level.UNTRIED: "few",
    Level.SHAKY: "weak",
    Level.COUNTED: "counted",
    Level.STARTED: "middling",
    Level.KNOWN: "good",
    Level.FLUENT: "best",
}


class Cell(NamedTuple):
    fact: Fact
    share: Share
    # Each band has a sign as well as a colour.
    band: str


def class_map(figures: Sequence[Figures]) -> list[Sequence[Cell]]:
    """A class's cells, banded by accuracy. The figures are one league's, for at least one pupil."""
    cells = [Cell(fact, share, _band_of(share)) for fact, share in _shares(figures)]
    return _in_rows(cells)


def pupil_map(figures: Figures) -> list[Sequence[Cell]]:
    """A pupil's cells, banded by what is known: a fact has too few answers for a percentage."""
    bands = {fact: _BANDS[Level(level)] for fact, level in figures.levels.items()}
    return _in_rows([Cell(fact, share, bands[fact]) for fact, share in _shares([figures])])


def _shares(figures: Sequence[Figures]) -> list[tuple[Fact, Share]]:
    answers, slips = Counter[Fact](), Counter[Fact]()
    for each in figures:
        answers.update(each.answers)
        slips.update(each.slips)
    facts = facts_of(figures[0].league)
    return [(fact, Share(answers[fact] - slips[fact], answers[fact])) for fact in facts]


def _band_of(share: Share) -> str:
    if share.percent is None:
        return "none"
    if share.percent < WEAK_BELOW:
        return "weak"
    return "middling" if share.percent < GOOD_FROM else "good"


def _in_rows(cells: Sequence[Cell]) -> list[Sequence[Cell]]:
    return [cells[at : at + len(NUMBERS)] for at in range(0, len(cells), len(NUMBERS))]


# The answers behind one cell


class Typed(NamedTuple):
    value: str
    is_right: bool
    slip: str
    times: int


class FactAnswers(NamedTuple):
    # The commonest first.
    typed: list[Typed]
    latest: list[Answer]

    @property
    def accuracy(self) -> Share:
        right = sum(each.times for each in self.typed if each.is_right)
        return Share(right, sum(each.times for each in self.typed))


def answers_to(fact: Fact, pupils: Sequence[Pupil], period: Period) -> FactAnswers:
    answers = Answer.objects.counted().filter(
        pupil__in=pupils, league=fact.league, cards=str(fact.creature), day__range=period.days
    )
    counted = answers.values_list("typed_value", "is_right", "slip").annotate(times=Count("pk"))
    # A teacher opens a cell for its slips, so those come before the right answers.
    latest = answers.select_related("pupil").order_by("is_right", "-answered_at", "-pk")
    return FactAnswers(
        [Typed(*row) for row in counted.order_by("-times", "typed_value")],
        list(latest[:LATEST_SHOWN]),
    )
