"""Moves and their notation."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from games.cards import Cards, in_order, read_cards
from games.errors import Fault, MalformedMove


class Verb(StrEnum):
    LAY = "lay"
    TAKE = "take"
    STOP = "stop"
    PASS = "pass"  # noqa: S105 - a move, not a password
    SNATCH = "snatch"
    BANK = "bank"
    RETURN = "return"


CARD_COUNTS = {Verb.LAY: (1, 2, 3), Verb.BANK: (2,), Verb.RETURN: (1,)}


@dataclass(frozen=True, slots=True)
class Move:
    """Both groups of cards are in the order head, tail, serpents."""

    verb: Verb
    from_hand: Cards = ()
    from_open: Cards = ()

    @property
    def cards(self) -> Cards:
        return in_order(self.from_hand + self.from_open) if self.from_open else self.from_hand

    @property
    def is_well_formed(self) -> bool:
        return len(self.from_hand) + len(self.from_open) in CARD_COUNTS.get(self.verb, (0,))

    def __str__(self) -> str:
        picks = [(card.place, "", card) for card in self.from_hand]
        picks += [(card.place, "*", card) for card in self.from_open]
        return " ".join([self.verb, *(card + star for _, star, card in sorted(picks))])


TAKE = Move(Verb.TAKE)
STOP = Move(Verb.STOP)
PASS = Move(Verb.PASS)
SNATCH = Move(Verb.SNATCH)


class Played(NamedTuple):
    seat: int
    move: Move


def make_move(verb: str, picks: list[str]) -> Move:
    """A move from its verb and its cards in any order, the open ones starred."""
    try:
        from_hand = read_cards(pick for pick in picks if not pick.endswith("*"))
        from_open = read_cards(pick[:-1] for pick in picks if pick.endswith("*"))
        return Move(Verb(verb), in_order(from_hand), in_order(from_open))
    except ValueError:
        raise MalformedMove(" ".join([verb, *picks]), Fault.MALFORMED) from None


@lru_cache(maxsize=2048)
def parse_move(notation: str) -> Move:
    verb, *picks = notation.split(" ")
    move = make_move(verb, picks)
    if not move.is_well_formed or str(move) != notation:
        raise MalformedMove(notation, Fault.MALFORMED)
    return move
