"""The rulebook's "Horde", a test to a rule."""

import math
from random import Random

import pytest

from games import new_game
from games.errors import Fault
from games.views import Duty
from tests.games.positions import after, cards, hand, horde_round, legal, refusal

# No two of these cards make ten, so nobody is interrupted by a bank.
LOW, MIDDLE = "H1 H2 T1 T2", "H3 H4 T3 T4"


def deal(hands, rest="", **options):
    """The partners that the deck must hold lie at its bottom."""
    deck = cards(f"{' '.join(hands)} {rest} H1 H2 H3 H4 H6 H7 H8 H9 T1 T2 T3 T4 T6 T7 T8 T9")
    return new_game("horde", "sum", players=len(hands), piles=[deck], **options)


class TestDeal:
    def test_all_the_cards_are_shuffled_into_one_deck(self):
        game = new_game("horde", "sum", players=3, seed=1)
        assert list(map(len, game.piles)) == [38 - 12]

    def test_seat_by_seat_from_seat_0_a_player_gets_four(self):
        assert deal([LOW, MIDDLE], first=1).hands == (hand(LOW), hand(MIDDLE))

    def test_the_first_player_is_the_leader(self):
        game = deal([LOW, MIDDLE, LOW], first=2)
        assert (game.leader, game.turn, game.duty, game.quiet) == (2, 2, Duty.LEAD, 0)

    def test_play_starts_between_rounds(self):
        assert legal(deal([LOW, "H3 T7 H1 H1"]), 1) == {"bank H3 T7"}


class TestRound:
    def test_the_leader_lays_a_head_and_a_tail(self):
        game = horde_round("H1 H2 T1 S", MIDDLE)
        assert legal(game) == {"lay H1 T1", "lay H2 T1"}
        assert {refusal(game, lay) for lay in ("lay H1", "lay H1 H2", "lay H1 T1 S")} == {
            Fault.LEAD_A_CREATURE
        }

    def test_going_left_each_other_player_lays_one_head_or_one_tail(self):
        game = after(horde_round(MIDDLE, LOW, LOW), "lay H4 T4")
        assert legal(game, 1) == {"lay H1", "lay H2", "lay T1", "lay T2"}
        assert refusal(game, "lay H1 T1") == Fault.REPLY_WITH_ONE
        assert refusal(game, "lay H1", seat=2) == Fault.OUT_OF_TURN
        assert after(game, "lay H1").turn == 2

    def test_a_serpent_is_not_a_reply(self):
        game = after(horde_round(MIDDLE, "H1 S"), "lay H4 T4")
        assert refusal(game, "lay S") == Fault.REPLY_WITH_ONE

    def test_a_player_who_holds_a_head_or_a_tail_may_not_pass(self):
        assert refusal(after(horde_round(MIDDLE, "T1"), "lay H4 T4"), "pass") == Fault.MUST_REPLY

    @pytest.mark.parametrize(("held", "moves"), [("", {"pass"}), ("S", {"pass", "snatch"})])
    def test_a_player_who_holds_neither_may_pass(self, held, moves):
        game = after(horde_round(MIDDLE, held, LOW), "lay H4 T4")
        assert legal(game) == moves
        assert after(game, "pass").turn == 2

    def test_a_stronger_creature_takes_the_table_and_the_lead(self):
        game = after(horde_round(LOW, MIDDLE, LOW), "lay H1 T1", "lay H3")
        assert game.hands[1] == hand(MIDDLE + " H1 T1")
        assert (game.table, game.leader, game.turn, game.duty) == ((), 1, 1, Duty.LEAD)

    def test_an_equal_card_does_not_take_the_table(self):
        game = after(horde_round(LOW, LOW, LOW), "lay H2 T2", "lay H2")
        assert (game.table, game.turn) == (cards("H2 T2 H2"), 2)

    def test_a_reply_need_only_beat_the_creature_just_before_it(self):
        game = after(horde_round(MIDDLE, LOW, "H2"), "lay H4 T4", "lay H1", "lay H2")
        assert game.hands[2] == hand("H4 T4 H1 H2")

    def test_a_lower_card_that_makes_ten_takes_the_table(self):
        game = after(horde_round("H9 T8", "H2"), "lay H9 T8", "lay H2")
        assert legal(game, 1) == {"bank H2 T8"}

    def test_an_unbeaten_table_goes_under_the_deck_in_the_order_laid_head_before_tail(self):
        game = horde_round(MIDDLE + " H1 H1", LOW + " H1", LOW + " H1", deck="H9")
        assert after(game, "lay H4 T3", "lay T1", "lay H2").deck == cards("H9 H4 T3 T1 H2")

    def test_after_an_unbeaten_table_the_player_on_the_leaders_left_leads(self):
        game = after(horde_round(MIDDLE, LOW, LOW), "lay H4 T4", "lay H2", "lay H1")
        assert (game.leader, game.turn) == (1, 1)

    @pytest.mark.parametrize("seat", [0, 1, 2], ids=["the leader", "on turn", "out of turn"])
    def test_any_player_with_a_serpent_may_snatch_the_table_and_the_lead(self, seat):
        hands = [MIDDLE + " H1 H1", LOW, LOW]
        hands[seat] += " S"
        before = after(horde_round(*hands, deck="H9"), "lay H4 T4")
        game = before.play(seat, "snatch")
        assert game.hands[seat] == hand(" ".join(before.hands[seat][:-1]) + " H4 T4")
        assert (game.table, game.leader, game.turn) == ((), seat, seat)

    def test_a_snatchers_serpent_goes_under_the_deck(self):
        game = after(horde_round(MIDDLE + " H1 H1", LOW + " S", deck="H9"), "lay H4 T4", "snatch")
        assert game.deck == cards("H9 S")

    def test_a_snatch_needs_a_serpent(self):
        assert refusal(after(horde_round(LOW, LOW), "lay H1 T1"), "snatch") == Fault.NOT_HELD

    def test_a_snatch_needs_cards_on_the_table(self):
        assert refusal(horde_round(LOW, "S"), "snatch", seat=1) == Fault.NOT_NOW

    def test_of_two_competing_moves_the_first_received_counts(self):
        game = after(horde_round(MIDDLE + " H1 H1", LOW, "H1 H2 S", LOW + " S"), "lay H4 T4")
        game = game.play(2, "snatch")
        assert refusal(game, "snatch", seat=3) == Fault.NOT_NOW
        assert refusal(game, "lay H1", seat=1) == Fault.OUT_OF_TURN
        assert "S" in game.hands[3]


