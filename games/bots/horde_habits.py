"""Rules of thumb for Horde: how good each move looks at a glance."""

from collections.abc import Sequence
from typing import NamedTuple

from games.cards import NUMBERS, SERPENT, Card, Creature, head, tail
from games.horde import BANK_SERPENTS
from games.moves import SNATCH, Move
from games.views import Duty, HordeView

# The card that each card is banked with.
PARTNER = {SERPENT: SERPENT}
PARTNER |= {head(number): tail(10 - number) for number in NUMBERS}
PARTNER |= {tail(number): head(10 - number) for number in NUMBERS}

WINS_AT_ONCE, OUT_OF_THE_QUESTION = 100.0, -100.0
# After this many quiet rounds gentle too plays to draw new cards, so that the game moves on.
PATIENCE = 4


class Taste(NamedTuple):
    """What each thing about a move adds to its rating."""

    # Each unit of the number of a card that is led, or laid to no avail.
    number: float
    # Parting with one of two copies.
    copy: float
    # Taking the table, and each fierce beast that this brings.
    table: float
    beast: float
    snatch: float


# A hand that takes tables draws no new cards, so only a fierce beast is worth a table. A serpent
# is kept for the other serpent.
STEADY = Taste(number=0.15, copy=1.1, table=-1.2, beast=3.5, snatch=-7.5)
# Lead low, hoard copies, take any table, and enjoy a serpent at its first turn.
GENTLE = Taste(number=-0.25, copy=-1, table=1.5, beast=0, snatch=3)


def rate(view: HordeView, moves: Sequence[Move], gently: bool) -> list[float]:
    """Each move's rating. Waiting, out of turn, rates 0."""
    taste = GENTLE if gently and view.quiet < PATIENCE else STEADY
    return [_rate(view, move, taste) for move in moves]


def _rate(view: HordeView, move: Move, taste: Taste) -> float:
    hand = view.hand
    if move == BANK_SERPENTS:
        return WINS_AT_ONCE
    if move == SNATCH:
        if taste is GENTLE and view.turn != view.seat:
            return OUT_OF_THE_QUESTION
        return taste.snatch + taste.beast * _beasts_won(hand, view.table)
    match view.duty:
        case Duty.LEAD:
            return sum(rate_parting(card, hand, taste) for card in move.cards)
        case Duty.REPLY if move.cards:
            if beats(move.cards[0], top_of(view.table)):
                return rate_winning(hand, view.table, taste)
            return rate_parting(move.cards[0], hand, taste)
        case Duty.RETURN:
            return rate_return(move.cards[0], hand, taste)
    return 0


def top_of(table: Sequence[Card]) -> list[int]:
    """The numbers of the top head and the top tail."""
    return [number or 0 for number in Creature.of(table)[:2]]


def beats(card: Card, top: Sequence[int]) -> bool:
    """Whether a reply takes the table. No league is needed: all three agree."""
    return card.number > top[card.is_tail] or card.number + top[card.is_head] == 10


def rate_parting(card: Card, hand: Sequence[Card], taste: Taste) -> float:
    return taste.number * card.number + taste.copy * (hand.count(card) > 1)


def rate_winning(hand: Sequence[Card], table: Sequence[Card], taste: Taste) -> float:
    return taste.table + taste.beast * _beasts_won(hand, table)


def rate_return(card: Card, hand: Sequence[Card], taste: Taste) -> float:
    if card.is_serpent:
        return OUT_OF_THE_QUESTION
    return taste.copy * (hand.count(card) > 1) - taste.number * card.number


def _beasts_won(hand: Sequence[Card], table: Sequence[Card]) -> int:
    return sum([PARTNER[card] in hand for card in table])
