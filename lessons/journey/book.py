"""The creature book: a creature gets its colours once it is called right at the first try."""

from typing import NamedTuple

from games.cards import Creature
from games.leagues import League
from lessons.answers.models import Answer
from lessons.classrooms.models import Pupil
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.skills import Skill


class Page(NamedTuple):
    fact: Fact
    is_coloured: bool


class Book(NamedTuple):
    league: League
    # Head by head, each with its nine tails.
    pages: list[Page]

    @property
    def coloured(self) -> int:
        return sum(page.is_coloured for page in self.pages)


def book_of(pupil: Pupil, league: str) -> Book:
    """A fierce beast counts by either number: its plain arithmetic or its fierce strength."""
    answers = Answer.objects.filter(
        pupil=pupil,
        league=league,
        attempt=1,
        is_right=True,
        skill__in=[Skill.FACT, Skill.MAKES_TEN],
    )
    called = set(map(Creature.parse, answers.values_list("cards", flat=True).distinct()))
    pages = [Page(fact, fact.creature in called) for fact in facts_of(League(league))]
    return Book(League(league), pages)
