"""What both games share: seats, hands, and the way a move is checked and made."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypeVar

from games.cards import Cards, Creature, in_order
from games.errors import Fault, IllegalMove
from games.leagues import League, Strength, strength_of
from games.moves import Move, Played, Verb, parse_move
from games.views import View

PLAYERS = range(2, 5)
QUIET_LIMIT = 10
CALLED = (Verb.LAY, Verb.SNATCH, Verb.BANK)

Item = TypeVar("Item")


def swapped(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    name: ClassVar[str]

    league: League
    hands: tuple[Cards, ...]
    # Top card first.
    piles: tuple[Cards, ...]
    turn: int | None = None
    quiet: int = 0
    history: tuple[Played, ...] = ()
    winners: frozenset[int] | None = None
    # A short game ends at its first break after so many moves with a call.
    most_calls: int | None = None

    @classmethod
    @abstractmethod
    def sort_into_piles(cls, deck: Cards) -> list[Cards]:
        """The piles that this game is dealt from, not yet shuffled."""

    @classmethod
    @abstractmethod
    def deal(cls, league: League, players: int, piles: Sequence[Cards], first: int) -> Self:
        """Raise ``BadDeck`` for piles that this game cannot be played with."""

    @property
    def players(self) -> int:
        return len(self.hands)

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    def going_left_from(self, seat: int) -> list[int]:
        return [*range(seat, self.players), *range(seat)]

    def legal_moves(self, seat: int) -> list[Move]:
        if self.winners is not None or seat not in range(self.players):
            return []
        return [move for move in self._candidates(seat) if self._fault(seat, move) is None]

    def fault(self, seat: int, move: Move) -> Fault | None:
        """Why the move is illegal. ``TOO_WEAK`` is given only when nothing else is wrong."""
        if self.winners is not None:
            return Fault.GAME_OVER
        if seat not in range(self.players):
            return Fault.NO_SUCH_SEAT
        return self._fault(seat, move)

    def call(self, seat: int, move: Move | str) -> Strength | None:
        """The strength to call before a legal move; ``None`` for a move with no call."""
        creature = self.creature_to_call(seat, self._legal(seat, move))
        return None if creature is None else strength_of(self.league, creature)

    def play(self, seat: int, move: Move | str) -> Self:
        legal = self._legal(seat, move)
        game = replace(self, history=(*self.history, Played(seat, legal)))._after(seat, legal)
        return game._cut_short() if game._has_had_its_calls else game

    def shortened(self, most_calls: int | None) -> Self:
        return replace(self, most_calls=most_calls)

    @property
    def _has_had_its_calls(self) -> bool:
        if self.most_calls is None or self.winners is not None:
            return False
        return sum(each.move.verb in CALLED for each in self.history) >= self.most_calls

    def view(self, seat: int) -> View:
        if seat not in range(self.players):
            raise ValueError(f"{seat!r}: {Fault.NO_SUCH_SEAT.value}")
        return self._view(seat)

    @abstractmethod
    def creature_to_call(self, seat: int, move: Move) -> Creature | None:
        """Whose strength the move calls, even if the move is too weak to be made."""

    @abstractmethod
    def _candidates(self, seat: int) -> Iterable[Move]:
        """Every legal move once, perhaps among illegal ones."""

    @abstractmethod
    def _fault(self, seat: int, move: Move) -> Fault | None: ...

    @abstractmethod
    def _after(self, seat: int, move: Move) -> Self: ...

    @abstractmethod
    def _cut_short(self) -> Self:
        """The game, ended as the quiet rule would end it, unless cards are in play."""

    @abstractmethod
    def _view(self, seat: int) -> View: ...

    def _legal(self, seat: int, move: Move | str) -> Move:
        move = move if isinstance(move, Move) else parse_move(str(move))
        if fault := self.fault(seat, move):
            raise IllegalMove(move, fault)
        return move

    def _hands_with(self, seat: int, hand: Cards) -> tuple[Cards, ...]:
        return swapped(self.hands, seat, in_order(hand))

    def _draw(self, seat: int, pile: int) -> Self:
        top, rest = self.piles[pile][:1], self.piles[pile][1:]
        hands = self._hands_with(seat, self.hands[seat] + top)
        return replace(self, hands=hands, piles=swapped(self.piles, pile, rest))

    def _won_by(self, seats: Iterable[int]) -> Self:
        return replace(self, turn=None, winners=frozenset(seats))
