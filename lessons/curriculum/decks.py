"""Decks of fewer numbers that can still be dealt and played."""

from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from random import Random

from games.catalogue import GAMES, shuffled_piles
from games.decks import Deck
from games.errors import BadDeck, DeckFault
from games.horde import Horde
from games.leagues import League

# With fewer numbers there are more copies, so that four players can still be dealt.
PILE_SIZES = range(14, 25)
# With one pair of partners, every creature of a Horde is the same fierce beast.
FEWEST_PARTNERS = 2


def with_enough_copies(deck: Deck) -> Deck:
    head_copies, tail_copies = _copies(len(deck.heads) or 1, len(deck.tails) or 1)
    return replace(deck, head_copies=head_copies, tail_copies=tail_copies)


@cache
def _copies(heads: int, tails: int) -> tuple[int, int]:
    """As many heads as tails, or as near as can be: with spare cards, Hold the Line stalls."""
    sizes = ([size for size in PILE_SIZES if size % numbers == 0] for numbers in (heads, tails))
    head_pile, tail_pile = min(product(*sizes), key=lambda piles: max(piles) - min(piles))
    return head_pile // heads, tail_pile // tails


@lru_cache(maxsize=1024)
def deck_fault(game: str, deck: Deck, players: int = 4) -> DeckFault | None:
    """Why the game cannot be played with the deck. No shuffle changes the answer."""
    try:
        GAMES[game].deal(League.SUM, players, shuffled_piles(game, deck, Random(0)), first=0)
    except BadDeck as error:
        return error.fault
    return None


def deck_for(game: str, deck: Deck) -> Deck | None:
    """As much of the deck as the game can use, or None. Horde needs each card's partner to ten."""
    if game == Horde.name:
        heads = partners_in(deck)
        if len(heads) < FEWEST_PARTNERS:
            return None
        deck = replace(deck, heads=heads, tails=tuple(sorted(10 - head for head in heads)))
    return with_enough_copies(deck) if deck.heads and deck.tails else None


def partners_in(deck: Deck) -> tuple[int, ...]:
    """The heads that make a fierce beast with one of the deck's tails."""
    return tuple(head for head in deck.heads if 10 - head in deck.tails)


def without_fierce_beasts(deck: Deck) -> Deck:
    """Of each pair that makes ten, the card of the kind that has more numbers goes."""
    heads, tails = list(deck.heads), list(deck.tails)
    for head in partners_in(deck):
        if len(heads) > len(tails):
            heads.remove(head)
        elif tails[1:]:
            tails.remove(10 - head)
    return with_enough_copies(replace(deck, heads=tuple(heads), tails=tuple(tails)))
