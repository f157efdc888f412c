"""The rulebook's "Notation" and "The engine's public face"."""

import doctest
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import games
from games import IllegalMove, MalformedMove, new_game, strength
from games.errors import Fault
from games.moves import make_move, parse_move
from tests.games.positions import after, cards, hand, horde_round, refusal, skirmish

LOW, HIGH = "H1 H2 T1 T2", "H7 H8 T7 T8"


class TestNotation:
    @pytest.mark.parametrize(
        "notation",
        [
            *("lay H3 T7", "lay T9", "lay S", "lay H4 T2 S", "lay H8* T2", "lay S S*"),
            *("take", "stop", "pass", "snatch", "bank H3 T7", "bank S S", "return T4"),
        ],
    )
    def test_a_move_reads_back_as_it_is_written(self, notation):
        assert str(parse_move(notation)) == notation

    def test_cards_are_written_head_tail_serpents_with_open_ones_starred(self):
        assert str(make_move("lay", ["S", "T2", "H8*"])) == "lay H8* T2 S"

    @pytest.mark.parametrize(
        "text",
        [
            *("", "lay", "jump", "LAY H1 T1", "lay T1 H1", "lay S* S", "lay  H1 T1", "lay H1 T1 "),
            *("lay H0", "lay H10", "lay H1**", "lay Н1 Т1", "take H1", "bank H1", "return"),
            *(None, 7, ["take"]),
        ],
    )
    def test_anything_else_is_malformed(self, text):
        with pytest.raises(MalformedMove, match="not the notation"):
            skirmish(LOW, HIGH).play(0, text)


class TestNewGame:
    def test_strength_takes_a_league_and_cards(self):
        assert strength("product", ["H4", "T7"]) == 28

    @pytest.mark.parametrize("name", ["hold_the_line", "horde"])
    def test_a_seed_repeats_the_shuffle(self, name):
        assert new_game(name, "sum", seed=7) == new_game(name, "sum", seed=7)
        assert new_game(name, "sum", seed=7) != new_game(name, "sum", seed=8)

    def test_the_piles_given_are_left_as_they_were(self):
        deck = ["H1", "T9"] * 5
        game = new_game("horde", "sum", piles=[deck])
        assert deck == ["H1", "T9"] * 5
        deck.clear()
        assert game.deck == ("H1", "T9")

    @pytest.mark.parametrize(
        ("options", "reason"),
        [
            ({"name": "third"}, "no game 'third'"),
            ({"league": "minus"}, "'minus'"),
            ({"players": 1}, "2 to 4 players"),
            ({"players": 5}, "2 to 4 players"),
            ({"first": 2}, "from 0 to 1"),
            ({"first": -1}, "from 0 to 1"),
            ({"piles": [["H1", "X9"]]}, "'X9'"),
            ({"piles": []}, "one deck"),
        ],
    )
    def test_a_game_that_cannot_be_dealt_is_refused_with_the_reason(self, options, reason):
        with pytest.raises(ValueError, match=reason):
            new_game(**{"name": "horde", "league": "sum", **options})

    def test_the_engine_and_its_bots_need_no_django(self):
        code = "import sys, games.bots; sys.exit('django' in sys.modules)"
        root = Path(games.__file__).parents[1]
        assert subprocess.run([sys.executable, "-c", code], cwd=root).returncode == 0


