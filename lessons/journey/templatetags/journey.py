from django import template

from lessons.journey.offers import label_of

register = template.Library()

register.filter("label", label_of)
