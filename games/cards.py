"""Heads, tails and serpents, and the creatures that they make."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

NUMBERS = range(1, 10)


class Card(StrEnum):
    H1, H2, H3, H4, H5, H6, H7, H8, H9 = "H1", "H2", "H3", "H4", "H5", "H6", "H7", "H8", "H9"
    T1, T2, T3, T4, T5, T6, T7, T8, T9 = "T1", "T2", "T3", "T4", "T5", "T6", "T7", "T8", "T9"
    SERPENT = "S"

    def __init__(self, notation: str) -> None:
        self.is_head = notation[0] == "H"
        self.is_tail = notation[0] == "T"
        self.is_serpent = notation == "S"
        self.number = int(notation[1:] or 0)
        self.place = ("HTS".index(notation[0]), self.number)


Cards = tuple[Card, ...]
SERPENT = Card.SERPENT


def head(number: int) -> Card:
    return Card(f"H{number}")


def tail(number: int) -> Card:
    return Card(f"T{number}")


def read_cards(notations: Iterable[str]) -> Cards:
    """Raise ``ValueError`` for a notation that names no card."""
    return tuple(map(Card, notations))


def in_order(cards: Iterable[Card]) -> Cards:
    """Heads, then tails, then serpents: the order of a hand and of a move."""
    return tuple(sorted(cards, key=lambda card: card.place))


def heads(cards: Iterable[Card]) -> Cards:
    return tuple(card for card in cards if card.is_head)


def tails(cards: Iterable[Card]) -> Cards:
    return tuple(card for card in cards if card.is_tail)


def holds(cards: Cards, wanted: Cards) -> bool:
    return all(cards.count(card) >= wanted.count(card) for card in wanted)


def without(cards: Cards, removed: Cards) -> Cards:
    left = list(cards)
    for card in removed:
        left.remove(card)
    return tuple(left)


def fierce_pairs(cards: Cards) -> list[Cards]:
    """Each different fierce beast that these cards could make."""
    pairs = ((card, tail(10 - card.number)) for card in dict.fromkeys(heads(cards)))
    return [pair for pair in pairs if pair[1] in cards]


class Creature(NamedTuple):
    """What counts in a heap of cards: the top head, the top tail, and every serpent."""

    head: int | None = None
    tail: int | None = None
    serpents: int = 0

    @classmethod
    def of(cls, cards: Iterable[Card]) -> Creature:
        top_head, top_tail, serpents = None, None, 0
        for card in cards:
            if card.is_head:
                top_head = card.number
            elif card.is_tail:
                top_tail = card.number
            else:
                serpents += 1
        return cls(top_head, top_tail, serpents)

    @classmethod
    def parse(cls, notation: str) -> Creature:
        return cls.of(read_cards(notation.split()))

    @property
    def is_whole(self) -> bool:
        return self.head is not None and self.tail is not None

    @property
    def is_fierce(self) -> bool:
        return (self.head or 0) + (self.tail or 0) == 10

    @property
    def cards(self) -> Cards:
        top_head = (head(self.head),) if self.head else ()
        top_tail = (tail(self.tail),) if self.tail else ()
        return top_head + top_tail + (SERPENT,) * self.serpents

    def __str__(self) -> str:
        return " ".join(self.cards)