class TestBetweenRounds:
    def test_a_player_who_holds_a_fierce_beast_must_bank_it(self):
        game = deal(["H3 T7 H1 T1", LOW])
        assert legal(game) == {"bank H3 T7"}
        assert refusal(game, "lay H1 T1") == refusal(game, "return H1") == Fault.MUST_BANK

    def test_only_a_fierce_beast_can_be_banked(self):
        assert refusal(deal(["H3 T7 H1 T1", LOW]), "bank H1 T1") == Fault.NOT_FIERCE

    def test_a_banked_beast_stays_in_the_horde(self):
        game = after(deal(["H3 T7 H1 T1", LOW], rest="H2 T2"), "bank H3 T7", "lay H1 T1", "lay H2")
        assert game.hordes == ((cards("H3 T7"),), ())

    def test_beasts_are_banked_one_at_a_time_in_the_order_the_player_likes(self):
        game = deal(["H3 T7 H1 T9", LOW])
        assert legal(game) == {"bank H1 T9", "bank H3 T7"}
        assert legal(after(game, "bank H3 T7")) == {"bank H1 T9"}

    def test_players_move_in_order_from_the_leader_going_left(self):
        game = deal(["H3 T7 H1 T1", LOW, "H4 T6 H1 T1"], first=1)
        assert (game.turn, after(game, "bank H4 T6").turn) == (2, 0)

    def test_a_hand_of_more_than_six_returns_any_one_card_under_the_deck(self):
        game = horde_round(LOW + " H1 T1", MIDDLE + " H2 S", deck="H9")
        game = after(game, "lay H1 T1", "lay H3")
        assert legal(game) == {f"return {card}" for card in game.hands[1]}
        game = after(game, "return S", "return H1")
        assert (game.deck, len(game.hands[1]), game.duty) == (cards("H9 S H1"), 6, Duty.LEAD)

    def test_a_fierce_beast_is_banked_before_any_card_is_returned(self):
        game = after(horde_round(LOW, MIDDLE + " H9 H4"), "lay H1 T1", "lay H3")
        assert legal(game) == {"bank H9 T1"}

    def test_an_earlier_players_return_comes_before_a_later_players_bank(self):
        game = after(horde_round(LOW + " H9", MIDDLE + " H4"), "lay H2 T2", "lay H3")
        assert (game.turn, game.duty) == (1, Duty.RETURN)

    def test_hands_fill_up_only_after_every_bank(self):
        game = after(deal(["H3 T7 H1 T1", "H4 T6 H1 T1"]), "bank H3 T7")
        assert (game.turn, game.hands[0]) == (1, hand("H1 T1"))

    def test_each_player_in_order_fills_up_to_four_before_the_next_while_the_deck_lasts(self):
        game = horde_round("H1 T1", "H2", "T4", deck="H3 H4 T2 T3 H1")
        game = after(game, "lay H1 T1", "lay H2")
        assert game.hands == (hand("H1"), hand("H1 T1 H2 H3"), hand("T4 H4 T2 T3"))

    def test_a_fierce_beast_that_is_drawn_must_be_banked_too(self):
        game = after(horde_round(LOW, MIDDLE, deck="T8 H1"), "lay H1 T1", "lay H3")
        assert legal(game, 0) == {"bank H2 T8"}

    @pytest.mark.parametrize("reply", ["lay H3", "lay H1", "snatch"])
    def test_the_quiet_count_grows_by_one_however_a_round_ends(self, reply):
        assert after(horde_round(LOW, "H1 H3 T1 S", quiet=4), "lay H2 T2", reply).quiet == 5

    def test_a_bank_puts_the_quiet_count_back_to_0(self):
        game = horde_round(LOW, "H9 H4 T4", quiet=9)
        game = after(game, "lay H1 T1", "lay H9", "bank H9 T1")
        assert (game.quiet, game.winners) == (0, None)

    def test_a_quiet_count_of_ten_ends_the_game(self):
        assert after(horde_round(LOW, MIDDLE, quiet=8), "lay H1 T1", "lay H3").winners is None
        assert after(horde_round(LOW, MIDDLE, quiet=9), "lay H1 T1", "lay H3").winners == {0, 1}

    def test_hands_fill_up_before_the_quiet_count_ends_the_game(self):
        game = after(horde_round(LOW, MIDDLE, deck="T8", quiet=9), "lay H1 T1", "lay H3")
        assert legal(game) == {"bank H2 T8"}

    def test_the_first_player_in_order_with_a_head_and_a_tail_leads(self):
        game = deal([LOW, "H1 H2 H3 S", "T1 T2 T3 T4", MIDDLE], first=1)
        assert (game.leader, game.turn) == (3, 3)

    def test_with_no_leader_and_an_empty_deck_the_game_ends(self):
        game = after(horde_round("H1 T1", "H9"), "lay H1 T1", "lay H9", "bank H9 T1")
        assert (game.turn, game.winners) == (None, {1})

    def test_with_no_leader_the_leader_draws_and_the_lead_passes_left(self):
        game = deal(["H1 H1 H2 H2", "T1 T1 T2 T2"], rest="H3 H4")
        assert game.hands == (hand("H1 H1 H2 H2 H3"), hand("T1 T1 T2 T2 H4"))
        assert (game.leader, game.turn) == (1, 1)

    def test_each_such_draw_adds_one_to_the_quiet_count(self):
        assert deal(["H1 H1 H2 H2", "T1 T1 T2 T2"], rest="H3 H4").quiet == 2


