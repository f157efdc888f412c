"""Hold the Line, rehearsed."""

from random import Random

from games.bots.line_habits import STEADY, Side, Stand, options, side_of
from games.bots.memory import Guess
from games.bots.rehearsal import Rehearsal
from games.cards import Card, Cards, Creature
from games.game import QUIET_LIMIT
from games.hold_the_line import ATTACK_LIMIT, CARDS_OF_A_KIND
from games.leagues import strength_of
from games.moves import Move
from games.views import HoldTheLineView

EMPTY_SIDE = (0, 0, 0)


class LineRehearsal(Rehearsal):
    def __init__(self, view: HoldTheLineView, guess: Guess) -> None:
        super().__init__(view, guess)
        self.league = view.league
        # Top card last.
        self.piles = [pile[::-1] for pile in guess.piles]
        self.to_draw = sum(view.pile_sizes)
        self.open_cards = list(view.open_cards)
        self.attacker, self.defender = view.attacker, view.defender
        self.table = [*view.attack, *view.defence]
        self.attack, self.defence = side_of(view.attack), side_of(view.defence)
        self.room = ATTACK_LIMIT - len(view.attack)
        self.emptied = _emptied(view)

    def play(self, seat: int, move: Move) -> None:
        self._play(move.from_hand, move.from_open)

    def _move_on(self, rng: Random) -> None:
        hand, defending = self.hands[self.turn], self.turn == self.defender
        if defending:
            sides = self.defence, self.attack
            stand = Stand(self.league, hand, self.open_cards, *sides, ATTACK_LIMIT)
        else:
            stand = Stand(self.league, hand, (), self.attack, self.defence, self.room)
        moves = options(stand, STEADY.pick(defending, self.to_draw, self.quiet))
        _, held, lying_open = rng.choice(moves) if self._has_a_whim(self.turn, rng) else max(moves)
        self._play(held, lying_open)

    def _standings(self) -> list[int]:
        return [-len(hand) for hand in self.hands]

    def _play(self, from_hand: Cards, from_open: Cards) -> None:
        cards = from_hand + from_open
        if not cards:
            self._end_skirmish(taken=self.turn == self.defender)
            return
        hand = self.hands[self.turn]
        for card in from_hand:
            hand.remove(card)
        for card in from_open:
            self.open_cards[self.open_cards.index(card)] = None
        if not hand:
            self.emptied.append(self.turn)
        self.table += cards
        if self.turn == self.defender:
            self.defence, self.turn = _covered(self.defence, cards), self.attacker
        else:
            self.attack, self.turn = _covered(self.attack, cards), self.defender
            self.room -= len(cards)

    def _end_skirmish(self, taken: bool) -> None:
        if taken:
            self.hands[self.defender] += self.table
        could_draw = self.to_draw
        if could_draw:
            self._refill()
        self.quiet = self.quiet + 1 if taken and self.to_draw == could_draw else 0
        self.winners = [seat for seat in self.emptied if not self.hands[seat]][:1]
        if not self.winners:
            self._start_skirmish((self.defender + taken) % self.players)

    def _start_skirmish(self, attacker: int) -> None:
        for seat in self._going_left_from(attacker) if self.quiet < QUIET_LIMIT else ():
            if strength_of(self.league, Creature.of(self.hands[seat])):
                self.attacker = self.turn = seat
                self.defender = (seat + 1) % self.players
                self.attack = self.defence = EMPTY_SIDE
                self.table, self.emptied, self.room = [], [], ATTACK_LIMIT
                return
        self._end_by_standings()

    def _refill(self) -> None:
        for seat in (self.attacker, self.defender):
            while pile := self._pile_to_draw_from(self.hands[seat]):
                self.hands[seat].append(pile.pop())
        for index, pile in enumerate(self.piles):
            if pile and not self.open_cards[index]:
                self.open_cards[index] = pile.pop()
        self.to_draw = sum(map(len, self.piles))

    def _pile_to_draw_from(self, hand: list[Card]) -> list[Card] | None:
        heads_short, tails_short, serpents = CARDS_OF_A_KIND, CARDS_OF_A_KIND, 0
        for card in hand:
            if card.is_serpent:
                serpents += 1
            elif card.is_head and heads_short:
                heads_short -= 1
            elif card.is_tail and tails_short:
                tails_short -= 1
        if heads_short + tails_short <= serpents:
            return None
        head_pile, tail_pile = self.piles
        if heads_short and head_pile and (heads_short >= tails_short or not tail_pile):
            return head_pile
        return tail_pile if tails_short else None


def _covered(side: Side, cards: Cards) -> Side:
    head, tail, serpents = side
    for card in cards:
        if card.is_head:
            head = card.number
        elif card.is_tail:
            tail = card.number
        else:
            serpents += 1
    return head, tail, serpents


def _emptied(view: HoldTheLineView) -> list[int]:
    """The seats whose hand has run out, the earliest first."""
    empty = [seat for seat, size in enumerate(view.hand_sizes) if not size]
    if len(empty) < 2:
        return empty
    last_laid = {seat: index for index, (seat, move) in enumerate(view.history) if move.from_hand}
    return sorted(empty, key=last_laid.__getitem__)
