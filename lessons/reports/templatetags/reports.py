from django import template

from games.leagues import League
from lessons.common.wording import TOPICS, listed, slip_name, unbroken
from lessons.reports.weeks import Week

register = template.Library()

register.filter(listed)
register.filter(slip_name)
register.filter(unbroken)


@register.filter
def topic(league: League) -> str:
    return str(TOPICS[league])


@register.filter
def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


@register.filter
def has_too_few(weeks: list[Week]) -> bool:
    return any(week.accuracy.is_too_few for week in weeks)


@register.filter
def uncapitalised(text: str) -> str:
    """Not ``lower``: the serpent's name keeps its capital."""
    return text[:1].lower() + text[1:]
