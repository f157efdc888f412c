"""The creature book: 81 creatures in each league. One hatches when it is first right at once."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Min

from games.leagues import League
from lessons.answers.mastery import masteries_of
from lessons.answers.models import OUT_OF_PLAY, Answer
from lessons.classrooms.models import Pupil
from lessons.creatures.looks import Look, look_of, wings_by
from lessons.curriculum.evidence.growth import Growth
from lessons.curriculum.evidence.mastery import Mastery
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.tasks import FACT, MAKES_TEN

# The head and tail of the creature that shows what each stage looks like.
MODEL = 7, 8


class Page(NamedTuple):
    fact: Fact
    look: Look
    # Its fact is due, so a right answer now may make it grow.
    wants_to_play: bool = False
    # The numbers of the questions at which it last grew, and at which it got its wings.
    grew_by: int = 0
    wings_by: int | None = None
    # 0 or less once its fact is due.
    days_until_due: int = 0
    # It is not above the pupil's highest number, so its fact can be asked.
    is_within_reach: bool = True

    @property
    def is_hatched(self) -> bool:
        return self.look.growth >= Growth.HATCHED

    @property
    def can_fly(self) -> bool:
        """A hatchling keeps to its shell, even with wings."""
        return self.look.has_wings and self.look.growth >= Growth.GROWN


class Book(NamedTuple):
    mastery: Mastery
    today: date
    # Head by head, each with its nine tails.
    pages: list[Page]
    # A check waits for the pupil: nobody wants to play, and no answer is shown.
    is_hushed: bool = False

    @property
    def league(self) -> League:
        return self.mastery.league

    @property
    def hatched(self) -> int:
        return sum(page.is_hatched for page in self.pages)

    @property
    def possible(self) -> int:
        return sum(page.is_hatched or page.is_within_reach for page in self.pages)

    @property
    def stages(self) -> list[tuple[Look, int]]:
        """For each stage after the egg: a picture of it, and how many are at it."""
        counts = Counter(page.look.growth for page in self.pages)
        return [(Look(*MODEL, each), counts[each]) for each in Growth if each != Growth.EGG]

    def hushed(self) -> "Book":
        pages = [page._replace(wants_to_play=False) for page in self.pages]
        return self._replace(pages=pages, is_hushed=True)

    def page(self, slug: str) -> Page | None:
        return next((page for page in self.pages if page.fact.slug == slug), None)


def book_of(pupil: Pupil, league: str) -> Book:
    return books_of([pupil])[pupil.pk, League(league)]


def books_of(pupils: Iterable[Pupil]) -> dict[tuple[int, League], Book]:
    """Books by pupil's id and league, in two queries."""
    by_id = {pupil.pk: pupil for pupil in pupils}
    hatchings = _hatchings(by_id)
    return {
        (pupil, league): _book(by_id[pupil], mastery, hatchings)
        for (pupil, league), mastery in masteries_of(by_id.values()).items()
    }


def _hatchings(pupils: Iterable[int]) -> dict[tuple[int, str, str], int]:
    """By pupil's id, league and cards: the number of the question at which the creature hatched.

    It is read from the log, since a fierce beast hatches by its fierce strength too, and no
    memory holds that.
    """
    answers = Answer.objects.first_tries().filter(
        pupil_id__in=pupils, is_right=True, skill__in=[FACT.name, MAKES_TEN.name]
    )
    answers = answers.exclude(source__in=OUT_OF_PLAY)
    firsts = answers.values_list("pupil_id", "league", "cards").annotate(Min("question"))
    return {(pupil, league, cards): question for pupil, league, cards, question in firsts}


def _book(pupil: Pupil, mastery: Mastery, hatchings: dict[tuple[int, str, str], int]) -> Book:
    today = pupil.classroom.today()

    def page(fact: Fact) -> Page:
        hatched_by = hatchings.get((pupil.pk, fact.league, str(fact.creature)))
        is_within_reach = max(fact.numbers) <= pupil.highest
        if hatched_by is None:
            egg = Look(fact.head, fact.tail, Growth.EGG)
            return Page(fact, egg, is_within_reach=is_within_reach)
        memory = mastery.memory(fact)
        days = ((memory.due or today) - today).days
        return Page(
            fact,
            look_of(fact, mastery),
            wants_to_play=is_within_reach and days <= 0,
            grew_by=memory.grew_by or hatched_by,
            wings_by=wings_by(fact, mastery),
            days_until_due=days,
            is_within_reach=is_within_reach,
        )

    return Book(mastery, today, [page(fact) for fact in facts_of(mastery.league)])
