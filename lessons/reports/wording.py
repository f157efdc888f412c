"""Words that several reports share."""

from django.utils.translation import pgettext_lazy

from games.leagues import League
from lessons.common.wording import say
from lessons.curriculum.kinds import SLIPS
from lessons.curriculum.slips import Slip
from lessons.curriculum.tasks import Task

# A parent has never heard of the leagues.
TOPICS = {
    League.SUM: pgettext_lazy("a topic", "addition"),
    League.NUMBER: pgettext_lazy("a topic", "two-digit numbers"),
    League.PRODUCT: pgettext_lazy("a topic", "multiplication"),
}


def slip_name(slip: Slip | str) -> str:
    """For a slip, or for the name that an answer stores, which may be empty."""
    return slip and say((SLIPS[slip] if isinstance(slip, str) else slip).label)


def task_name(task: Task) -> str:
    return say(task.label)
