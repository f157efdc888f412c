"""The rulebook's "Cards" and "Strength"."""

import math
from collections import Counter
from itertools import product

import pytest

from games import new_game, strength
from games.decks import STANDARD_DECK, Deck
from games.errors import BadDeck, DeckFault

LEAGUES = ("sum", "number", "product")
NUMBERS = range(1, 10)


def strengths(notation):
    """In the Sum, Number and Product leagues."""
    return tuple(strength(league, notation.split()) for league in LEAGUES)


def deck_fault(name, piles, players=2):
    with pytest.raises(BadDeck) as refused:
        new_game(name, "sum", players=players, piles=[pile.split() for pile in piles])
    return refused.value.fault


def test_the_deck_has_two_of_each_head_and_tail_and_two_serpents():
    names = [f"{kind}{number}" for kind in "HT" for number in NUMBERS] + ["S"]
    assert Counter(STANDARD_DECK.cards) == dict.fromkeys(names, 2)
    assert len(STANDARD_DECK.cards) == 38


def test_a_deck_may_have_fewer_numbers_more_copies_and_no_serpents():
    deck = Deck(heads=(1, 2), tails=(8, 9), serpents=False, head_copies=3, tail_copies=4)
    assert Counter(deck.cards) == {"H1": 3, "H2": 3, "T8": 4, "T9": 4}
    assert new_game("horde", "sum", piles=[deck.cards]).turn is not None


@pytest.mark.parametrize("orphan", ["H2", "T2"])
def test_a_horde_deck_must_hold_a_partner_to_ten_of_each_card(orphan):
    assert deck_fault("horde", ["H1 T9 " * 4 + orphan]) == DeckFault.NO_PARTNER


def test_one_partner_serves_all_copies_of_a_card():
    assert new_game("horde", "sum", piles=[["H1"] * 7 + ["T9"]]).turn == 1


def test_a_hold_the_line_deck_needs_no_partners():
    assert new_game("hold_the_line", "sum", piles=[["H1"] * 5, ["T1"] * 5]).turn == 0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_deck_too_small_for_the_deal_is_refused(players):
    deck = ["H1", "T9"] * 2 * players
    assert deck_fault("horde", [" ".join(deck[1:])], players) == DeckFault.TOO_SMALL
    assert new_game("horde", "sum", players=players, piles=[deck]).deck == ()


@pytest.mark.parametrize(("heads", "tails"), [(4, 5), (5, 4)])
def test_the_open_cards_count_toward_the_deal(heads, tails):
    assert deck_fault("hold_the_line", ["H1 " * heads, "T1 " * tails]) == DeckFault.TOO_SMALL


@pytest.mark.parametrize(
    ("name", "piles"),
    [
        ("horde", ["H1 " * 8, "T9 " * 8]),
        ("hold_the_line", ["H1 T9 " * 8]),
        ("hold_the_line", ["T9 " * 8, "H1 " * 8]),
    ],
)
def test_piles_of_the_wrong_kind_are_refused(name, piles):
    assert deck_fault(name, piles) == DeckFault.WRONG_PILES


def test_a_creature_is_worth_its_sum_its_number_or_its_product():
    for head, tail in product(NUMBERS, NUMBERS):
        if head + tail != 10:
            assert strengths(f"H{head} T{tail}") == (head + tail, 10 * head + tail, head * tail)


def test_the_head_gives_the_tens_whichever_card_was_laid_first():
    assert strength("number", ["T7", "H4"]) == 47


def test_a_creature_whose_numbers_make_ten_is_a_fierce_beast():
    assert {strengths(f"H{head} T{10 - head}") for head in NUMBERS} == {(20, 100, 100)}


@pytest.mark.parametrize("side", ["S", "H9 S", "T9 S"])
def test_a_serpent_with_no_whole_creature_has_no_strength_in_the_number_league(side):
    assert strengths(side) == (19, None, 99)


def test_a_serpent_doubles_a_creature_only_in_the_number_league():
    assert strengths("H4 T7 S") == (19, 94, 99)


def test_a_serpent_does_not_weaken_a_fierce_beast():
    assert strengths("H3 T7 S") == (20, 200, 100)


@pytest.mark.parametrize("side", ["S S", "S H1 S", "H3 T7 S S"])
def test_two_serpents_are_infinitely_strong(side):
    assert strengths(side) == (math.inf,) * 3


@pytest.mark.parametrize("side", ["", "H5", "T5", "H3 H7", "T3 T7"])
def test_a_head_alone_or_a_tail_alone_has_no_strength(side):
    assert strengths(side) == (None,) * 3


def test_only_the_top_head_and_the_top_tail_count():
    assert strengths("H3 T7 H9 T1 T4 H2") == (6, 24, 8)


def test_serpents_are_never_covered():
    assert strengths("S H1 T1 H2 T3") == (19, 46, 99)


@pytest.mark.parametrize(("league", "card"), [("sum", "H0"), ("sum", "h1"), ("minus", "H1")])
def test_strength_names_the_card_or_league_that_it_does_not_know(league, card):
    with pytest.raises(ValueError, match=card if league == "sum" else league):
        strength(league, [card])
