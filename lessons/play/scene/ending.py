"""The end of a game: who has won, and what came of the maths."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.horde import BANK_SERPENTS
from games.views import HoldTheLineView, View
from lessons.common.parts import Prompt
from lessons.creatures.harvests import Harvest, harvest_of
from lessons.play.models import Seat, TableKind


class Ending(NamedTuple):
    praise: Prompt
    result: str
    harvest: Harvest
    winners: frozenset[int]
    # The seat that won with them, whatever the size of its horde.
    with_both_serpents: int | None


def ending_of(view: View, seats: list[Seat], names: list[str]) -> Ending:
    """The ending for ``seats``, which are played at this device."""
    harvest = harvest_of([seat.round for seat in seats if seat.round])
    result = _result(view, seats, names)
    if seats[0].table.most_calls and isinstance(view, HoldTheLineView) and all(view.hand_sizes):
        result = f"{_('In a short game, the fewest cards win.')} {result}"
    praise = Prompt(_("Thank you for the game!"), "icon-flag")
    if harvest.asked and harvest.went_well:
        praise = Prompt(_("Well played!"), "icon-star")
    banker = next((by for by, move in view.history[-1:] if move == BANK_SERPENTS), None)
    return Ending(praise, result, harvest, view.winners or frozenset(), banker)


def _result(view: View, seats: list[Seat], names: list[str]) -> str:
    winners = sorted(view.winners or ())
    if winners[1:]:
        return _("A shared win: %(names)s.") % {"names": ", ".join(names[each] for each in winners)}
    if winners == [seats[0].number] and seats[0].table.kind != TableKind.ONE_DEVICE:
        return _("You win!")
    return _("%(name)s wins this game.") % {"name": names[winners[0]]}
