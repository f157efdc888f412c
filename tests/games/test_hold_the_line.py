"""The rulebook's "Hold the Line", a test to a rule."""

import math

import pytest

from games import new_game
from games.errors import Fault
from tests.games.positions import after, cards, hand, legal, refusal, skirmish

HEADS, TAILS = cards("H1 H2 H3 H4 H5 H6 H7 H8 H9"), cards("T9 T8 T7 T6 T5 T4 T3 T2 T1")
LOW, HIGH = "H1 H2 T1 T2", "H7 H8 T7 T8"


def deal(heads=HEADS, tails=TAILS, league="sum", **options):
    return new_game("hold_the_line", league, piles=[heads, tails], **options)


def refilled(kept, heads="H5 H6 H7", tails="T5 T6 T7"):
    """The attacker's hand after a skirmish that left it with ``kept``."""
    game = skirmish(f"H1 T1 {kept}", HIGH, heads=heads, tails=tails, open_cards="H9 T9")
    return after(game, "lay H1 T1", "take").hands[0]


class TestDeal:
    def test_heads_form_one_pile_and_tails_another_each_with_one_serpent(self):
        game = new_game("hold_the_line", "sum", seed=1)
        piles = game.sort_into_piles(cards("H1 T1 S H2 S T2"))
        assert piles == [cards("H1 H2 S"), cards("T1 T2 S")]
        assert list(map(len, game.piles)) == [14, 14]

    def test_seat_by_seat_from_seat_0_a_player_gets_two_cards_from_each_pile(self):
        hands = deal(players=3, first=2).hands
        assert hands == (hand("H1 H2 T9 T8"), hand("H3 H4 T7 T6"), hand("H5 H6 T5 T4"))

    def test_the_next_card_of_each_pile_is_laid_open(self):
        game = deal()
        assert game.open_cards == cards("H5 T5")
        assert game.piles == (HEADS[5:], TAILS[5:])

    def test_a_serpent_may_lie_open(self):
        assert deal(heads=cards("H1 H2 H3 H4 S H5")).open_cards == cards("S T5")

    def test_the_first_player_attacks_first(self):
        assert deal(players=3, first=1).turn == 1


