from django import template

from lessons.classrooms.models import Assignment, Pupil
from lessons.play import starting
from lessons.play.access import seat_left_here

register = template.Library()

register.simple_tag(seat_left_here)


@register.simple_tag
def games_for(pupil: Pupil | None, assignment: Assignment | None) -> list[str]:
    """A template passes a missing value as an empty or a lazy one."""
    return starting.games_for(pupil or None, assignment or None)
