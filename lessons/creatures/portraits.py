"""What a creature's own page shows: its stages, and its fact family."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.leagues import League
from lessons.classrooms.models import Pupil
from lessons.classrooms.signin.sessions import IDLE_LIMIT
from lessons.common.parts import Prompt
from lessons.creatures.book import Book, Page
from lessons.creatures.looks import Look
from lessons.curriculum.evidence.growth import Growth, hidden_cards_of
from lessons.curriculum.facts import Fact
from lessons.curriculum.operations import INVERSE_SIGNS

UNTOLD = "?"


def is_being_asked(pupil: Pupil, fact: Fact) -> bool:
    """Whether a question about these two numbers is on one of the pupil's screens.

    One from an earlier day has been left behind, unless midnight has only just passed.
    """
    morning = pupil.classroom.beginning_of(pupil.classroom.today())
    since = min(morning, timezone.now() - IDLE_LIMIT)
    open_ = pupil.questions.filter(league=fact.league, asked_at__gte=since).exclude(open_in=None)
    return any(sorted(e.task.fact.numbers) == sorted(fact.numbers) for e in open_ if e.task.fact)


class Milestone(NamedTuple):
    look: Look
    is_reached: bool


class Relative(NamedTuple):
    """A fact of the family, as it may be written now."""

    question: str
    answer: str
    # It has done its part toward the wings.
    is_known: bool = False


@dataclass(frozen=True)
class Portrait:
    book: Book
    page: Page
    # The pupil has left a question about its numbers open.
    is_being_asked: bool = False

    @property
    def news(self) -> Prompt:
        """When it next wants to play."""
        page = self.page
        if not page.is_within_reach:
            return Prompt(_("This creature lives among the bigger numbers."), "icon-map")
        if not page.is_hatched:
            return Prompt(_("Call its strength right at once, and it hatches."), "icon-star")
        if page.wants_to_play:
            return Prompt(_("It wants to play with you!"), "icon-tap")
        if self.book.is_hushed:
            return Prompt(_("It will want to play after your check."), "icon-flag")
        if page.days_until_due == 1:
            return Prompt(_("It will want to play tomorrow."), "icon-moon")
        sentence = ngettext(
            "It will want to play in %(days)d day.",
            "It will want to play in %(days)d days.",
            page.days_until_due,
        )
        return Prompt(sentence % {"days": page.days_until_due}, "icon-moon")

    @property
    def milestones(self) -> list[Milestone]:
        """Out of the pupil's reach, nothing more can come, so nothing more is shown."""
        look = self.page.look
        stages = (each for each in Growth if self.page.is_within_reach or each <= look.growth)
        return [Milestone(Look(look.head, look.tail, each), each <= look.growth) for each in stages]

    @property
    def facts(self) -> list[Relative]:
        """7 × 8 and 8 × 7."""
        return [Relative(each.label, self._told(each.value)) for each in self._both_ways]

    @property
    def hidden_cards(self) -> list[Relative]:
        """56 ÷ 7 and 56 ÷ 8, which give the wings. Their first number is an answer too."""
        fact = self.page.fact
        if not (self.page.is_within_reach or self.page.look.has_wings):
            return []
        return [
            Relative(
                f"{self._told(fact.strength)} {INVERSE_SIGNS[fact.league]} {each.head}",
                self._told(each.value, each),
                is_known=self.book.mastery.memory(each).growth >= Growth.GROWN,
            )
            for each in sorted(hidden_cards_of(fact), key=lambda each: each.head != fact.head)
        ]

    @property
    def has_tens_and_ones(self) -> bool:
        return self.book.league == League.NUMBER

    @property
    def twin(self) -> Page | None:
        """The creature with the same numbers the other way round."""
        turned = self.page.fact.turned
        return self.book.page(turned.slug) if turned else None

    @property
    def _both_ways(self) -> list[Fact]:
        return list(filter(None, [self.page.fact, self.page.fact.turned]))

    def _told(self, number: int, *facts: Fact) -> str:
        """A number is a secret while any fact that it answers is unmet or due.

        So 56 waits for 8 × 7 on the page of 7 × 8 too.
        """
        dues = (self.book.mastery.memory(each).due for each in (*self._both_ways, *facts))
        all_rest = all(due and due > self.book.today for due in dues)
        is_told = all_rest and self.page.is_hatched and not self.book.is_hushed
        return str(number) if is_told and not self.is_being_asked else UNTOLD