class TestSkirmish:
    @pytest.mark.parametrize(("attacker", "defender"), [(0, 1), (1, 2), (2, 0)])
    def test_the_attacker_attacks_the_next_seat_wrapping_round(self, attacker, defender):
        game = deal(players=3, first=attacker)
        assert game.play(attacker, game.legal_moves(attacker)[0]).turn == defender

    def test_they_take_turns_to_lay_each_on_their_own_side(self):
        game = after(skirmish("H1 T1 T8", "H2 T2 H9"), "lay H1 T1", "lay H2 T2", "lay T8")
        assert (game.attack, game.defence, game.turn) == (cards("H1 T1 T8"), cards("H2 T2"), 1)

    def test_nobody_moves_out_of_turn(self):
        game = after(skirmish(LOW, HIGH, "S S"), "lay H1 T1")
        assert legal(game, 0) == legal(game, 2) == set()
        assert refusal(game, "lay S", seat=2) == Fault.OUT_OF_TURN

    def test_a_lay_is_a_head_a_tail_both_one_serpent_or_two(self):
        game = after(skirmish("H1 T1 H8 T8 S S", HIGH + " H2 T1"), "lay H1 T1", "lay H2 T1")
        assert legal(game) == {"lay H8", "lay T8", "lay H8 T8", "lay S", "lay S S", "stop"}

    @pytest.mark.parametrize("lay", ["lay H1 H2", "lay T1 T2", "lay H1 S", "lay H1 H2 T1"])
    def test_other_cards_cannot_be_laid_together(self, lay):
        assert refusal(skirmish(LOW + " S", HIGH), lay) == Fault.NOT_A_LAY

    @pytest.mark.parametrize("lay", ["lay H9 T1", "lay S S"])
    def test_a_player_lays_only_cards_that_they_hold(self, lay):
        assert refusal(skirmish(LOW + " S", HIGH), lay) == Fault.NOT_HELD

    @pytest.mark.parametrize("league", ["sum", "product"])
    def test_serpents_may_open_a_skirmish(self, league):
        assert legal(skirmish("S S", HIGH, league=league)) == {"lay S", "lay S S"}

    def test_in_the_number_league_one_serpent_alone_cannot_open(self):
        assert legal(skirmish("S S", HIGH, league="number")) == {"lay S S"}

    def test_in_the_number_league_either_sides_first_lay_may_be_a_creature_and_a_serpent(self):
        game = skirmish("H1 T2 S", "H2 T1", open_cards="S T5", league="number")
        game = after(game, "lay H1 T2 S", "lay H2 T1 S*")
        assert (game.attack, game.defence) == (cards("H1 T2 S"), cards("H2 T1 S"))

    def test_a_later_lay_may_not_be_a_creature_and_a_serpent(self):
        game = skirmish("H1 T1 H5", "H2 T1 H9 T9 S", league="number")
        game = after(game, "lay H1 T1", "lay H2 T1", "lay H5")
        assert refusal(game, "lay H9 T9 S") == Fault.NOT_A_LAY

    @pytest.mark.parametrize("league", ["sum", "product"])
    def test_other_leagues_have_no_lay_of_three_cards(self, league):
        assert refusal(skirmish("H1 T1 S", HIGH, league=league), "lay H1 T1 S") == Fault.NOT_A_LAY

    def test_after_a_lay_the_side_must_have_a_strength(self):
        assert refusal(skirmish(LOW, HIGH), "lay H2") == Fault.NO_STRENGTH

    def test_after_a_lay_the_side_must_be_stronger_than_the_other(self):
        game = after(skirmish("H3 T4", "H1 H6 T2"), "lay H3 T4")
        assert legal(game) == {"lay H6 T2", "take"}
        assert refusal(game, "lay H1 T2") == Fault.TOO_WEAK

    def test_a_tie_does_not_hold_the_line(self):
        game = after(skirmish("H3 T4", "H5 T2"), "lay H3 T4")
        assert refusal(game, "lay H5 T2") == Fault.TOO_WEAK

    @pytest.mark.parametrize(
        ("league", "lays"),
        [("sum", {"H1 T8"}), ("number", {"H5 T1"}), ("product", set())],
    )
    def test_the_league_decides_which_side_is_stronger(self, league, lays):
        game = after(skirmish("H4 T4", "H1 H5 T1 T8", league=league), "lay H4 T4")
        assert legal(game) == {"take", "lay H5 T8", *(f"lay {lay}" for lay in lays)}

    def test_the_attacker_may_not_lay_the_open_cards(self):
        game = skirmish("H1 T1", HIGH, open_cards="H9 T9")
        assert legal(game) == {"lay H1 T1"}
        assert refusal(game, "lay H9* T1") == Fault.NOT_OPEN

    def test_the_attacker_lays_at_most_four_cards_in_a_skirmish(self):
        game = skirmish("H1 T1 H3 H9 T8 S", "H2 T1 H4 T9")
        game = after(game, "lay H1 T1", "lay H2 T1", "lay H3", "lay H4")
        assert refusal(game, "lay H9 T8") == Fault.TOO_MANY_CARDS
        game = after(game, "lay T8", "lay T9")
        assert (legal(game), refusal(game, "lay S")) == ({"stop"}, Fault.TOO_MANY_CARDS)

    def test_the_defender_lays_from_the_hand_and_the_open_cards(self):
        game = after(skirmish("H1 T1", "H2 T2", open_cards="H3 T3"), "lay H1 T1")
        assert legal(game) == {"lay H2 T2", "lay H2 T3*", "lay H3* T2", "lay H3* T3*", "take"}
        game = after(game, "lay H3* T2")
        assert (game.hands[1], game.open_cards) == (cards("H2"), (None, *cards("T3")))

    def test_the_defender_lays_with_no_limit(self):
        game = skirmish("H1 T1 H3 H6", "H2 T1 H3 T2 H8 T8")
        game = after(game, "lay H1 T1", "lay H2 T1", "lay H3", "lay H3 T2", "lay H6", "lay H8 T8")
        assert len(game.defence) == 6

    def test_the_defender_may_take_by_choice(self):
        assert {"take", "lay H8 T8"} <= legal(after(skirmish(LOW, HIGH), "lay H1 T1"))

    def test_a_defender_with_no_lay_must_take(self):
        assert legal(after(skirmish(HIGH, LOW), "lay H8 T8")) == {"take"}

    def test_take_puts_both_sides_into_the_defenders_hand(self):
        game = skirmish("H1 T1 H9 H4", "H2 H3", open_cards="- T2")
        game = after(game, "lay H1 T1", "lay H2 T2*", "lay H9", "take")
        assert game.hands[1] == hand("H3 H2 T2 H1 T1 H9")
        assert game.attack == game.defence == ()

    @pytest.mark.parametrize(("players", "attacker"), [(2, 0), (3, 2), (4, 2)])
    def test_after_take_the_player_left_of_the_defender_attacks(self, players, attacker):
        assert after(skirmish(*[LOW] * players), "lay H1 T1", "take").turn == attacker

    def test_the_attacker_may_not_stop_on_the_first_turn(self):
        assert refusal(skirmish(LOW, HIGH), "stop") == Fault.NOT_NOW

    def test_the_attacker_may_stop_while_holding_a_lay(self):
        game = after(skirmish("H1 T1 H8", LOW), "lay H1 T1", "lay H2 T2")
        assert legal(game) == {"lay H8", "stop"}

    def test_the_attacker_cannot_take_nor_the_defender_stop(self):
        game = after(skirmish(LOW, HIGH), "lay H1 T1")
        assert refusal(game, "stop") == refusal(after(game, "lay H7 T7"), "take") == Fault.NOT_NOW

    def test_after_stop_both_sides_leave_the_game_and_the_defender_attacks(self):
        game = after(skirmish(LOW, HIGH, LOW), "lay H1 T1", "lay H7 T7", "stop")
        assert game.hands[:2] == (hand("H2 T2"), hand("H8 T8"))
        assert (game.attack, game.defence, game.piles, game.turn) == ((), (), ((), ()), 1)


