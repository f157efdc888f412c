"""Which character a pupil should meet next."""

import math
from collections.abc import Iterable

WANTED_SCORE = 0.6
RECENT_GAMES = 20
# Log-odds, about as far apart as the tournament finds the characters.
RATINGS = {"gentle": 0.0, "steady": 1.5, "sharp": 2.2}
# One game moves the pupil's rating by at most this, so that one lucky deal promotes nobody.
RATING_STEP = 0.45
# A run of wins or losses is evened out over about this many games.
GAMES_TO_EVEN_OUT = 12


def character_for(results: Iterable[tuple[str, float]]) -> str:
    """The character that keeps the pupil's wins near six in ten.

    ``results`` are finished games, oldest first: the character met, and 1 for a win, 0.5 for a
    shared win or 0 for a loss. Only the last ``RECENT_GAMES`` count.
    """
    recent = [result for result in results if result[0] in RATINGS][-RECENT_GAMES:]
    rating = _rating_after(recent)
    surplus = sum(score - WANTED_SCORE for _, score in recent)
    aim = WANTED_SCORE - surplus / GAMES_TO_EVEN_OUT
    return min(RATINGS, key=lambda character: abs(_expected_score(rating, character) - aim))


def _rating_after(results: list[tuple[str, float]]) -> float:
    """Elo's rule, starting from a pupil whom the first character suited."""
    first = results[0][0] if results else "gentle"
    rating = RATINGS[first] + math.log(WANTED_SCORE / (1 - WANTED_SCORE))
    for character, score in results:
        rating += RATING_STEP * (score - _expected_score(rating, character))
    return rating


def _expected_score(rating: float, character: str) -> float:
    return 1 / (1 + math.exp(RATINGS[character] - rating))
