"""What one seat may see. Pages and bots are given a view, never a game."""

from dataclasses import dataclass
from enum import StrEnum

from games.cards import Card, Cards
from games.leagues import League
from games.moves import Played


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    league: League
    seat: int
    turn: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    pile_sizes: tuple[int, ...]
    quiet: int
    # Every earlier move. Another player's ``return`` has no card.
    history: tuple[Played, ...]
    winners: frozenset[int] | None

    @property
    def players(self) -> int:
        return len(self.hand_sizes)


@dataclass(frozen=True, slots=True, kw_only=True)
class HoldTheLineView(View):
    attacker: int
    defender: int
    attack: Cards
    defence: Cards
    # Beside the head pile, then beside the tail pile.
    open_cards: tuple[Card | None, ...]


class Duty(StrEnum):
    """What Horde asks of the player whose turn it is."""

    LEAD = "lead"
    REPLY = "reply"
    BANK = "bank"
    RETURN = "return"


@dataclass(frozen=True, slots=True, kw_only=True)
class HordeView(View):
    leader: int
    duty: Duty | None
    table: Cards
    # For each seat, its banked pairs.
    hordes: tuple[tuple[Cards, ...], ...]
