from django import template

from lessons.common.web import stamp_of
from lessons.play.access import seat_left_here
from lessons.play.meeting import newcomer_at
from lessons.play.word import teachers_word

register = template.Library()

register.simple_tag(seat_left_here)
register.simple_tag(newcomer_at)
register.simple_tag(teachers_word)
register.filter(stamp_of)
