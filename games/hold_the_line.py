"""Hold the Line: attack the player on your left, and be the first with no cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Self

from games.cards import SERPENT, Card, Cards, Creature, heads, holds, in_order, tails, without
from games.errors import BadDeck, DeckFault, Fault
from games.game import QUIET_LIMIT, Game, swapped
from games.leagues import League, is_stronger, strength_of
from games.moves import STOP, TAKE, Move, Verb
from games.views import HoldTheLineView

HEAD_PILE, TAIL_PILE = 0, 1
CARDS_OF_A_KIND = 2
ATTACK_LIMIT = 4

# A lay, as its cards' initials.
LAYS = {"H", "T", "HT", "S", "SS"}
NUMBER_OPENING = "HTS"


@dataclass(frozen=True, kw_only=True)
class HoldTheLine(Game):
    name = "hold_the_line"

    attacker: int
    open_cards: tuple[Card | None, ...]
    attack: Cards = ()
    defence: Cards = ()
    # Seats whose hand has run out in this skirmish, the earliest first.
    emptied: tuple[int, ...] = ()

    @classmethod
    def sort_into_piles(cls, deck: Cards) -> list[Cards]:
        serpents = (SERPENT,) * deck.count(SERPENT)
        return [heads(deck) + serpents[0::2], tails(deck) + serpents[1::2]]

    @classmethod
    def deal(cls, league: League, players: int, piles: Sequence[Cards], first: int) -> Self:
        if len(piles) != 2 or tails(piles[HEAD_PILE]) or heads(piles[TAIL_PILE]):
            raise BadDeck(DeckFault.WRONG_PILES)
        dealt = players * CARDS_OF_A_KIND
        if any(len(pile) <= dealt for pile in piles):
            raise BadDeck(DeckFault.TOO_SMALL)
        hands = tuple(
            in_order(card for pile in piles for card in pile[top : top + CARDS_OF_A_KIND])
            for top in range(0, dealt, CARDS_OF_A_KIND)
        )
        return cls(
            league=league,
            hands=hands,
            piles=tuple(pile[dealt + 1 :] for pile in piles),
            open_cards=tuple(pile[dealt] for pile in piles),
            attacker=first,
        )._start_skirmish(first)

    @property
    def defender(self) -> int:
        return self.left_of(self.attacker)

    def creature_to_call(self, seat: int, move: Move) -> Creature | None:
        if move.verb != Verb.LAY:
            return None
        own, _ = self._sides(seat)
        return Creature.of(own + move.cards)

    def _sides(self, seat: int) -> tuple[Cards, Cards]:
        """The seat's own side, then the other."""
        if seat == self.attacker:
            return self.attack, self.defence
        return self.defence, self.attack

    def _open_to(self, seat: int) -> Cards:
        return in_order(filter(None, self.open_cards)) if seat == self.defender else ()

    # Which moves are legal

    def _candidates(self, seat: int) -> Iterator[Move]:
        if seat == self.turn:
            may_double = self._may_lay_doubled(seat)
            yield from _lays(self.hands[seat], self._open_to(seat), may_double)
            yield from (TAKE, STOP)

    def _may_lay_doubled(self, seat: int) -> bool:
        own, _ = self._sides(seat)
        return self.league == League.NUMBER and not own

    def _fault(self, seat: int, move: Move) -> Fault | None:
        if seat != self.turn:
            return Fault.OUT_OF_TURN
        if move.verb == Verb.LAY:
            return self._fault_in_cards(seat, move) or self._fault_in_strength(seat, move)
        if seat == self.defender:
            return None if move == TAKE else Fault.NOT_NOW
        return None if move == STOP and self.attack else Fault.NOT_NOW

    def _fault_in_cards(self, seat: int, lay: Move) -> Fault | None:
        if not holds(self.hands[seat], lay.from_hand):
            return Fault.NOT_HELD
        if lay.from_open and not holds(self._open_to(seat), lay.from_open):
            return Fault.NOT_OPEN
        shape = "".join([card[0] for card in lay.cards])
        if shape not in LAYS and not (shape == NUMBER_OPENING and self._may_lay_doubled(seat)):
            return Fault.NOT_A_LAY
        if seat == self.attacker and len(self.attack) + len(shape) > ATTACK_LIMIT:
            return Fault.TOO_MANY_CARDS
        return None

    def _fault_in_strength(self, seat: int, lay: Move) -> Fault | None:
        own, other = self._sides(seat)
        creature = Creature.of(own + lay.cards)
        if strength_of(self.league, creature) is None:
            return Fault.NO_STRENGTH
        return None if is_stronger(self.league, creature, Creature.of(other)) else Fault.TOO_WEAK

    # A skirmish

    def _after(self, seat: int, move: Move) -> Self:
        if move == STOP:
            return self._end_skirmish(next_attacker=self.defender, taken=False)
        if move == TAKE:
            hands = self._hands_with(seat, self.hands[seat] + self.attack + self.defence)
            return replace(self, hands=hands)._end_skirmish(self.left_of(seat), taken=True)
        return self._lay(seat, move)

    def _lay(self, seat: int, lay: Move) -> Self:
        hand = without(self.hands[seat], lay.from_hand)
        open_cards = self.open_cards
        for card in lay.from_open:
            open_cards = swapped(open_cards, open_cards.index(card), None)
        attacking = seat == self.attacker
        return replace(
            self,
            hands=swapped(self.hands, seat, hand),
            open_cards=open_cards,
            attack=self.attack + lay.cards if attacking else self.attack,
            defence=self.defence if attacking else self.defence + lay.cards,
            emptied=self.emptied if hand else (*self.emptied, seat),
            turn=self.defender if attacking else self.attacker,
        )

    def _end_skirmish(self, next_attacker: int, taken: bool) -> Self:
        game = self._refill(self.attacker)._refill(self.defender)._refill_open_cards()
        quiet = self.quiet + 1 if taken and game.piles == self.piles else 0
        game = replace(game, attack=(), defence=(), emptied=(), quiet=quiet)
        for seat in self.emptied:
            if not game.hands[seat]:
                return game._won_by([seat])
        if quiet >= QUIET_LIMIT:
            return game._won_by_fewest_cards()
        return game._start_skirmish(next_attacker)

    def _start_skirmish(self, attacker: int) -> Self:
        for seat in self.going_left_from(attacker):
            if self._can_open(self.hands[seat]):
                return replace(self, attacker=seat, turn=seat)
        return self._won_by_fewest_cards()

    def _can_open(self, hand: Cards) -> bool:
        return strength_of(self.league, Creature.of(hand)) is not None

    def _cut_short(self) -> Self:
        return self if self.attack else self._won_by_fewest_cards()

    def _won_by_fewest_cards(self) -> Self:
        fewest = min(map(len, self.hands))
        return self._won_by(seat for seat, hand in enumerate(self.hands) if len(hand) == fewest)

    # Refill

    def _refill(self, seat: int) -> Self:
        game = self
        while (pile := game._pile_to_draw_from(seat)) is not None:
            game = game._draw(seat, pile)
        return game

    def _pile_to_draw_from(self, seat: int) -> int | None:
        hand = self.hands[seat]
        short = [max(0, CARDS_OF_A_KIND - len(kind(hand))) for kind in (heads, tails)]
        if sum(short) <= hand.count(SERPENT):
            return None
        shorter_first = sorted((HEAD_PILE, TAIL_PILE), key=lambda pile: -short[pile])
        return next((pile for pile in shorter_first if short[pile] and self.piles[pile]), None)

    def _refill_open_cards(self) -> Self:
        open_cards, piles = list(self.open_cards), list(self.piles)
        for index, pile in enumerate(self.piles):
            if open_cards[index] is None and pile:
                open_cards[index], piles[index] = pile[0], pile[1:]
        return replace(self, open_cards=tuple(open_cards), piles=tuple(piles))

    def _view(self, seat: int) -> HoldTheLineView:
        return HoldTheLineView(
            league=self.league,
            seat=seat,
            turn=self.turn,
            hand=self.hands[seat],
            hand_sizes=tuple(map(len, self.hands)),
            pile_sizes=tuple(map(len, self.piles)),
            quiet=self.quiet,
            history=self.history,
            winners=self.winners,
            attacker=self.attacker,
            defender=self.defender,
            attack=self.attack,
            defence=self.defence,
            open_cards=self.open_cards,
        )


def _lays(hand: Cards, open_cards: Cards, may_double: bool) -> Iterator[Move]:
    """Each different lay that these cards could make, strong enough or not."""
    picks = [(card, False) for card in hand] + [(card, True) for card in open_cards]
    head_picks = [pick for pick in dict.fromkeys(picks) if pick[0].is_head]
    tail_picks = [pick for pick in dict.fromkeys(picks) if pick[0].is_tail]
    serpents = [pick for pick in picks if pick[0].is_serpent]
    for lay in dict.fromkeys(
        [
            *combinations(picks, 1),
            *product(head_picks, tail_picks),
            *product(head_picks, tail_picks, serpents if may_double else []),
            *combinations(serpents, 2),
        ]
    ):
        from_hand = tuple([card for card, is_open in lay if not is_open])
        yield Move(Verb.LAY, from_hand, tuple([card for card, is_open in lay if is_open]))
