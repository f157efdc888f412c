"""A guessed game, played to its end in a bot's head.

The engine checks every move and builds a new state for it. A rehearsal trusts its moves and changes
in place, which is many times quicker. A test plays both side by side.
"""

from abc import ABC, abstractmethod
from random import Random

from games.bots.memory import Guess
from games.game import QUIET_LIMIT
from games.moves import Move
from games.views import View

# How often a rival is expected to move at random, and not by habit. Rivals are mostly children.
RIVALS_WHIMS = 0.6
# A win by stalling is dull, so it is not worth playing for.
WORTH_OF_A_QUIET_END = 0.3
# Each card or fierce beast of lead adds this, so that a game won or lost is still played well.
WORTH_OF_A_LEAD = 0.025


class Rehearsal(ABC):
    def __init__(self, view: View, guess: Guess) -> None:
        self.seat = view.seat
        self.players = view.players
        self.turn = view.turn or 0
        self.quiet = view.quiet
        self.hands = [hand.copy() for hand in guess.hands]
        self.winners: list[int] = []
        self.moves_made = 0

    @abstractmethod
    def play(self, seat: int, move: Move) -> None:
        """Make a move that is known to be legal."""

    @abstractmethod
    def _move_on(self, rng: Random) -> None:
        """Make the next move, by habit or on a whim."""

    @abstractmethod
    def _standings(self) -> list[int]:
        """How well each seat is doing: the more, the better."""

    def play_out(self, rng: Random) -> float:
        """What the game comes to for the bot: about 1 for a win, and 0 for a loss."""
        while not self.winners:
            self._move_on(rng)
            self.moves_made += 1
        share = (self.seat in self.winners) / len(self.winners)
        if self.quiet >= QUIET_LIMIT:
            share *= WORTH_OF_A_QUIET_END
        standings = self._standings()
        own = standings.pop(self.seat)
        return share + WORTH_OF_A_LEAD * (own - max(standings))

    def _has_a_whim(self, seat: int, rng: Random) -> bool:
        return seat != self.seat and rng.random() < RIVALS_WHIMS

    def _going_left_from(self, seat: int) -> list[int]:
        return [*range(seat, self.players), *range(seat)]

    def _end_by_standings(self) -> None:
        standings = self._standings()
        best = max(standings)
        self.winners = [seat for seat, standing in enumerate(standings) if standing == best]
