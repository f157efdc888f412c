from django import template

from lessons.play.access import seat_left_here

register = template.Library()

register.simple_tag(seat_left_here)
