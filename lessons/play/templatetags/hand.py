from django import template
from django.http import HttpRequest

from lessons.play import pointing
from lessons.play.models import Seat
from lessons.play.scene.table import Scene

register = template.Library()


@register.filter
def rules_to_show(seat: Seat, request: HttpRequest) -> list[pointing.Sheet]:
    """Only a browser with no script gets the whole page in answer to a form, and it has no hand."""
    return pointing.sheets_for(seat, is_arriving=request.method == "GET")


@register.filter
def rules_in_play(scene: Scene) -> list[str] | None:
    """None where a rules lesson cues the move."""
    instruction = scene.instruction
    if not (instruction.picks or instruction.buttons) or scene.seat.character or scene.is_covered:
        return []
    if scene.match.cue(scene.match.game):
        return None
    return pointing.rules_in_play(scene.view, instruction.picks)
