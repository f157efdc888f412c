"""The demo's made-up family. Whatever a visitor has deleted is made again when it is needed."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from divozviri_site.demo.cast import DIVIDING, PRODUCT, SUBTRACTING, SUM, Learner
from divozviri_site.demo.history import SITTING_LASTS, History, days_to_play
from lessons.accounts.models import Role, Teacher
from lessons.answers.models import Round
from lessons.classrooms.classes import change_class
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.pupils import change_pupil
from lessons.curriculum.plan.record import Kind
from lessons.curriculum.slips import DROPPED_TEN, NEIGHBOUR
from lessons.families.family import Child, add_children
from lessons.journey.models import Sitting

USERNAME = "demo-family"
DAYS_OF_HISTORY = 24
# From Monday, which is 0.
DAYS_OF_PLAY = (0, 2, 3, 5)
MOST_DAYS_TOPPED_UP = 4
# By age.
CHILDREN = {
    7: Learner("Устим", (9, 5), SUM, 1.8, DROPPED_TEN, lessons=SUBTRACTING),
    9: Learner("Злата", (6, 7), PRODUCT, 2.8, NEIGHBOUR, lessons=DIVIDING),
}

_LEARNERS = {learner.creature: learner for learner in CHILDREN.values()}


@transaction.atomic
def fill_family() -> tuple[Teacher, Classroom]:
    """Make the family if there is none, and play it on to today."""
    defaults = {"name": "Вигадана мама", "password": make_password(None), "role": Role.PARENT}
    # Locked, so that two visitors at once do not both fill the family.
    parent, _is_new = Teacher.objects.select_for_update().get_or_create(
        username=USERNAME, defaults=defaults
    )
    children = _cast_of(parent) or _new_children(parent)
    for child in children:
        history = History(child, _LEARNERS[child.head, child.tail], replays=0)
        if days := days_to_play([child], DAYS_OF_HISTORY, DAYS_OF_PLAY, MOST_DAYS_TOPPED_UP):
            for day in days:
                history.add_day(day)
            history.save()
        # One visitor's play must not use up the next one's time for the day.
        change_pupil(child, seconds_that_day=SITTING_LASTS.seconds)
    return parent, children[0].classroom


def _cast_of(parent: Teacher) -> list[Pupil]:
    """Children whom a visitor adds are newer than the family, and are left as they are."""
    children = Pupil.objects.filter(
        classroom__teachers=parent, created_at__lte=F("classroom__created_at")
    )
    return list(children.select_related("classroom").order_by("pk"))


def _new_children(parent: Teacher) -> list[Pupil]:
    parent.classrooms.clear()
    listed = [Child(learner.name, age) for age, learner in CHILDREN.items()]
    family = add_children(parent, listed, "Europe/Kyiv")
    began = timezone.now() - timedelta(DAYS_OF_HISTORY)
    change_class(family, name="Вигадана родина", created_at=began, horde_opened=True)
    for learner in CHILDREN.values():
        head, tail = learner.creature
        family.pupils.filter(given_name=learner.name).update(head=head, tail=tail, created_at=began)
    children = _cast_of(parent)
    # Or after weeks of play the report would promise the first day's questions.
    for child in children:
        Sitting.objects.create(
            pupil=child,
            round=Round.objects.create(pupil=child),
            kind=Kind.PLACEMENT.value,
            league=_LEARNERS[child.head, child.tail].league.value,
            started_at=began,
            ended_at=began,
        )
    return children
