from django import template

from games.leagues import League
from lessons.curriculum.path import LESSONS
from lessons.reports import wording

register = template.Library()

register.filter(wording.listed)
register.filter(wording.slip_name)
register.filter(wording.task_name)
register.filter(wording.unbroken)


@register.filter
def topic(league: League) -> str:
    return str(wording.TOPICS[league])


@register.filter
def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


@register.filter
def lesson_title(slug: str) -> str:
    return LESSONS[slug].title if slug in LESSONS else ""
