"""The picture of the duel, and the picks that lead straight to a call."""

import re
from dataclasses import replace
from random import Random

import pytest

from games import new_game
from games.cards import Card
from games.errors import Fault
from games.moves import make_move
from lessons.play.scene.duties import on_turn
from tests.support.playing import Player, horde, skirmish
from tests.support.table_states import STATES

DUEL = re.compile(r'<div class="duel".*?</div></div>\s*(?:<b.*?</b>\s*)?</div>', re.S)


def duels(html):
    """The present duel and then each frame's: the standings and strengths, and the sign."""
    return [
        [
            " ".join(re.findall(r'ahead|behind|(?<="strength">)\d+', fighter))
            for fighter in duel.split('class="fighter')[1:]
        ]
        + re.findall(r'"versus">(.*?)<', duel)
        for duel in DUEL.findall(html)
    ]


@pytest.fixture
def defender(as_pupil, pupil):
    """The bot can only lay 6 + 3."""
    table = skirmish([pupil, "steady"], "H2 H8 H6 H6 H9", "T4 T7 T3 T3 T5", first=1)
    return Player(as_pupil, table)


def test_nobody_is_ahead_until_the_call_is_judged(defender):
    assert duels(defender.html) == [["", ""]]
    assert duels(defender.type("9").html) == [["", "9"]]
    assert duels(defender.pick("lay H8 T7").html) == [["", "9"]]
    assert duels(defender.type("14").html) == [["", "9"]]
    assert duels(defender.type("15").html)[1] == ["ahead 15", "behind 9", "&gt;"]


@pytest.mark.parametrize(
    ("cards", "typed", "seen"),
    [("H2 T4", "6", ["behind 6", "ahead 9", "&lt;"]), ("H2 T7", "9", ["9", "9", "="])],
)
def test_a_lay_that_is_too_weak_is_seen_not_to_win(defender, cards, typed, seen):
    assert duels(defender.type("9").pick(f"lay {cards}").type(typed).html) == [seen]


@pytest.mark.parametrize(
    ("card", "typed", "seen"),
    [("H8", "11", ["ahead 11", "behind 9", "&gt;"]), ("H4", "7", ["behind 7", "ahead 9", "&lt;"])],
)
def test_in_horde_a_reply_meets_the_creature_that_it_covers(as_pupil, pupil, card, typed, seen):
    player = Player(as_pupil, horde([pupil, "steady"], "H4 H8 T9 T9  H6 H6 T3 T3", first=1))
    assert duels(player.type("9").pick(f"lay {card}").html) == [["", "9"]]
    assert duels(player.type(typed).html)[1] == seen


def test_the_winner_stands_on_the_podium(as_pupil, pupil, classmate):
    player = STATES["ending"](as_pupil, pupil, classmate)
    on_top = re.findall(r'class="winner" data-seat="(\d)"', player.html)
    assert set(map(int, on_top)) == player.match.game.winners


def whole_picks(view):
    return on_turn(view, [""] * view.players).whole_picks


@pytest.mark.parametrize(
    ("league", "hand", "attack", "whole"),
    [
        ("sum", "H1 H2 T1 T2", "", "HT"),
        ("sum", "H1 H2 T1 S", "", "HT S"),
        ("sum", "H1 T1 S S", "", "HT SS"),
        ("sum", "H1 H2 S", "", "S"),
        ("number", "H1 H2 T1 S", "", "HTS"),
        ("sum", "H1 T1", "H2 T2", "HT"),
        ("sum", "H1 H2", "H2 T2", "H"),
        ("sum", "H1 T1", "H2 T2 H3", "H T"),
    ],
)
def test_a_lay_is_whole_once_no_card_could_be_added(league, hand, attack, whole):
    view = new_game("hold_the_line", league, 2, seed=1).view(0)
    hand, attack = (tuple(map(Card, cards.split())) for cards in (hand, attack))
    assert whole_picks(replace(view, hand=hand, attack=attack)) == tuple(whole.split())


@pytest.mark.parametrize("league", ["sum", "number"])
def test_a_whole_lay_has_a_call_and_is_the_start_of_no_other(league):
    checked = 0
    for seed in range(6):
        rng, game = Random(seed), new_game("hold_the_line", league, 2, seed=seed)
        while game.winners is None:
            seat, view = game.turn, game.view(game.turn)
            open_cards = filter(None, view.open_cards if seat == view.defender else ())
            cards = [*view.hand, *(f"{card}*" for card in open_cards)]

            def is_called(picks, game=game, seat=seat):
                return game.fault(seat, make_move("lay", picks)) in (None, Fault.TOO_WEAK)

            for shape in whole_picks(view):
                rest = rng.sample(cards, len(cards))
                picks = [rest.pop([card[0] for card in rest].index(kind)) for kind in shape]
                assert is_called(picks)
                assert not any(is_called([*picks, card]) for card in rest)
                checked += 1
            game = game.play(seat, rng.choice(game.legal_moves(seat)))
    assert checked > 100
