from django import template

from lessons.play.access import seat_left_here
from lessons.play.meeting import newcomer_at
from lessons.play.word import drawn_word, teachers_word

register = template.Library()

register.simple_tag(seat_left_here)
register.simple_tag(newcomer_at)
register.simple_tag(teachers_word)
register.simple_tag(drawn_word)
