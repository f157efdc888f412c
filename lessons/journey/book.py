"""The creature book: a creature gets its colours once it is called right at the first try."""

from collections.abc import Iterable
from typing import NamedTuple

from games.leagues import League
from lessons.answers.models import Answer, Source
from lessons.classrooms.models import Pupil
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.tasks import FACT, MAKES_TEN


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
    return books_of([pupil])[pupil.pk, League(league)]


def books_of(pupils: Iterable[Pupil]) -> dict[tuple[int, League], Book]:
    """Books by pupil's id and league, in one query.

    A fierce beast counts by either number: its plain arithmetic or its fierce strength.
    """
    ids = [pupil.pk for pupil in pupils]
    answers = Answer.objects.first_tries().filter(
        pupil_id__in=ids, is_right=True, skill__in=[FACT.name, MAKES_TEN.name]
    )
    # A check would otherwise tell right from wrong before its end.
    answers = answers.exclude(source=Source.CHECK)
    called = set(answers.values_list("pupil_id", "league", "cards").distinct())

    def book(pupil_id: int, league: League) -> Book:
        facts = facts_of(league)
        pages = [Page(fact, (pupil_id, league, str(fact.creature)) in called) for fact in facts]
        return Book(league, pages)

    return {(pupil_id, league): book(pupil_id, league) for pupil_id in ids for league in League}