class TestPlay:
    def test_play_takes_a_move_or_its_notation(self):
        game = skirmish(LOW, HIGH)
        move = game.legal_moves(0)[0]
        assert game.play(0, move) == game.play(0, str(move)) != game

    def test_an_illegal_move_says_why(self):
        with pytest.raises(IllegalMove, match="'lay H9 T9': the player does not hold those cards"):
            skirmish(LOW, HIGH).play(0, "lay H9 T9")

    def test_an_illegal_move_is_not_called_malformed(self):
        with pytest.raises(IllegalMove) as refused:
            skirmish(LOW, HIGH).play(0, "snatch")
        assert not isinstance(refused.value, MalformedMove)

    def test_a_refusal_can_cross_between_processes(self):
        error = pickle.loads(pickle.dumps(IllegalMove("take", Fault.NOT_NOW)))
        assert (error.move, error.fault) == ("take", Fault.NOT_NOW)

    def test_an_illegal_move_has_no_call(self):
        with pytest.raises(IllegalMove):
            skirmish(LOW, HIGH).call(1, "lay H7 T7")

    @pytest.mark.parametrize("seat", [-1, 2, "0"])
    def test_a_seat_that_is_not_at_the_table_has_no_moves_and_no_view(self, seat):
        game = horde_round(LOW, "S S")
        assert game.legal_moves(seat) == []
        assert refusal(game, "bank S S", seat) == Fault.NO_SUCH_SEAT
        with pytest.raises(ValueError, match="no such seat"):
            game.view(seat)

    def test_after_the_end_there_are_winners_and_no_turn_and_no_moves(self):
        game = after(horde_round("H1 T1 S S", LOW), "bank S S")
        assert (game.turn, game.winners, type(game.winners)) == (None, {0}, frozenset)
        assert game.legal_moves(0) == game.legal_moves(1) == []
        assert refusal(game, "lay H1 T1", seat=0) == Fault.GAME_OVER


class TestView:
    def test_a_view_of_hold_the_line_holds_what_the_seat_may_see(self):
        game = skirmish(LOW, HIGH, "S", heads="H3", tails="T3 T4", open_cards="H9 T9", quiet=2)
        view = after(game, "lay H1 T1", "lay H9* T7").view(0)
        assert (view.hand, view.attack, view.defence) == tuple(
            map(cards, ("H2 T2", "H1 T1", "H9 T7"))
        )
        assert view.open_cards == (None, "T9")
        assert (view.hand_sizes, view.pile_sizes, view.quiet) == ((2, 3, 1), (1, 2), 2)
        assert history(view) == [(0, "lay H1 T1"), (1, "lay H9* T7")]

    def test_a_view_of_horde_holds_what_the_seat_may_see(self):
        game = horde_round(LOW, "H3 S", deck="H9", banked=(0, 1), quiet=2)
        view = after(game, "lay H1 T1").view(1)
        assert (view.hand, view.table) == (hand("H3 S"), cards("H1 T1"))
        assert view.hordes == ((), (cards("H5 T5"),))
        assert (view.hand_sizes, view.pile_sizes, view.quiet) == ((2, 2), (1,), 2)

    def test_a_returned_card_is_seen_only_by_the_player_who_returned_it(self):
        game = after(before_a_return(), "return H4")
        assert history(game.view(1))[-1] == (1, "return H4")
        assert history(game.view(0))[-1] == (1, "return")

    def test_games_that_differ_in_what_another_returned_give_equal_views(self):
        one, other = after(before_a_return(), "return H4"), after(before_a_return(), "return T4")
        assert one.view(0) == other.view(0)
        assert one.view(1) != other.view(1)

    def test_games_that_differ_in_hidden_cards_give_equal_views_with_equal_hashes(self):
        one = skirmish(LOW, "H7 T7", heads="H3 H4", tails="S")
        other = skirmish(LOW, "H4 S", heads="H7 H3", tails="T7")
        assert len({one.view(0), other.view(0)}) == 1

    def test_the_order_in_which_a_hand_was_dealt_does_not_show(self):
        rest = ["H9", "H8", "T9", "T8"]
        one = new_game("horde", "sum", piles=[["H1", "H2", "T1", "T2", *rest]])
        other = new_game("horde", "sum", piles=[["T2", "T1", "H2", "H1", *rest]])
        assert one.view(0) == other.view(0)


def before_a_return():
    game = horde_round(LOW + " H1 T1", "H3 H3 H4 T3 T4", deck="H9")
    return after(game, "lay H1 T1", "lay H3")


def history(view):
    return [(seat, str(move)) for seat, move in view.history]


def test_the_examples_in_the_manual_run():
    manual = Path(__file__).parents[2] / "docs" / "engine.md"
    failed, attempted = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
