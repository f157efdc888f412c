"""Which cards a game is played with."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from games.cards import NUMBERS, SERPENT, Cards, head, tail


@dataclass(frozen=True)
class Deck:
    """The standard deck, or one that a lesson or a teacher has narrowed."""

    heads: tuple[int, ...] = tuple(NUMBERS)
    tails: tuple[int, ...] = tuple(NUMBERS)
    serpents: bool = True
    head_copies: int = 2
    tail_copies: int = 2

    @property
    def cards(self) -> Cards:
        return (
            tuple(map(head, self.heads)) * self.head_copies
            + tuple(map(tail, self.tails)) * self.tail_copies
            + ((SERPENT, SERPENT) if self.serpents else ())
        )


STANDARD_DECK = Deck()


def shuffled(piles: Iterable[Cards], rng: Random) -> list[Cards]:
    return [tuple(rng.sample(pile, len(pile))) for pile in piles]
