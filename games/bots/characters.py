"""The three characters, and how each picks a move."""

from collections.abc import Callable, Sequence
from random import Random

from games.bots import habits
from games.cards import Creature
from games.moves import Move, Verb
from games.views import HoldTheLineView, HordeView, View

Preference = Callable[[Creature], float]

# How far below the best rating a move still counts as about as good.
TOLERANCE = {"gentle": 1.5, "steady": 0.4, "sharp": 0.0}
CHARACTERS = tuple(TOLERANCE)


def choose(
    character: str,
    view: View,
    legal_moves: Sequence[Move],
    rng: Random,
    *,
    prefer: Preference | None = None,
) -> Move | None:
    """The character's move; ``None``, only out of turn, to wait.

    Among moves that are about as good, it lays the creature that ``prefer`` rates highest.
    """
    if character not in CHARACTERS:
        raise ValueError(f"there is no bot {character!r}: choose from {', '.join(CHARACTERS)}")
    options: list[Move | None] = [*legal_moves] if view.turn == view.seat else [*legal_moves, None]
    ratings = [habits.rate(view, option) for option in options]
    enough = max(ratings) - TOLERANCE[character]
    good = [option for option, rating in zip(options, ratings, strict=True) if rating >= enough]
    choice = rng.choice(good)
    if prefer is None or choice is None or choice.verb != Verb.LAY:
        return choice
    lays = [move for move in good if move and move.verb == Verb.LAY]
    return max([choice, *lays], key=lambda lay: prefer(_creature_after(view, lay)))


def _creature_after(view: View, lay: Move) -> Creature:
    if isinstance(view, HoldTheLineView):
        side = view.attack if view.seat == view.attacker else view.defence
        return Creature.of(side + lay.cards)
    return Creature.of((view.table if isinstance(view, HordeView) else ()) + lay.cards)
