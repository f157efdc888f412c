"""Horde, rehearsed. Banking is no choice, so a fierce beast is banked as it reaches a hand."""

from collections import deque
from collections.abc import Iterable
from random import Random

from games.bots import horde_habits as habits
from games.bots.horde_habits import PARTNER, STEADY
from games.bots.memory import Guess
from games.bots.rehearsal import Rehearsal
from games.cards import SERPENT, Card, Creature, heads, tails
from games.game import QUIET_LIMIT
from games.horde import FULL_HAND, HAND_LIMIT
from games.moves import Move, Verb
from games.views import Duty, HordeView

# How often a rival who acts on a whim, and holds a serpent, snatches.
SNATCH_ON_A_WHIM = 0.4


class HordeRehearsal(Rehearsal):
    def __init__(self, view: HordeView, guess: Guess) -> None:
        super().__init__(view, guess)
        self.deck = deque(guess.piles[0])
        self.beasts = [len(horde) for horde in view.hordes]
        self.leader, self.duty = view.leader, view.duty
        self.table = list(view.table)
        self.top = habits.top_of(view.table)

    def play(self, seat: int, move: Move) -> None:
        if move.verb == Verb.SNATCH:
            self._snatch(seat)
        elif move.verb == Verb.RETURN:
            self._return(*move.cards)
        elif self.table:
            self._reply(*move.cards)
        else:
            self._lead(*move.cards)

    def _move_on(self, rng: Random) -> None:
        hand = self.hands[self.turn]
        if self.duty == Duty.LEAD:
            self._lead(self._pick(heads(hand), rng), self._pick(tails(hand), rng))
        elif self.duty == Duty.RETURN:
            self._return(self._pick(tuple(hand), rng))
        elif (seat := self._snatcher(rng)) is not None:
            self._snatch(seat)
        else:
            replies = tuple([card for card in hand if not card.is_serpent])
            self._reply(self._pick(replies, rng) if replies else None)

    def _snatcher(self, rng: Random) -> int | None:
        for seat, hand in enumerate(self.hands):
            if SERPENT in hand and self._has_a_whim(seat, rng) and rng.random() < SNATCH_ON_A_WHIM:
                return seat
        return None

    def _pick(self, cards: tuple[Card, ...], rng: Random) -> Card:
        if len(cards) == 1:
            return cards[0]
        return rng.choice(cards) if self._has_a_whim(self.turn, rng) else max(cards, key=self._rate)

    def _rate(self, card: Card) -> float:
        hand = self.hands[self.turn]
        if self.table and habits.beats(card, self.top):
            return habits.rate_winning(hand, self.table, STEADY)
        if self.duty == Duty.RETURN:
            return habits.rate_return(card, hand, STEADY)
        return habits.rate_parting(card, hand, STEADY)

    def _standings(self) -> list[int]:
        return self.beasts.copy()

    # A round

    def _lead(self, head: Card, tail: Card) -> None:
        self.hands[self.turn].remove(head)
        self.hands[self.turn].remove(tail)
        self.table, self.top = [head, tail], [head.number, tail.number]
        self.turn, self.duty = (self.turn + 1) % self.players, Duty.REPLY

    def _reply(self, card: Card | None = None) -> None:
        if card:
            self.hands[self.turn].remove(card)
            self.table.append(card)
            if habits.beats(card, self.top):
                self._end_round(self.turn, winnings=self.table)
                return
            self.top[card.is_tail] = card.number
        self.turn = (self.turn + 1) % self.players
        if self.turn == self.leader:
            self.deck += self.table
            self._end_round((self.leader + 1) % self.players)

    def _snatch(self, seat: int) -> None:
        self.hands[seat].remove(SERPENT)
        self.deck.append(SERPENT)
        self._end_round(seat, winnings=self.table)

    def _end_round(self, leader: int, winnings: Iterable[Card] = ()) -> None:
        self.table, self.leader, self.quiet = [], leader, self.quiet + 1
        self._gain(leader, winnings)
        self._between_rounds()

    # Between rounds

    def _return(self, card: Card) -> None:
        self.hands[self.turn].remove(card)
        self.deck.append(card)
        self._between_rounds()

    def _gain(self, seat: int, cards: Iterable[Card]) -> None:
        hand = self.hands[seat]
        for card in cards:
            if PARTNER[card] not in hand:
                hand.append(card)
                continue
            hand.remove(PARTNER[card])
            self.beasts[seat] += 1
            self.quiet = 0
            if card.is_serpent:
                self.winners = [seat]

    def _between_rounds(self) -> None:
        while not self.winners:
            order = self._going_left_from(self.leader)
            sizes = list(map(len, self.hands))
            if max(sizes) > HAND_LIMIT:
                self.turn = next(seat for seat in order if sizes[seat] > HAND_LIMIT)
                self.duty = Duty.RETURN
                return
            if self.deck and min(sizes) < FULL_HAND:
                for seat in order:
                    self._draw(seat, FULL_HAND - sizes[seat])
            elif self.quiet < QUIET_LIMIT and self._find_leader(order):
                return
            elif self.quiet < QUIET_LIMIT and self.deck:
                self.quiet += 1
                self._draw(self.leader, 1)
                self.leader = order[1]
            else:
                self._end_by_standings()

    def _draw(self, seat: int, count: int) -> None:
        if count > 0:
            self._gain(seat, [self.deck.popleft() for _ in range(min(count, len(self.deck)))])

    def _find_leader(self, order: list[int]) -> bool:
        for seat in order:
            if Creature.of(self.hands[seat]).is_whole:
                self.leader = self.turn = seat
                self.duty = Duty.LEAD
                return True
        return False
