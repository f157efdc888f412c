"""The cards that lie on the table, and who laid them. All is read from one seat's view."""

from typing import NamedTuple

from games.cards import Cards, Creature
from games.moves import Verb
from games.views import HoldTheLineView, HordeView, View


class LaidCards(NamedTuple):
    """One side of a skirmish, or the cards of a round."""

    cards: Cards
    # Who laid the top cards, and the number of that move.
    seat: int
    number: int

    @property
    def creature(self) -> Creature:
        return Creature.of(self.cards)


def laid_cards_in(view: View) -> list[LaidCards]:
    """The heaps of cards on the table, in the order in which they were laid."""
    if isinstance(view, HoldTheLineView):
        sides = [(view.attack, view.attacker), (view.defence, view.defender)]
        found = [_last_lay(view, cards, seat) for cards, seat in sides if cards]
        return sorted(found, key=lambda laid: laid.number)
    return [_last_lay(view, view.table)] if isinstance(view, HordeView) and view.table else []


def rivals_cards(view: View) -> LaidCards | None:
    """The latest creature on the table that another player has made."""
    return next((laid for laid in reversed(laid_cards_in(view)) if laid.seat != view.seat), None)


def _last_lay(view: View, cards: Cards, by: int | None = None) -> LaidCards:
    return next(
        LaidCards(cards, view.history[number].seat, number)
        for number in reversed(range(len(view.history)))
        if view.history[number].move.verb == Verb.LAY and by in (None, view.history[number].seat)
    )