class TestEnd:
    def test_the_most_fierce_beasts_win(self):
        game = horde_round(LOW, MIDDLE, LOW, banked=(2, 1, 3), quiet=9)
        assert after(game, "lay H1 T1", "lay H3").winners == {2}

    def test_a_tie_for_the_most_fierce_beasts_is_shared(self):
        game = horde_round(LOW, MIDDLE, LOW, banked=(2, 1, 2), quiet=9)
        assert after(game, "lay H1 T1", "lay H3").winners == {0, 2}

    @pytest.mark.parametrize("moves", [(), ("lay H1 T1",), ("lay H1 T1", "lay H9")])
    def test_both_serpents_win_alone_at_any_moment(self, moves):
        game = after(horde_round(LOW, "H9", "S S", banked=(5, 5, 0)), *moves).play(2, "bank S S")
        assert (game.turn, game.winners) == (None, {2})

    def test_both_serpents_need_not_be_banked(self):
        assert legal(horde_round("H1 T1 S S", LOW)) == {"lay H1 T1", "bank S S"}

    def test_one_serpent_cannot_be_banked(self):
        assert refusal(horde_round("H1 T1 S", LOW), "bank S S") == Fault.NOT_HELD

    @pytest.mark.parametrize("seed", range(6))
    def test_horde_plays_out_the_same_in_all_three_leagues(self, seed):
        rng = Random(seed)
        games = [new_game("horde", each, 3, seed=seed) for each in ("sum", "number", "product")]
        while games[0].winners is None:
            move = rng.choice(games[0].legal_moves(games[0].turn))
            games = [after(game, move) for game in games]
            assert len({(game.hands, game.piles, game.turn, game.winners) for game in games}) == 1


class TestCalls:
    def test_a_lay_calls_the_tables_creature_after_it(self):
        game = horde_round(MIDDLE, LOW, league="number")
        assert game.call(0, "lay H4 T3") == 43
        assert after(game, "lay H4 T3").call(1, "lay H1") == 13

    def test_a_snatch_calls_the_tables_creature_without_the_serpent(self):
        game = after(horde_round(MIDDLE, LOW, "S", league="product"), "lay H4 T3", "lay H2")
        assert game.call(2, "snatch") == 6

    def test_a_bank_calls_the_banked_pair(self):
        game = deal(["H3 T7 S S", LOW])
        assert (game.call(0, "bank H3 T7"), game.call(0, "bank S S")) == (20, math.inf)

    def test_pass_and_return_call_nothing(self):
        game = after(horde_round(LOW, "", MIDDLE + " H4"), "lay H1 T1")
        assert game.call(1, "pass") is None
        assert after(game, "pass", "lay H3").call(2, "return H4") is None
