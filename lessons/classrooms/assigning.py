"""Giving work to a class, a group or a pupil."""

from collections.abc import Iterable
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.decks import Deck
from games.errors import DeckFault
from games.leagues import League
from lessons.classrooms.classes import lock
from lessons.classrooms.decks import deck_fault, deck_of
from lessons.classrooms.models import Assignment
from lessons.common.wording import GAME_NAMES, LEAGUE_NAMES
from lessons.curriculum.path import LESSONS

_TERMS = (
    *("group", "pupil", "league", "game", "lesson", "tables"),
    *("lowest", "highest", "serpents", "goal", "due"),
)


@transaction.atomic
def assign(assignment: Assignment) -> Assignment:
    """Store an assignment, or return an open one with the same terms. Refuse the unplayable."""
    if faults := _faults(assignment):
        raise ValidationError(faults)
    lock(assignment.classroom)
    terms = {term: getattr(assignment, term) for term in _TERMS}
    if same := assignment.classroom.assignments.filter(ended_at=None, **terms).first():
        return same
    assignment.save()
    return assignment


@transaction.atomic
def assign_all(assignments: Iterable[Assignment], instead_of: Iterable[Assignment] = ()) -> None:
    for earlier in instead_of:
        set_ended(earlier, True)
    for assignment in assignments:
        assign(assignment)


def change_target(assignment: Assignment, goal: int | None, due: date | None) -> None:
    """Only the goal and the due date may change, since past answers count toward the rest."""
    Assignment.objects.filter(pk=assignment.pk).update(goal=goal, due=due)


def set_ended(assignment: Assignment, is_ended: bool) -> None:
    assignment.ended_at = (assignment.ended_at or timezone.now()) if is_ended else None
    assignment.save(update_fields=["ended_at"])


def _faults(assignment: Assignment) -> dict[str, str]:
    faults = {}
    league = LESSONS[assignment.lesson].league if assignment.lesson else None
    if league and league != assignment.league:
        message = _("This lesson belongs to another league: %(league)s.")
        faults["lesson"] = message % {"league": LEAGUE_NAMES[league]}
    if assignment.tables and assignment.league != League.PRODUCT:
        faults["tables"] = _("Tables can be chosen only in the Product league.")
    if assignment.lowest > assignment.highest:
        faults["highest"] = _("The highest number is below the lowest, so no cards are left.")
    elif assignment.game and (reason := _deck_refusal(assignment.game, deck_of(assignment))):
        faults["game"] = reason
    return faults


def _deck_refusal(game: str, deck: Deck) -> str:
    fault = deck_fault(game, deck)
    if fault is DeckFault.NO_PARTNER:
        lone = {head for head in deck.heads if 10 - head not in deck.tails}
        lone |= {tail for tail in deck.tails if 10 - tail not in deck.heads}
        return _(
            "In Horde every card needs a partner that makes ten, and these have none: "
            "%(numbers)s. Choose Hold the Line, or numbers such as 3 to 7."
        ) % {"numbers": ", ".join(map(str, sorted(lone)))}
    if fault:
        return _("There are too few cards to deal %(game)s.") % {"game": GAME_NAMES[game]}
    return ""
