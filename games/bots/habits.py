"""Rules of thumb: how good a move looks at a glance. ``None`` is waiting, out of turn."""

from games.cards import SERPENT, Creature, fierce_pairs, without
from games.leagues import is_stronger
from games.moves import SNATCH, Move, Verb
from games.views import Duty, HoldTheLineView, HordeView, View


def rate(view: View, move: Move | None) -> float:
    if move is None:
        return 0
    if isinstance(view, HoldTheLineView):
        return len(move.from_hand) if move.verb == Verb.LAY else -2
    if isinstance(view, HordeView):
        return _rate_in_horde(view, move)
    raise TypeError(f"no bot plays from a {type(view).__name__}")


def _rate_in_horde(view: HordeView, move: Move) -> float:
    if move == SNATCH:
        return len(fierce_pairs(view.hand + view.table)) - 2
    if SERPENT in move.cards:
        return 10 if move.verb == Verb.BANK else -10
    if view.duty == Duty.REPLY and is_stronger(
        view.league, Creature.of(view.table + move.cards), Creature.of(view.table)
    ):
        return 2 * len(fierce_pairs(without(view.hand, move.cards) + view.table + move.cards))
    return 0
