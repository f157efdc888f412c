"""Positions written in the rulebook's notation, so that a state fits in a line of a test."""

from functools import cache
from random import Random

import pytest

from games import IllegalMove, new_game
from games.cards import in_order, read_cards
from games.catalogue import shuffled_piles
from games.decks import Deck
from games.hold_the_line import HoldTheLine
from games.horde import Horde
from games.leagues import League
from games.views import Duty

LONGEST_GAME = 1000
DECKS = {
    "standard": Deck(),
    "no_serpents": Deck(serpents=False),
    "few_numbers": Deck((1, 2, 5), (5, 8, 9), serpents=False, head_copies=4, tail_copies=5),
    "smallest": Deck((3, 7), (3, 7), head_copies=4, tail_copies=4),
}


def cards(notation):
    return read_cards(notation.split())


def hand(notation):
    return in_order(cards(notation))


def skirmish(*hands, heads="", tails="", open_cards="- -", league="sum", quiet=0):
    """Hold the Line, with seat 0 about to attack. A dash is a missing open card."""
    return HoldTheLine(
        league=League(league),
        hands=tuple(map(hand, hands)),
        piles=(cards(heads), cards(tails)),
        open_cards=tuple(None if card == "-" else cards(card)[0] for card in open_cards.split()),
        attacker=0,
        turn=0,
        quiet=quiet,
    )


def horde_round(*hands, deck="", banked=(0, 0, 0, 0), league="sum", quiet=0):
    """Horde, with seat 0 about to lead. ``banked`` counts each seat's fierce beasts."""
    return Horde(
        league=League(league),
        hands=tuple(map(hand, hands)),
        piles=(cards(deck),),
        hordes=tuple((cards("H5 T5"),) * count for count in banked[: len(hands)]),
        leader=0,
        turn=0,
        duty=Duty.LEAD,
        quiet=quiet,
    )


def after(game, *moves):
    """Each move is made by the seat whose turn it is."""
    for move in moves:
        game = game.play(game.turn, move)
    return game


def legal(game, seat=None):
    return {str(move) for move in game.legal_moves(game.turn if seat is None else seat)}


def refusal(game, move, seat=None):
    with pytest.raises(IllegalMove) as refused:
        game.play(game.turn if seat is None else seat, move)
    return refused.value.fault


@cache
def random_game(table):
    """Every state of one game, in which any seat with a move is as likely to make it."""
    name, league, players, deck = table
    rng = Random(repr(table))
    piles = shuffled_piles(name, DECKS[deck], rng)
    states = [new_game(name, league, players, piles, first=rng.randrange(players))]
    while (game := states[-1]).winners is None and len(states) < LONGEST_GAME:
        options = [(seat, move) for seat in range(players) for move in game.legal_moves(seat)]
        states.append(game.play(*rng.choice(options)))
    return states
