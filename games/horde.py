"""Horde: win creatures from the table, and collect the most fierce beasts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

from games.cards import (
    SERPENT,
    Cards,
    Creature,
    fierce_pairs,
    heads,
    holds,
    in_order,
    tails,
    without,
)
from games.errors import BadDeck, DeckFault, Fault
from games.game import QUIET_LIMIT, Game, swapped
from games.leagues import League, is_stronger
from games.moves import PASS, SNATCH, Move, Played, Verb
from games.views import Duty, HordeView

FULL_HAND = 4
HAND_LIMIT = 6
BANK_SERPENTS = Move(Verb.BANK, (SERPENT, SERPENT))
HIDDEN_RETURN = Move(Verb.RETURN)


@dataclass(frozen=True, kw_only=True)
class Horde(Game):
    name = "horde"

    leader: int
    hordes: tuple[tuple[Cards, ...], ...]
    duty: Duty | None = None
    table: Cards = ()

    @classmethod
    def sort_into_piles(cls, deck: Cards) -> list[Cards]:
        return [deck]

    @classmethod
    def deal(cls, league: League, players: int, piles: Sequence[Cards], first: int) -> Self:
        if len(piles) != 1:
            raise BadDeck(DeckFault.WRONG_PILES)
        deck, dealt = piles[0], players * FULL_HAND
        if len(deck) < dealt:
            raise BadDeck(DeckFault.TOO_SMALL)
        if {card.number for card in heads(deck)} != {10 - card.number for card in tails(deck)}:
            raise BadDeck(DeckFault.NO_PARTNER)
        hands = tuple(in_order(deck[top : top + FULL_HAND]) for top in range(0, dealt, FULL_HAND))
        return cls(
            league=league, hands=hands, piles=(deck[dealt:],), leader=first, hordes=((),) * players
        )._between_rounds()

    @property
    def deck(self) -> Cards:
        return self.piles[0]

    def creature_to_call(self, seat: int, move: Move) -> Creature | None:
        if move.verb in (Verb.LAY, Verb.SNATCH):
            return Creature.of(self.table + move.cards)
        return Creature.of(move.cards) if move.verb == Verb.BANK else None

    # Which moves are legal

    def _candidates(self, seat: int) -> Iterator[Move]:
        hand = self.hands[seat]
        different = tuple(dict.fromkeys(hand))
        match self.duty if seat == self.turn else None:
            case Duty.LEAD:
                pairs = product(heads(different), tails(different))
                yield from (Move(Verb.LAY, pair) for pair in pairs)
            case Duty.REPLY:
                yield from (Move(Verb.LAY, (card,)) for card in different)
                yield PASS
            case Duty.BANK:
                yield from (Move(Verb.BANK, pair) for pair in fierce_pairs(hand))
            case Duty.RETURN:
                yield from (Move(Verb.RETURN, (card,)) for card in different)
        if SERPENT in hand:
            yield from (SNATCH, BANK_SERPENTS)

    def _fault(self, seat: int, move: Move) -> Fault | None:
        if seat != self.turn and move not in (SNATCH, BANK_SERPENTS):
            return Fault.OUT_OF_TURN
        if move.from_open:
            return Fault.NOT_OPEN
        if not holds(self.hands[seat], (SERPENT,) if move == SNATCH else move.cards):
            return Fault.NOT_HELD
        if move == SNATCH:
            return None if self.table else Fault.NOT_NOW
        return None if move == BANK_SERPENTS else self._fault_in_duty(seat, move)

    def _fault_in_duty(self, seat: int, move: Move) -> Fault | None:
        shape = "".join([card[0] for card in move.cards])
        match self.duty, move.verb:
            case Duty.LEAD, Verb.LAY:
                return None if shape == "HT" else Fault.LEAD_A_CREATURE
            case Duty.REPLY, Verb.LAY:
                return None if shape in ("H", "T") else Fault.REPLY_WITH_ONE
            case Duty.REPLY, Verb.PASS if not shape:
                return None if set(self.hands[seat]) <= {SERPENT} else Fault.MUST_REPLY
            case Duty.BANK, Verb.BANK:
                is_beast = shape == "HT" and Creature.of(move.cards).is_fierce
                return None if is_beast else Fault.NOT_FIERCE
            case Duty.BANK, _:
                return Fault.MUST_BANK
            case Duty.RETURN, Verb.RETURN if len(shape) == 1:
                return None
        return Fault.NOT_NOW

    # A round

    def _after(self, seat: int, move: Move) -> Self:
        spent = (SERPENT,) if move == SNATCH else move.cards
        game = replace(self, hands=swapped(self.hands, seat, without(self.hands[seat], spent)))
        match move.verb:
            case Verb.SNATCH:
                return game._under_the_deck(spent)._table_won_by(seat)
            case Verb.RETURN:
                return game._under_the_deck(spent)._between_rounds()
            case Verb.BANK:
                return game._bank(seat, spent)
            case _:
                return game._lay(seat, spent)

    def _lay(self, seat: int, cards: Cards) -> Self:
        game = replace(self, table=self.table + cards)
        before, after = Creature.of(self.table), Creature.of(game.table)
        if self.duty == Duty.REPLY and is_stronger(self.league, after, before):
            return game._table_won_by(seat)
        if self.left_of(seat) == self.leader:
            return game._under_the_deck(game.table)._end_round(self.left_of(self.leader))
        return replace(game, turn=self.left_of(seat), duty=Duty.REPLY)

    def _bank(self, seat: int, pair: Cards) -> Self:
        hordes = swapped(self.hordes, seat, (*self.hordes[seat], pair))
        game = replace(self, hordes=hordes, quiet=0)
        return game._end([seat]) if SERPENT in pair else game._between_rounds()

    def _under_the_deck(self, cards: Cards) -> Self:
        return replace(self, piles=(self.deck + cards,))

    def _table_won_by(self, seat: int) -> Self:
        hands = self._hands_with(seat, self.hands[seat] + self.table)
        return replace(self, hands=hands)._end_round(leader=seat)

    def _end_round(self, leader: int) -> Self:
        return replace(self, table=(), leader=leader, quiet=self.quiet + 1)._between_rounds()

    # Between rounds: the rulebook's six steps, in its order

    def _between_rounds(self) -> Self:
        order = self.going_left_from(self.leader)
        for seat in order:
            if fierce_pairs(self.hands[seat]):
                return replace(self, turn=seat, duty=Duty.BANK)
            if len(self.hands[seat]) > HAND_LIMIT:
                return replace(self, turn=seat, duty=Duty.RETURN)
        if self.deck and any(len(hand) < FULL_HAND for hand in self.hands):
            return self._fill_hands(order)._between_rounds()
        if self.quiet >= QUIET_LIMIT:
            return self._end(self._biggest_hordes())
        for seat in order:
            if Creature.of(self.hands[seat]).is_whole:
                return replace(self, leader=seat, turn=seat, duty=Duty.LEAD)
        if not self.deck:
            return self._end(self._biggest_hordes())
        return self._draw(self.leader, pile=0)._end_round(self.left_of(self.leader))

    def _fill_hands(self, order: list[int]) -> Self:
        game = self
        for seat in order:
            while game.deck and len(game.hands[seat]) < FULL_HAND:
                game = game._draw(seat, pile=0)
        return game

    def _biggest_hordes(self) -> list[int]:
        most = max(map(len, self.hordes))
        return [seat for seat, horde in enumerate(self.hordes) if len(horde) == most]

    def _cut_short(self) -> Self:
        return self._end(self._biggest_hordes()) if self.duty == Duty.LEAD else self

    def _end(self, winners: list[int]) -> Self:
        return replace(self, duty=None)._won_by(winners)

    def _view(self, seat: int) -> HordeView:
        return HordeView(
            league=self.league,
            seat=seat,
            turn=self.turn,
            hand=self.hands[seat],
            hand_sizes=tuple(map(len, self.hands)),
            pile_sizes=(len(self.deck),),
            quiet=self.quiet,
            history=tuple([_as_seen_by(seat, played) for played in self.history]),
            winners=self.winners,
            leader=self.leader,
            duty=self.duty,
            table=self.table,
            hordes=self.hordes,
        )


def _as_seen_by(seat: int, played: Played) -> Played:
    if played.move.verb is Verb.RETURN and played.seat != seat:
        return Played(played.seat, HIDDEN_RETURN)
    return played