class TestRefill:
    def test_a_hand_is_refilled_to_two_heads_and_two_tails(self):
        assert refilled("H2") == hand("H2 H5 T5 T6")

    def test_spare_heads_do_not_stand_for_tails(self):
        assert refilled("H2 H3 H4 H4") == hand("H2 H3 H4 H4 T5 T6")

    @pytest.mark.parametrize("kept", ["H2 H3 T2 S", "H2 T2 T3 S", "H2 H3 S S"])
    def test_a_serpent_stands_for_any_card(self, kept):
        assert refilled(kept) == hand(kept)

    def test_a_serpent_that_is_drawn_stands_for_a_card_too(self):
        assert refilled("T2 T3", heads="S H5 H6") == hand("H5 T2 T3 S")

    def test_a_hand_draws_the_kind_that_it_is_shorter_of(self):
        assert refilled("H2 S S") == hand("H2 T5 S S")

    def test_a_hand_draws_a_head_on_a_tie(self):
        assert refilled("H2 T2 S") == hand("H2 H5 T2 S")

    def test_with_that_pile_empty_it_draws_the_other_kind_if_short_of_it(self):
        assert refilled("T2", heads="") == hand("T2 T5")

    def test_with_that_pile_empty_it_stops_unless_short_of_the_other_kind(self):
        assert refilled("T2 T3", heads="") == hand("T2 T3")

    def test_first_the_attacker_refills_then_the_defender_then_the_open_cards(self):
        game = skirmish(LOW, HIGH, heads="H3 H4 H5", tails="T3 T4 T5", open_cards="H9 T9")
        game = after(game, "lay H1 T1", "lay H7 T9*", "stop")
        assert game.hands == (hand("H2 H3 T2 T3"), hand("H4 H8 T7 T8"))
        assert (game.open_cards, game.piles) == (cards("H9 T4"), (cards("H5"), cards("T5")))

    def test_an_open_card_comes_only_from_its_own_pile(self):
        game = skirmish(LOW, HIGH, tails="T3 T4 T5", open_cards="H9 T9")
        game = after(game, "lay H1 T1", "lay H9* T9*", "stop")
        assert game.open_cards == (None, *cards("T4"))

    def test_a_player_outside_the_skirmish_does_not_refill(self):
        game = skirmish(LOW, HIGH, "H3 T3", heads="H4 H5 H6", tails="T4 T5 T6")
        assert after(game, "lay H1 T1", "take").hands[2] == hand("H3 T3")


