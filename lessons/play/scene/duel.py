"""The picture above the cards: the creatures face each other, and the stronger has the cup."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.cards import Creature
from games.leagues import League, strength_of
from games.views import View
from lessons.common.parts import drawn_by
from lessons.curriculum.guests import creature_of
from lessons.play.scene.mat import Side

AHEAD, BEHIND = "ahead", "behind"


@drawn_by("play/fighter.html")
class Fighter(NamedTuple):
    """A creature out of its cards. It has only what its side shows."""

    creature: Creature
    # Empty until this seat has called it.
    strength: str = ""
    standing: str = ""
    is_new: bool = False
    has_a_bush: bool = False
    # The drawings that stand where the player is to make a creature.
    wanted: tuple[str, ...] = ()


@drawn_by("play/owner.html")
class Owner(NamedTuple):
    face: SafeString
    role: str
    # In a replayed move: the drawing of what came of it for this player, and how much.
    outcome: str = ""
    gain: str = ""


class Corner(NamedTuple):
    fighter: Fighter
    player: int | None
    owner: Owner | None
    is_on_turn: bool = False


class Duel(NamedTuple):
    """Not a part that is drawn once: the same players seldom meet with the same creatures."""

    corners: tuple[Corner, ...]
    # Between the two strengths, once both are called.
    sign: str = ""

    def wanting(self, *drawings: str) -> "Duel":
        """With these drawings in the seat's own corner, while that is empty."""
        own, *others = self.corners
        if not own.fighter.creature.cards:
            own = own._replace(fighter=Fighter(Creature(), wanted=drawings))
        return Duel((own, *others), self.sign)

    def on_turn(self, player: int | None) -> "Duel":
        corners = (e._replace(is_on_turn=e.player == player) for e in self.corners)
        return Duel(tuple(corners), self.sign)

    def with_outcome(self, player: int | None, outcome: str, gain: str) -> "Duel":
        corners = (
            each._replace(owner=each.owner._replace(outcome=outcome, gain=gain))
            if each.owner and each.player == player
            else each
            for each in self.corners
        )
        return Duel(tuple(corners), self.sign)


def duel_of(sides: Sequence[Side], view: View, faces: Sequence[SafeString]) -> Duel:
    """The seat's own creature is on the left. Nobody is ahead while a call is open."""
    sides = sorted(sides, key=lambda side: side.player != view.seat)
    standings, sign = ["", ""], ""
    if sides[1:] and all(side.creature.cards and not side.is_asked for side in sides):
        left, right = (strength_of(League(view.league), side.creature) or 0 for side in sides)
        if left != right:
            standings = [AHEAD, BEHIND] if left > right else [BEHIND, AHEAD]
        if all(side.strength for side in sides):
            sign = "=" if left == right else ">" if left > right else "<"
    corners = [
        Corner(
            _fighter(side, standing),
            side.player,
            None if side.player is None else Owner(faces[side.player], side.role),
        )
        for side, standing in zip(sides, standings, strict=False)
    ]
    return Duel(tuple(corners), sign)


def _fighter(side: Side, standing: str) -> Fighter:
    if side.hiding:
        return Fighter(creature_of([side.hiding.in_sight]), is_new=True, has_a_bush=True)
    return Fighter(side.creature, side.strength, standing, side.is_new or side.is_asked)
