"""Sharp's memory and rehearsals, held against the engine."""

from collections import Counter
from itertools import chain, pairwise, product
from random import Random

import pytest

from games.bots import line_habits
from games.bots.horde_habits import PARTNER
from games.bots.horde_rehearsal import HordeRehearsal
from games.bots.line_rehearsal import LineRehearsal
from games.bots.memory import Guess, HordeMemory, LineMemory
from games.cards import heads, in_order, tails, without
from games.catalogue import GAMES
from games.game import PLAYERS
from games.horde import BANK_SERPENTS
from games.leagues import League
from games.moves import Verb
from games.views import Duty
from tests.games.positions import DECKS, after, cards, horde_round, random_game, skirmish

MEMORIES = {"hold_the_line": LineMemory, "horde": HordeMemory}


def tables(names=GAMES, decks=DECKS):
    every = list(product(names, League, PLAYERS, decks))
    return pytest.mark.parametrize("table", every, ids=lambda table: "-".join(map(str, table)))


def the_truth(game):
    return Guess(list(map(list, game.hands)), list(map(list, game.piles)))


def guesses(table):
    """Each state before the end, with the guess of the seat on turn."""
    rng = Random(0)
    for game in random_game(table)[:-1]:
        yield game, MEMORIES[game.name](game.view(game.turn)).guess(rng)


def assert_alike(rehearsal, game):
    assert set(rehearsal.winners) == (game.winners or set())
    assert tuple(map(in_order, rehearsal.hands)) == game.hands
    assert rehearsal.quiet == game.quiet
    assert game.turn in (rehearsal.turn, None)


@tables(["hold_the_line"])
def test_a_rehearsal_of_hold_the_line_follows_the_engine(table):
    states = random_game(table)
    from_the_deal = LineRehearsal(states[0].view(0), the_truth(states[0]))
    for game, later in pairwise(states):
        for rehearsal in (from_the_deal, LineRehearsal(game.view(0), the_truth(game))):
            rehearsal.play(*later.history[-1])
            assert_alike(rehearsal, later)
            assert tuple(rehearsal.open_cards) == later.open_cards


@tables(["hold_the_line"])
def test_habits_weigh_exactly_the_legal_moves(table):
    for game in random_game(table)[:-1]:
        found = line_habits.options(
            line_habits.stand_in(game.view(game.turn)), line_habits.RELENTING
        )
        legal = {(move.from_hand, move.from_open) for move in game.legal_moves(game.turn)}
        assert {option[1:] for option in found} == legal


@tables(["horde"])
def test_a_rehearsal_of_horde_follows_the_engine(table):
    def is_settled(game):
        """A rehearsal banks at once, so the two are compared when nobody has a pair to bank."""
        return not any(
            PARTNER[card] in without(hand, (card,)) for hand in game.hands for card in hand
        )

    rehearsal = None
    for game, later in pairwise(random_game(table)):
        seat, move = later.history[-1]
        if rehearsal is None and is_settled(game):
            rehearsal = HordeRehearsal(game.view(0), the_truth(game))
        if rehearsal and move.verb != Verb.BANK:
            rehearsal.play(seat, move)
        if rehearsal and is_settled(later) and move != BANK_SERPENTS:
            assert_alike(rehearsal, later)
            assert tuple(rehearsal.deck) == later.deck
            assert rehearsal.beasts == list(map(len, later.hordes))
        elif rehearsal and (later.duty == Duty.RETURN or rehearsal.winners):
            rehearsal = None


@tables()
def test_a_guess_fits_the_view(table):
    for game, guess in guesses(table):
        assert tuple(guess.hands[game.turn]) == game.hands[game.turn]
        assert list(map(len, guess.hands)) == list(map(len, game.hands))
        assert list(map(len, guess.piles)) == list(map(len, game.piles))
        if game.name == "hold_the_line":
            assert (tails(guess.piles[0]), heads(guess.piles[1])) == ((), ())


@tables(decks=["standard", "no_serpents"])
def test_with_a_usual_deck_a_guess_holds_exactly_the_hidden_cards(table):
    for game, guess in guesses(table):
        assert Counter(chain(*guess.hands, *guess.piles)) == Counter(
            chain(*game.hands, *game.piles)
        )


@tables(decks=["few_numbers"])
def test_with_a_narrowed_deck_a_guess_invents_no_cards(table):
    for _, guess in guesses(table):
        assert set(chain(*guess.hands, *guess.piles)) <= set(DECKS["few_numbers"].cards)


def test_in_horde_it_remembers_the_order_of_the_cards_under_the_deck():
    game = horde_round("H4 T4 H1 H1 T1 T1", "H2 H3 H3 T2 T2 S", deck="H9")
    game = after(game, "lay H4 T4", "lay H2", "lay H3 T2", "lay H1")
    guess = HordeMemory(game.view(0)).guess(Random(0))
    assert tuple(guess.piles[0]) == game.deck


def test_in_horde_it_remembers_who_took_a_table():
    game = after(
        horde_round("H1 T1 H2 H2 T2 T2", "H3 H4 T3 T4", deck="H9 H9"), "lay H1 T1", "lay H3"
    )
    memory = HordeMemory(game.view(0))
    for seed in range(10):
        assert set(cards("H1 T1 H3")) <= set(memory.guess(Random(seed)).hands[1])


def test_in_hold_the_line_it_remembers_who_took_which_cards():
    game = after(skirmish("H4 T4 H2 T3", "H1", "H9 T9 S"), "lay H4 T4", "take")
    memory = LineMemory(game.view(2))
    for seed in range(10):
        assert set(cards("H4 T4")) <= set(memory.guess(Random(seed)).hands[1])
