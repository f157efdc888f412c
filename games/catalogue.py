"""The games by name. A game listed here gets the contract test."""

from collections.abc import Iterable
from random import Random

from games.cards import Cards, read_cards
from games.decks import STANDARD_DECK, Deck, shuffled
from games.game import PLAYERS, Game
from games.hold_the_line import HoldTheLine
from games.horde import Horde
from games.leagues import League

GAMES: dict[str, type[Game]] = {HoldTheLine.name: HoldTheLine, Horde.name: Horde}


def shuffled_piles(name: str, deck: Deck, rng: Random) -> list[Cards]:
    return shuffled(GAMES[name].sort_into_piles(deck.cards), rng)


def new_game(
    name: str,
    league: str,
    players: int = 2,
    piles: Iterable[Iterable[str]] | None = None,
    first: int = 0,
    seed: int | None = None,
) -> Game:
    """Deal ``piles``, top card first; without them, the standard deck shuffled by ``seed``.

    Raise ``ValueError``, with the reason, for a game that cannot be dealt.
    """
    if name not in GAMES:
        raise ValueError(f"there is no game {name!r}: choose from {', '.join(GAMES)}")
    if players not in PLAYERS:
        raise ValueError(f"a game has 2 to 4 players, not {players!r}")
    if first not in range(players):
        raise ValueError(f"first must be a seat from 0 to {players - 1}, not {first!r}")
    if piles is None:
        piles = shuffled_piles(name, STANDARD_DECK, Random(seed))
    return GAMES[name].deal(League(league), players, [read_cards(pile) for pile in piles], first)
