"""Words that several reports share."""

from collections.abc import Iterable

from django.utils.translation import gettext, pgettext_lazy

from games.leagues import League
from lessons.common.templatetags.teaching import say
from lessons.curriculum.facts import Fact
from lessons.curriculum.skills import Skill
from lessons.curriculum.slips import SLIP_NAMES, Slip
from lessons.curriculum.tasks import Task

# A parent has never heard of the leagues.
TOPICS = {
    League.SUM: pgettext_lazy("a topic", "addition"),
    League.NUMBER: pgettext_lazy("a topic", "two-digit numbers"),
    League.PRODUCT: pgettext_lazy("a topic", "multiplication"),
}


def listed(things: Iterable[object]) -> str:
    """Such as "a, b and c". A fact is never broken across two lines."""
    *others, last = (unbroken(each) if isinstance(each, Fact) else str(each) for each in things)
    if not others:
        return last
    return gettext("%(others)s and %(last)s") % {"others": ", ".join(others), "last": last}


def unbroken(fact: Fact) -> str:
    return str(fact).replace(" ", "\N{NO-BREAK SPACE}")


def slip_name(slip: str) -> str:
    return say(SLIP_NAMES[Slip(slip)]) if slip else ""


def task_name(task: Task) -> str:
    """What was asked, as a teacher would write it."""
    if task.skill == Skill.HORDE:
        return " + ".join(map(str, task.parts)) or "0"
    if task.skill == Skill.COMPARING:
        return gettext("the greater of %(numbers)s") % {"numbers": listed(task.parts)}
    if task.asks_for_partner:
        return f"{task.cards[0].number} + ? = 10"
    if task.skill == Skill.FACT:
        return str(task.fact)
    head, tail, serpents = task.creature
    numbers = [number for number in (head, tail) if number]
    return listed([*numbers, *[gettext("serpent")] * serpents])
