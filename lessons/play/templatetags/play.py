from django import template

from lessons.classrooms.models import Assignment, Pupil
from lessons.play import starting
from lessons.play.access import seat_left_here
from lessons.play.models import Seat

register = template.Library()


@register.simple_tag
def games_for(pupil: Pupil | None, assignment: Assignment | None) -> list[str]:
    """A template passes a missing value as an empty or a lazy one."""
    return starting.games_for(pupil or None, assignment or None)


@register.simple_tag(takes_context=True)
def game_left_here(context: template.Context) -> Seat | None:
    return seat_left_here(context["request"])
