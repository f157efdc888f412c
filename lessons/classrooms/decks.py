"""The deck that an assignment and a pupil's own settings leave."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

from games.cards import NUMBERS
from games.catalogue import GAMES, shuffled_piles
from games.decks import STANDARD_DECK, Deck
from games.errors import BadDeck, DeckFault
from games.leagues import League
from lessons.classrooms.models import Assignment, Pupil

# With fewer numbers there are more copies, so that four players can still be dealt.
PILE_SIZES = range(14, 25)


def deck_of(assignment: Assignment | None, pupil: Pupil | None = None) -> Deck:
    deck = STANDARD_DECK
    if assignment:
        numbers = tuple(range(assignment.lowest, assignment.highest + 1))
        heads = tuple(map(int, assignment.tables)) or numbers
        deck = Deck(heads, numbers, assignment.serpents)
    if not pupil:
        return with_enough_copies(deck)
    narrowed = narrowed_for(pupil, deck)
    # An assigned game wins over narrower numbers, or the pupil would have nothing to play.
    if assignment and assignment.game and deck_fault(assignment.game, narrowed):
        return with_enough_copies(replace(deck, serpents=narrowed.serpents))
    return narrowed


def narrowed_for(pupil: Pupil, deck: Deck) -> Deck:
    """Where the pupil's highest number would leave no card, the deck's own numbers stay."""
    allowed = NUMBERS[: pupil.highest_number]
    heads, tails = (
        tuple(number for number in numbers if number in allowed) or numbers
        for numbers in (deck.heads, deck.tails)
    )
    return with_enough_copies(Deck(heads, tails, deck.serpents and not pupil.no_serpents))


def with_enough_copies(deck: Deck) -> Deck:
    head_copies, tail_copies = _copies(len(deck.heads) or 1, len(deck.tails) or 1)
    return replace(deck, head_copies=head_copies, tail_copies=tail_copies)


@cache
def _copies(heads: int, tails: int) -> tuple[int, int]:
    """As many heads as tails, or as near as can be: with spare cards, Hold the Line stalls."""
    sizes = ([size for size in PILE_SIZES if size % numbers == 0] for numbers in (heads, tails))
    head_pile, tail_pile = min(product(*sizes), key=lambda piles: max(piles) - min(piles))
    return head_pile // heads, tail_pile // tails


def deck_fault(game: str, deck: Deck, players: int = 4) -> DeckFault | None:
    """Why the game cannot be played with the deck. No shuffle changes the answer."""
    try:
        GAMES[game].deal(League.SUM, players, shuffled_piles(game, deck, Random(0)), first=0)
    except BadDeck as error:
        return error.fault
    return None
