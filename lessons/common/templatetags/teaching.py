"""The curriculum's sentences and the games' words, in the user's language."""

import math

from django import template
from django.utils.translation import gettext

from games.leagues import Strength
from lessons.common.labels import GAME_NAMES, LEAGUE_NAMES
from lessons.curriculum.text import Sentence

register = template.Library()

INFINITY = "∞"


@register.filter
def say(sentence: Sentence | str) -> str:
    if isinstance(sentence, Sentence):
        return gettext(sentence.message) % sentence.numbers
    return gettext(sentence) if sentence else ""


@register.filter(name="strength")
def written(strength: Strength) -> str:
    return INFINITY if strength == math.inf else str(strength)


@register.filter
def league_name(league: str) -> str:
    return str(LEAGUE_NAMES[league])


@register.filter
def game_name(game: str) -> str:
    return str(GAME_NAMES[game])
