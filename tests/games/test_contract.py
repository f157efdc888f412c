"""What every registered game promises, checked at each step of seeded random play."""

import copy
from collections import Counter
from dataclasses import FrozenInstanceError, fields, replace
from itertools import combinations_with_replacement, islice, pairwise, product
from random import Random

import pytest

from games.cards import Card, in_order
from games.catalogue import GAMES
from games.game import CALLED, PLAYERS
from games.leagues import League
from games.moves import CARD_COUNTS, Played, Verb, make_move, parse_move
from tests.games.positions import DECKS, random_game

pytestmark = pytest.mark.parametrize(
    "table", list(product(GAMES, League, PLAYERS, DECKS)), ids=lambda t: "-".join(map(str, t))
)


def cards_in(value):
    if isinstance(value, Card):
        return [value]
    return [card for item in value for card in cards_in(item)] if type(value) is tuple else []


def cards_in_play(game):
    return Counter(card for field in fields(game) for card in cards_in(getattr(game, field.name)))


def with_hidden_cards_changed(game, seat, rng):
    """The game with other cards wherever the seat cannot look."""

    def other(cards):
        return tuple(rng.choices(list(Card), k=len(cards)))

    def disguised(played):
        if played.move.verb != Verb.RETURN or played.seat == seat:
            return played
        return Played(played.seat, replace(played.move, from_hand=other(played.move.from_hand)))

    hands = [hand if at == seat else in_order(other(hand)) for at, hand in enumerate(game.hands)]
    return replace(
        game,
        hands=tuple(hands),
        piles=tuple(map(other, game.piles)),
        history=tuple(map(disguised, game.history)),
    )


def well_formed_moves(picks):
    for verb in Verb:
        for count in CARD_COUNTS.get(verb, (0,)):
            for chosen in combinations_with_replacement(picks, count):
                yield make_move(verb, list(chosen))


def test_the_game_ends_with_winners_and_no_moves(table):
    *before, end = random_game(table)
    assert end.turn is None
    assert end.winners
    assert end.winners <= set(range(end.players))
    assert not any(end.legal_moves(seat) for seat in range(end.players))
    assert all(game.legal_moves(game.turn) for game in before)


def test_cards_are_conserved(table):
    states = random_game(table)
    assert cards_in_play(states[0]) == Counter(DECKS[table[-1]].cards)
    for game, later in pairwise(states):
        stopped = later.history[-1].move.verb == Verb.STOP
        gone = Counter(game.attack + game.defence if stopped else ())
        assert cards_in_play(later) + gone == cards_in_play(game)


def test_a_move_gives_a_new_state_and_leaves_the_old_one_alone(table):
    for game, later in islice(pairwise(random_game(table)), 0, None, 5):
        twin = copy.copy(game)
        assert game.play(*later.history[-1]) == later
        # A hash is refused if any part of the state is a list, a dict or a set.
        assert (game, hash(game)) == (twin, hash(twin))
    with pytest.raises(FrozenInstanceError):
        game.turn = 0
    with pytest.raises(FrozenInstanceError):
        game.view(0).hand = ()


def test_a_view_and_the_legal_moves_do_not_depend_on_hidden_cards(table):
    rng = Random(0)
    for game in random_game(table):
        seat = rng.randrange(game.players)
        other = with_hidden_cards_changed(game, seat, rng)
        assert other.view(seat) == game.view(seat)
        assert other.legal_moves(seat) == game.legal_moves(seat)
        assert game.view(seat).hand == game.hands[seat]


def test_each_legal_move_is_listed_once_and_reads_back_from_its_notation(table):
    for game in random_game(table)[:-1]:
        moves = game.legal_moves(game.turn)
        assert len(set(map(str, moves))) == len(moves)
        assert [parse_move(str(move)) for move in moves] == moves


def test_lays_snatches_and_banks_have_a_call_and_other_moves_none(table):
    for game, later in pairwise(random_game(table)):
        seat, move = later.history[-1]
        has_call = move.verb in (Verb.LAY, Verb.SNATCH, Verb.BANK)
        assert (game.call(seat, move) is not None) == has_call


def test_a_move_is_accepted_exactly_when_it_is_listed(table):
    states = random_game(table)[:-1]
    for game in Random(0).sample(states, min(3, len(states))):
        open_picks = [f"{card}*" for card in getattr(game, "open_cards", ()) if card]
        for seat, hand in enumerate(game.hands):
            moves = well_formed_moves(sorted({*hand, *open_picks, "S"}))
            accepted = {move for move in moves if game.fault(seat, move) is None}
            assert accepted == set(game.legal_moves(seat))


def test_a_short_game_ends_at_its_first_break_after_its_calls(table):
    whole = random_game(table)
    game, calls = whole[0].shortened(10), 0
    for seat, move in whole[-1].history:
        if game.winners is None:
            calls += move.verb in CALLED
            game = game.play(seat, move)
    assert game.winners
    assert calls >= 10 or game.history == whole[-1].history
    assert calls <= 10 + 3 * game.players
