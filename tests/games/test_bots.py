"""What ``choose`` promises, and how each character behaves."""

from itertools import product
from random import Random

import pytest

from benchmarks import tournament
from games import new_game
from games.bots import CHARACTERS, choose, lookahead
from games.catalogue import GAMES, shuffled_piles
from games.game import PLAYERS
from games.leagues import League
from tests.games.positions import DECKS, after, horde_round, skirmish

LOW, HIGH = "H1 H2 T1 T2", "H7 H8 T7 T8"


@pytest.fixture
def hasty(monkeypatch):
    """Sharp on a small budget, for tests that play whole games."""
    monkeypatch.setattr(lookahead, "BUDGET", 10)


def choices(character, game, seat=None, tries=8, **options):
    seat = game.turn if seat is None else seat
    view, moves = game.view(seat), game.legal_moves(seat)
    return {str(choose(character, view, moves, Random(seed), **options)) for seed in range(tries)}


@pytest.mark.parametrize(("name", "players", "deck"), list(product(GAMES, PLAYERS, DECKS)))
def test_every_character_plays_legally_to_the_end(name, players, deck, hasty):
    rng = Random(f"{name} {players} {deck}")
    for shift, league in enumerate(League):
        game = new_game(name, league, players, shuffled_piles(name, DECKS[deck], rng))
        cast = (CHARACTERS * 2)[shift:]
        while game.turn is not None:
            for seat in game.going_left_from(game.left_of(game.turn)):
                move = choose(cast[seat], game.view(seat), game.legal_moves(seat), rng)
                if move or seat == game.turn:
                    game = game.play(seat, move)
                    break
        assert game.winners


@pytest.mark.parametrize("character", CHARACTERS)
class TestEveryCharacter:
    @pytest.mark.parametrize("name", GAMES)
    def test_a_seed_repeats(self, character, name, hasty):
        def whole_game():
            game = new_game(name, "sum", seed=3)
            return tournament.play(game, [character] * 2, Random(1), tournament.Clock())

        assert whole_game() == whole_game()

    def test_it_waits_when_it_has_no_move(self, character):
        assert choices(character, skirmish(LOW, HIGH), seat=1) == {"None"}

    def test_it_picks_only_among_the_moves_that_it_is_given(self, character):
        game = skirmish(LOW, HIGH)
        some = game.legal_moves(0)[1:3]
        assert choose(character, game.view(0), some, Random(0)) in some

    @pytest.mark.parametrize("seat", [0, 1])
    def test_it_banks_both_serpents_on_turn_or_not(self, character, seat):
        hands = [LOW, LOW]
        hands[seat] += " S S"
        assert choices(character, horde_round(*hands), seat) == {"bank S S"}

    def test_it_never_returns_a_serpent(self, character):
        game = after(horde_round(LOW, "H3 H4 T3 T4 S"), "lay H1 T1", "lay H3")
        assert "return S" not in choices(character, game)

    def test_it_lays_the_preferred_creature_among_equals(self, character):
        game = skirmish("H3 H4 T3", "H1", league="number")
        for head in (3, 4):
            wanted = choices(character, game, prefer=lambda creature, h=head: creature.head == h)
            assert wanted == {f"lay H{head} T3"}


def test_an_unknown_character_is_refused_with_the_names():
    with pytest.raises(ValueError, match="gentle, steady, sharp"):
        choices("cruel", skirmish(LOW, HIGH))


@pytest.mark.parametrize("character", ["steady", "sharp"])
def test_a_preference_does_not_throw_a_fierce_beast_away(character):
    game = after(horde_round("H3 T4", "T7 T1", quiet=9), "lay H3 T4")
    assert "lay T1" not in choices(character, game, prefer=lambda creature: creature.tail == 1)


def test_a_preference_is_asked_about_the_creature_after_the_lay():
    asked = set()
    game = after(horde_round("H4 T4", "H1"), "lay H4 T4")
    choices("steady", game, prefer=lambda creature: asked.add(str(creature)) or 0)
    assert asked == {"H1 T4"}


class TestGentle:
    def test_it_defends_whenever_it_can_while_the_piles_last(self):
        game = after(skirmish(LOW, HIGH, heads="H3 H4 H5", tails="T3 T4 T5"), "lay H1 T1")
        assert "take" not in choices("gentle", game, tries=30)

    def test_near_the_end_it_may_overlook_a_defence_in_its_hand(self):
        assert "take" in choices("gentle", after(skirmish(LOW, HIGH), "lay H1 T1"))

    def test_it_never_overlooks_a_defence_in_the_open_cards(self):
        game = after(skirmish(LOW, HIGH, open_cards="H3 T3"), "lay H1 T1")
        assert "take" not in choices("gentle", game, tries=30)

    def test_it_overlooks_nothing_while_the_game_is_stalling(self):
        game = after(skirmish(LOW, HIGH, quiet=5), "lay H1 T1")
        assert "take" not in choices("gentle", game, tries=30)

    def test_it_takes_a_table_that_it_can_beat(self):
        game = after(horde_round("H3 T4", "H1 H2 T1 T5"), "lay H3 T4")
        assert choices("gentle", game, tries=30) == {"lay T5"}

    def test_it_does_not_snatch_a_childs_turn_away(self):
        game = after(horde_round("H3 T4", LOW, "T7 H6 S"), "lay H3 T4")
        assert choices("gentle", game, seat=2, tries=30) == {"None"}


class TestSteady:
    def test_it_saves_a_serpent_while_a_creature_will_do(self):
        game = skirmish(LOW, "H3 T3 S", heads="H3 H4 H5", tails="T3 T4 T5")
        assert choices("steady", after(game, "lay H1 T1")) == {"lay H3 T3"}

    def test_near_the_end_it_keeps_a_head_for_a_tail(self):
        game = after(skirmish("H1 T1 H7 H8 T8", "H2 T2 H3"), "lay H1 T1", "lay H2 T2")
        assert choices("steady", game) <= {"lay H7", "lay H8"}

    def test_it_lets_the_line_hold_when_the_game_stalls(self):
        assert choices("steady", skirmish("H1 T1 H9 T9", HIGH, quiet=7)) == {"lay H1 T1"}

    def test_it_takes_a_table_for_a_fierce_beast(self):
        game = after(horde_round("H8 T9", "T2 H3 H4 T4"), "lay H8 T9")
        assert choices("steady", game) == {"lay T2"}

    def test_it_keeps_its_serpent_for_the_other_one(self):
        game = after(horde_round("H3 T4", LOW, "T7 S"), "lay H3 T4")
        assert choices("steady", game, seat=2) == {"None"}


@pytest.mark.parametrize("name", GAMES)
def test_steady_beats_gentle_and_a_beginner_often_does(name):
    assert tournament.match(name, "steady", "gentle", range(40), tournament.Clock()).low > 0.55
    beginner = tournament.match(name, "beginner", "gentle", range(100), tournament.Clock())
    assert 0.5 < beginner.score < 0.72


@pytest.mark.parametrize("name", GAMES)
def test_sharp_beats_a_random_player(name, monkeypatch):
    monkeypatch.setattr(lookahead, "BUDGET", 200)
    assert tournament.match(name, "sharp", "random", range(15), tournament.Clock()).low > 0.55


@pytest.mark.parametrize(("name", "seats"), list(product(GAMES, PLAYERS)))
def test_under_a_tenth_of_games_end_by_the_quiet_rule(name, seats):
    cast = ["gentle", "steady"]
    assert tournament.quiet_share(name, cast, seats, range(60), tournament.Clock()) < 0.1
