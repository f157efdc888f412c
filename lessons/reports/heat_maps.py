"""A league's 81 facts as a table: heads down the side, tails along the top."""

from collections.abc import Sequence
from typing import NamedTuple

from games.cards import NUMBERS
from lessons.answers.totals import FactState
from lessons.curriculum.facts import Fact, facts_of
from lessons.reports.figures import Figures
from lessons.reports.shares import Share

WEAK_BELOW, GOOD_FROM = 60, 80

_BANDS = {
    FactState.NOT_MET: "none",
    FactState.SHAKY: "weak",
    FactState.STARTED: "middling",
    FactState.KNOWN: "good",
    FactState.FLUENT: "best",
}


class Cell(NamedTuple):
    fact: Fact
    share: Share
    # Each band has a sign as well as a colour.
    band: str


def class_map(figures: Sequence[Figures]) -> list[Sequence[Cell]]:
    """Banded by accuracy. The figures are one league's, for at least one pupil."""
    cells = [Cell(fact, share, _band_of(share)) for fact, share in _shares(figures)]
    return _in_rows(cells)


def pupil_map(figures: Figures) -> list[Sequence[Cell]]:
    """Banded by what is known, since one pupil has too few answers to a fact for a percentage."""
    pairs = zip(_shares([figures]), figures.after.states, strict=True)
    return _in_rows([Cell(*each, _BANDS[FactState(state)]) for each, state in pairs])


def _shares(figures: Sequence[Figures]) -> list[tuple[Fact, Share]]:
    answers = map(sum, zip(*(each.answers_by_fact for each in figures), strict=True))
    slips = map(sum, zip(*(each.slips_by_fact for each in figures), strict=True))
    counts = zip(facts_of(figures[0].league), answers, slips, strict=True)
    return [(fact, Share(asked - missed, asked)) for fact, asked, missed in counts]


def _band_of(share: Share) -> str:
    if share.percent is None:
        return "none"
    return (
        "weak"
        if share.percent < WEAK_BELOW
        else "middling"
        if share.percent < GOOD_FROM
        else "good"
    )


def _in_rows(cells: Sequence[Cell]) -> list[Sequence[Cell]]:
    return [cells[at : at + len(NUMBERS)] for at in range(0, len(cells), len(NUMBERS))]