class TestEnd:
    def test_a_player_with_an_empty_hand_after_the_refill_wins(self):
        game = after(skirmish("H1 T1", HIGH), "lay H1 T1")
        assert game.winners is None
        assert after(game, "take").winners == {0}

    def test_a_hand_that_is_refilled_does_not_win(self):
        assert after(skirmish("H1 T1", HIGH, heads="H2"), "lay H1 T1", "take").winners is None

    def test_a_defender_who_runs_out_and_then_takes_does_not_win(self):
        game = after(skirmish("H1 T1 H8 H3", "H2 T2"), "lay H1 T1", "lay H2 T2", "lay H8", "take")
        assert game.winners is None

    def test_of_two_empty_hands_the_attackers_wins_if_it_emptied_first(self):
        assert after(skirmish("H1 T1", "H2 T2"), "lay H1 T1", "lay H2 T2", "stop").winners == {0}

    def test_of_two_empty_hands_the_defenders_wins_if_it_emptied_first(self):
        game = skirmish("H1 T1 H4", "H2 T2", open_cards="H9 -")
        assert after(game, "lay H1 T1", "lay H2 T2", "lay H4", "lay H9*", "stop").winners == {1}

    def test_a_take_with_no_card_drawn_is_a_quiet_skirmish(self):
        assert after(skirmish(LOW, HIGH, quiet=3), "lay H1 T1", "take").quiet == 4

    def test_a_skirmish_is_quiet_even_beside_full_piles_if_nobody_draws(self):
        game = skirmish(LOW + " H3 T3", HIGH, heads="H4", tails="T4", open_cards="H9 T9")
        assert after(game, "lay H1 T1", "take").quiet == 1

    def test_a_stop_breaks_a_run_of_quiet_skirmishes(self):
        assert after(skirmish(LOW, HIGH, quiet=9), "lay H1 T1", "lay H7 T7", "stop").quiet == 0

    @pytest.mark.parametrize(("attacker", "open_cards"), [(LOW, "H9 T9"), (LOW + " H3", "- T9")])
    def test_a_card_drawn_to_a_hand_or_laid_open_breaks_the_run(self, attacker, open_cards):
        game = skirmish(attacker, HIGH, heads="H4", open_cards=open_cards, quiet=9)
        assert after(game, "lay H1 T1", "take").quiet == 0

    def test_the_tenth_quiet_skirmish_in_a_row_ends_the_game(self):
        assert after(skirmish(LOW, HIGH, quiet=8), "lay H1 T1", "take").winners is None
        assert after(skirmish(LOW, HIGH, quiet=9), "lay H1 T1", "take").winners == {0}

    def test_a_player_with_no_lay_passes_the_attack_to_the_left(self):
        game = after(skirmish(LOW, "H7 H8 T7", "T3", LOW), "lay H1 T1", "lay H7 T7", "stop")
        assert (game.turn, game.attacker, game.defender) == (3, 3, 0)

    @pytest.mark.parametrize(("league", "attacker"), [("sum", 1), ("number", 0)])
    def test_one_serpent_is_a_lay_to_open_with_except_in_the_number_league(self, league, attacker):
        game = skirmish(LOW, "H7 H8 T7 S", league=league)
        assert after(game, "lay H1 T1", "lay H7 T7", "stop").turn == attacker

    def test_when_nobody_can_open_the_fewest_cards_win(self):
        game = after(skirmish("H1 T1 H2 H2", "H7 T7 T8"), "lay H1 T1", "lay H7 T7", "stop")
        assert (game.turn, game.winners) == (None, {1})

    def test_a_tie_for_the_fewest_cards_is_shared(self):
        game = skirmish("H1 T1 H2", "H7 T7 T8 T8", "T3")
        assert after(game, "lay H1 T1", "lay H7 T7", "stop").winners == {0, 2}


class TestCalls:
    def test_a_lay_calls_the_players_own_side_after_it(self):
        game = after(skirmish("H2 T3 T9", "H4 T4", league="product"), "lay H2 T3")
        assert game.call(1, "lay H4 T4") == 16
        assert after(game, "lay H4 T4").call(0, "lay T9") == 18

    def test_two_serpents_call_infinity(self):
        assert skirmish("S S", HIGH).call(0, "lay S S") == math.inf

    def test_take_and_stop_call_nothing(self):
        game = after(skirmish(LOW, HIGH), "lay H1 T1")
        assert game.call(1, "take") is None
        assert after(game, "lay H7 T7").call(0, "stop") is None


class TestNotation:
    def test_two_copies_of_a_card_make_one_move(self):
        assert list(map(str, skirmish("H1 H1 T2 T2", HIGH).legal_moves(0))) == ["lay H1 T2"]

    def test_an_open_card_and_its_copy_in_the_hand_make_two_moves(self):
        game = after(skirmish(LOW, "H8 T7", open_cards="H8 -"), "lay H1 T1")
        assert legal(game) == {"lay H8 T7", "lay H8* T7", "take"}

    def test_an_open_serpent_comes_after_one_from_the_hand(self):
        game = after(skirmish(LOW, "S", open_cards="S -"), "lay H1 T1")
        assert legal(game) == {"lay S", "lay S*", "lay S S*", "take"}

    def test_of_two_open_serpents_the_starred_one_is_by_the_head_pile(self):
        game = after(skirmish(LOW, "H1", open_cards="S S"), "lay H1 T1")
        assert legal(game) == {"lay S*", "lay S* S*", "take"}
        assert after(game, "lay S*").open_cards == (None, *cards("S"))
