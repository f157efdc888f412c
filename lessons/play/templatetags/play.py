from django import template

from games.catalogue import GAMES
from lessons.classrooms.decks import deck_fault, deck_of
from lessons.classrooms.models import Assignment, Pupil
from lessons.play.access import seat_left_here
from lessons.play.models import Seat

register = template.Library()


@register.simple_tag
def games_for(pupil: Pupil | None, assignment: Assignment | None) -> list[str]:
    """Those that the assignment allows and the pupil's deck fits."""
    deck = deck_of(assignment or None, pupil or None)
    allowed = [assignment.game] if assignment and assignment.game else GAMES
    return [game for game in allowed if not deck_fault(game, deck)]


@register.simple_tag(takes_context=True)
def game_left_here(context: template.Context) -> Seat | None:
    return seat_left_here(context["request"])
