from random import Random
from statistics import mean

import pytest

from games.bots import CHARACTERS
from games.bots.opponents import RATINGS, RECENT_GAMES, character_for


def play_a_year(chances, games=2000, results=()):
    """A pupil who beats gentle, steady and sharp with these chances, and takes the default bot."""
    rng, results = Random(1), list(results)
    for _ in range(games):
        character = character_for(results[-RECENT_GAMES:])
        results.append((character, int(rng.random() < chances[CHARACTERS.index(character)])))
    return results[-games:]


def test_every_character_has_a_rating():
    assert tuple(RATINGS) == CHARACTERS


def test_a_newcomer_meets_gentle():
    assert character_for([]) == "gentle"


def test_one_lucky_win_promotes_nobody():
    assert character_for([("gentle", 1)]) == "gentle"


def test_five_wins_in_a_row_bring_a_stronger_bot():
    assert character_for([("gentle", 1)] * 5) != "gentle"


def test_losing_to_a_bot_chosen_for_fun_does_not_promote():
    assert character_for([("gentle", 1), ("gentle", 0), ("sharp", 0)]) == "gentle"


def test_old_games_and_unknown_characters_do_not_count():
    recent = [("gentle", 1), ("gentle", 0)] * (RECENT_GAMES // 2)
    assert character_for([("sharp", 1)] * 50 + recent + [("retired", 1)] * 9) == "gentle"


@pytest.mark.parametrize(
    "chances",
    [(0.62, 0.3, 0.2), (0.72, 0.42, 0.3), (0.8, 0.5, 0.35), (0.88, 0.68, 0.5), (0.9, 0.75, 0.58)],
)
def test_a_pupils_wins_stay_near_six_in_ten(chances):
    assert mean(score for _, score in play_a_year(chances)) == pytest.approx(0.6, abs=0.05)


@pytest.mark.parametrize(
    ("chances", "character"), [((0.35, 0.1, 0.05), "gentle"), ((0.98, 0.92, 0.85), "sharp")]
)
def test_a_pupil_beyond_the_range_meets_the_nearest_character(chances, character):
    assert mean(met == character for met, _ in play_a_year(chances)) > 0.95


def test_a_pupil_who_starts_losing_soon_meets_gentle_again():
    results = play_a_year((0, 0, 0), games=8, results=[("sharp", 1), ("sharp", 0)] * 10)
    assert results[-1][0] == "gentle"
