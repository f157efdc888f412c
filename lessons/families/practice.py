"""What a child practises: the plan's own choice, or one assignment that a parent has made."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from lessons.assignments import assigning
from lessons.assignments.choices import Choices, own_programme, under_headings
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Assignment, Pupil
from lessons.classrooms.models.pupils import AGE_IN_FIRST_GRADE
from lessons.common import wording
from lessons.curriculum.plan.day import Plan
from lessons.curriculum.plan.work import Work
from lessons.curriculum.programmes import TOPICS, topics_for


class Practice(NamedTuple):
    """As the plan has it today."""

    title: str
    is_chosen: bool
    # The child's settings leave nothing of what was chosen.
    is_out_of_reach: bool


def practice_of(child: Pupil, plan: Plan) -> Practice:
    topic = plan.work.topic
    title = wording.say(TOPICS[topic].title) if topic else capfirst(wording.TOPICS[plan.league])
    return Practice(str(title), bool(plan.errand), not plan.errand and bool(chosen_for(child)))


def chosen_for(child: Pupil) -> str:
    """A topic's slug, a league, or nothing."""
    assignment = _open_ones(child).last()
    return (assignment.topic or assignment.league) if assignment else ""


def choices_for(child: Pupil) -> Choices:
    """What the child's settings allow. The present choice stays, whatever its programme."""
    programme, chosen = own_programme(), chosen_for(child)
    rows = [
        (_("A whole subject"), league.value, str(capfirst(name)))
        for league, name in wording.TOPICS.items()
    ]
    for topic in topics_for(programme, child.grade):
        fits = not child.share_of(Work(topic.league, topic=topic.slug)).misfit
        if topic.slug == chosen or (topic.programme == programme and fits):
            age = {"age": AGE_IN_FIRST_GRADE + topic.year - 1}
            rows.append((_("Usually at age %(age)d") % age, topic.slug, wording.say(topic.title)))
    return [("", _("Let the game choose")), *under_headings(rows)]


@transaction.atomic
def choose(child: Pupil, choice: str) -> None:
    """It takes the place of the last choice, and holds until the next."""
    lock(child.classroom)
    if choice == chosen_for(child):
        return
    for earlier in _open_ones(child):
        assigning.set_ended(earlier, True)
    if choice:
        league, topic = (TOPICS[choice].league.value, choice) if choice in TOPICS else (choice, "")
        work = Assignment(classroom=child.classroom, pupil=child, league=league, topic=topic)
        assigning.assign([work])


def _open_ones(child: Pupil) -> QuerySet[Assignment]:
    return child.assignments.filter(ended_at=None).order_by("pk")
