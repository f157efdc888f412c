"""What an attentive player remembers, and guesses at the hidden cards that fit it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from random import Random
from typing import NamedTuple

from games.bots.horde_habits import PARTNER
from games.cards import SERPENT, Card, Cards, Creature, heads, tails
from games.decks import STANDARD_DECK, Deck
from games.horde import HAND_LIMIT
from games.leagues import is_stronger
from games.moves import Verb
from games.views import HoldTheLineView, HordeView, View

USUAL_DECKS = (Counter(STANDARD_DECK.cards), Counter(Deck(serpents=False).cards))
# The chance that one card of an overfull hand is not the card returned face down.
KEPT_AT_A_RETURN = HAND_LIMIT / (HAND_LIMIT + 1)


class Guess(NamedTuple):
    """Every hand and pile, top card first, as they might be."""

    hands: list[list[Card]]
    piles: list[list[Card]]


class Hands:
    """The cards that each seat was seen to pick up, and the chance that it still holds them."""

    def __init__(self, players: int) -> None:
        self.held: list[list[tuple[Card, float]]] = [[] for _ in range(players)]

    def pick_up(self, seat: int, cards: Iterable[Card]) -> None:
        self.held[seat] += [(card, 1.0) for card in cards]

    def give_up(self, seat: int, cards: Iterable[Card]) -> None:
        for card in cards:
            if copies := [held for held in self.held[seat] if held[0] == card]:
                self.held[seat].remove(copies[0])

    def return_unseen(self, seat: int) -> None:
        self.held[seat] = [(card, chance * KEPT_AT_A_RETURN) for card, chance in self.held[seat]]

    def guess(self, view: View, unseen: list[Card], rng: Random) -> list[list[Card]]:
        """The remembered part of each hand, whose cards are taken out of ``unseen``."""
        hands: list[list[Card]] = [[] for _ in self.held]
        hands[view.seat] += view.hand
        for hand, held, size in zip(hands, self.held, view.hand_sizes, strict=True):
            for card, chance in reversed(held):
                if len(hand) < size and card in unseen and rng.random() < chance:
                    unseen.remove(card)
                    hand.append(card)
        return hands


@dataclass
class Unseen:
    """The cards that must be hidden somewhere, and spare ones for when that count falls short."""

    cards: list[Card]
    spare: Cards

    @classmethod
    def work_out(cls, view: View, placed: Cards, hidden: int, related: Cards = ()) -> "Unseen":
        """A view does not name the deck, so it is taken to be a usual one while that fits."""
        size, counted = len(placed) + hidden, Counter(placed)
        seen = {*placed, *related, *(card for _, move in view.history for card in move.cards)}
        usual = (deck for deck in USUAL_DECKS if deck.total() == size and counted <= deck)
        deck = next(usual, None) or _narrowed_deck(sorted(seen), size)
        spare = tuple(card for card in deck if card != SERPENT)
        return cls(list((deck - counted).elements()), spare)


def _narrowed_deck(seen: list[Card], size: int) -> Counter[Card]:
    """Even copies of the cards seen so far, half of them heads."""
    deck = Counter({SERPENT: 2} if SERPENT in seen else {})
    half = max(1, (size - deck.total()) / 2)
    for kind in (heads, tails):
        cards = kind(seen) or kind(USUAL_DECKS[0])
        deck.update(dict.fromkeys(cards, ceil(half / len(cards))))
    return deck


class LineMemory:
    """Hold the Line hides nothing that was once on the table: it is in a hand, or gone."""

    def __init__(self, view: HoldTheLineView) -> None:
        self.view, self.hands = view, Hands(view.players)
        gone: Cards = ()
        table: Cards = ()
        for seat, move in view.history:
            self.hands.give_up(seat, move.from_hand)
            table += move.cards
            if move.verb == Verb.TAKE:
                self.hands.pick_up(seat, table)
                table = ()
            elif move.verb == Verb.STOP:
                gone, table = gone + table, ()
        placed = (*view.hand, *view.attack, *view.defence, *filter(None, view.open_cards), *gone)
        hidden = sum(view.hand_sizes) - len(view.hand) + sum(view.pile_sizes)
        self.unseen = Unseen.work_out(view, placed, hidden)

    def guess(self, rng: Random) -> Guess:
        unseen = self.unseen.cards.copy()
        hands = self.hands.guess(self.view, unseen, rng)
        piles, rest = [], []
        groups = self._heads_and_tails(unseen, rng)
        for kind, cards, size in zip((heads, tails), groups, self.view.pile_sizes, strict=True):
            cards += rng.choices(kind(self.unseen.spare), k=max(0, size - len(cards)))
            rng.shuffle(cards)
            piles.append(cards[:size])
            rest += cards[size:]
        rng.shuffle(rest)
        for hand, size in zip(hands, self.view.hand_sizes, strict=True):
            while len(hand) < size:
                hand.append(rest.pop() if rest else rng.choice(self.unseen.spare))
        return Guess(hands, piles)

    def _heads_and_tails(self, unseen: list[Card], rng: Random) -> list[list[Card]]:
        """The unseen cards by the pile that they began in. Each pile began with one serpent."""
        groups = [list(heads(unseen)), list(tails(unseen))]
        left_over = [len(groups[pile]) - self.view.pile_sizes[pile] for pile in (0, 1)]
        shorter_first = sorted((0, 1), key=lambda pile: left_over[pile] + rng.random())
        for pile in shorter_first[: unseen.count(SERPENT)]:
            groups[pile].append(SERPENT)
        return groups


class HordeMemory:
    """In Horde cards go under the deck in a known order, and so come up again in that order."""

    def __init__(self, view: HordeView) -> None:
        self.view, self.hands = view, Hands(view.players)
        (size,) = view.pile_sizes
        under = [None] * size + self._replay()
        # None stands for a card that was never seen.
        self.deck = under[len(under) - size :]
        banked = [card for horde in view.hordes for pair in horde for card in pair]
        placed = (*view.hand, *view.table, *banked, *filter(None, self.deck))
        hidden = sum(view.hand_sizes) - len(view.hand) + self.deck.count(None)
        self.unseen = Unseen.work_out(view, placed, hidden, tuple(PARTNER[card] for card in placed))

    def _replay(self) -> list[Card | None]:
        """Follow the cards into the hands, and list all that went under the deck."""
        under: list[Card | None] = []
        table: Cards = ()
        turns = 0
        for seat, move in self.view.history:
            self.hands.give_up(seat, move.cards)
            if move.verb == Verb.RETURN:
                under += move.cards or [None]
                self.hands.return_unseen(seat)
            elif move.verb == Verb.SNATCH:
                under.append(SERPENT)
                self.hands.give_up(seat, [SERPENT])
                self.hands.pick_up(seat, table)
                table, turns = (), 0
            elif move.verb != Verb.BANK:
                before, table, turns = table, table + move.cards, turns + 1
                if before and is_stronger(
                    self.view.league, Creature.of(table), Creature.of(before)
                ):
                    self.hands.pick_up(seat, table)
                    table, turns = (), 0
                elif turns == self.view.players:
                    under += table
                    table, turns = (), 0
        return under

    def guess(self, rng: Random) -> Guess:
        unseen = self.unseen.cards.copy()
        hands = self.hands.guess(self.view, unseen, rng)
        missing = sum(self.view.hand_sizes) - sum(map(len, hands)) + self.deck.count(None)
        unseen += rng.choices(self.unseen.spare, k=max(0, missing - len(unseen)))
        rng.shuffle(unseen)
        for hand, size in zip(hands, self.view.hand_sizes, strict=True):
            while len(hand) < size:
                # Had the hand held a fierce beast, it would have been banked.
                card = next((card for card in unseen if PARTNER[card] not in hand), unseen[0])
                unseen.remove(card)
                hand.append(card)
        rng.shuffle(unseen)
        return Guess(hands, [[card or unseen.pop() for card in self.deck]])
