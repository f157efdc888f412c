from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.catalogue import GAMES
from lessons.classrooms.decks import deck_fault, deck_of
from lessons.classrooms.models import Assignment, Pupil
from lessons.play.access import seat_left_here
from lessons.play.models import Seat
from lessons.play.scene.duties import Button
from lessons.play.scene.hand import Pick
from lessons.play.scene.mat import Side
from lessons.play.scene.table import Player

register = template.Library()

Part = Pick | Side | Button | Player
TEMPLATES = {
    Pick: "play/pick.html",
    Side: "play/side.html",
    Button: "play/button.html",
    Player: "play/player.html",
}


@register.simple_tag
def games_for(pupil: Pupil | None, assignment: Assignment | None) -> list[str]:
    """Those that the assignment allows and the pupil's deck fits."""
    deck = deck_of(assignment or None, pupil or None)
    allowed = [assignment.game] if assignment and assignment.game else GAMES
    return [game for game in allowed if not deck_fault(game, deck)]


@register.simple_tag(takes_context=True)
def game_left_here(context: template.Context) -> Seat | None:
    return seat_left_here(context["request"])


@register.simple_tag
def draw(part: Part) -> SafeString:
    """The parts of a table are values, so the markup of each is made once."""
    return _drawn(part, get_language())


@lru_cache(maxsize=3072, typed=True)
def _drawn(part: Part, language: str) -> SafeString:
    return render_to_string(TEMPLATES[type(part)], {"part": part})
