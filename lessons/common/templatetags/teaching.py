from django import template

from lessons.common import wording
from lessons.curriculum.answering import written

register = template.Library()

register.filter(wording.say)
register.filter("strength", written)
register.filter("league_name", lambda league: wording.LEAGUE_NAMES[league])
register.filter("game_name", lambda game: wording.GAME_NAMES[game])
