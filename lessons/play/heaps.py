"""The cards that lie on the table, and who laid them. It reads a seat's view alone."""

from typing import NamedTuple

from games.cards import Cards, Creature
from games.moves import Verb
from games.views import HoldTheLineView, HordeView, View


class Heap(NamedTuple):
    """One side of a skirmish, or the cards of a round."""

    cards: Cards
    # Who laid the top cards, and the number of that move.
    seat: int
    number: int

    @property
    def creature(self) -> Creature:
        return Creature.of(self.cards)


def heaps_in(view: View) -> list[Heap]:
    """The earlier laid first."""
    if isinstance(view, HoldTheLineView):
        sides = [(view.attack, view.attacker), (view.defence, view.defender)]
        heaps = [_last_lay(view, cards, seat) for cards, seat in sides if cards]
        return sorted(heaps, key=lambda heap: heap.number)
    return [_last_lay(view, view.table)] if isinstance(view, HordeView) and view.table else []


def rivals_heap(view: View) -> Heap | None:
    """The latest creature on the table that another player has made."""
    return next((heap for heap in reversed(heaps_in(view)) if heap.seat != view.seat), None)


def _last_lay(view: View, cards: Cards, by: int | None = None) -> Heap:
    return next(
        Heap(cards, view.history[number].seat, number)
        for number in reversed(range(len(view.history)))
        if view.history[number].move.verb == Verb.LAY and by in (None, view.history[number].seat)
    )
