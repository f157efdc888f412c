"""The demo's teacher and class. Whatever a visitor has deleted is made again when it is needed."""

from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from divozviri_site.demo.cast import CAST
from divozviri_site.demo.checks import add_checks
from divozviri_site.demo.history import History, days_to_play
from games.leagues import League
from lessons.accounts.models import Role, School, Teacher
from lessons.classrooms.models import Assignment, Classroom, Group, Pupil
from lessons.classrooms.pictures import free_passwords
from lessons.creatures.book import books_of
from lessons.creatures.companions import take_along
from lessons.curriculum.plan.errands import Counts

USERNAME, HEADS_USERNAME = "demo", "demo-head"
DAYS_OF_HISTORY = 24
# Tuesday and Friday.
SCHOOL_DAYS = (1, 4)
# A later start has less time than the first.
MOST_DAYS_TOPPED_UP = 2
GROUPS = {League.SUM: "Додавання", League.NUMBER: "Числа", League.PRODUCT: "Множення"}
GOAL = 220
WEEKLY = {"goal": len(SCHOOL_DAYS), "counts": Counts.DAYS_A_WEEK.value, "minutes": 5}

_LEARNERS = {learner.creature: learner for learner in CAST}


class Demo(NamedTuple):
    teacher: Teacher
    # The pupil whom a visitor plays as.
    pupil: Pupil


@transaction.atomic
def fill() -> Demo:
    """Make the class if there is none, and play it on to today."""
    teacher = _teacher()
    cast = _cast_of(teacher)
    pupils = cast or _new_class(teacher)
    days = days_to_play(pupils, DAYS_OF_HISTORY, SCHOOL_DAYS, MOST_DAYS_TOPPED_UP)
    for pupil in pupils if days else ():
        history = History(pupil, _LEARNERS[pupil.head, pupil.tail])
        if not cast:
            history.add_earlier_months()
        for day in days:
            history.add_day(day)
        history.save()
    if not cast:
        pages = (page for book in books_of(pupils[:1]).values() for page in book.pages)
        take_along(pupils[0], max(pages, key=lambda page: (page.look.has_wings, page.look.growth)))
    return Demo(teacher, pupils[0])


def _teacher() -> Teacher:
    """The demo's teacher, locked so that two visitors at once do not both fill the class."""
    return Teacher.objects.select_for_update().get_or_create(
        username=USERNAME,
        defaults={
            "name": "Вигадана вчителька",
            "password": make_password(None),
            "school": _school,
            "is_first": lambda: not Teacher.objects.filter(is_first=True).exists(),
        },
    )[0]


def _school() -> School | None:
    head = Teacher.objects.filter(username=HEADS_USERNAME).first()
    return (head or head_of(School.objects.create(name="Вигадана школа"))).school


def head_of(school: School | None) -> Teacher:
    """The demo's head, back in office if a visitor has removed them or stepped down."""
    office = {"role": Role.HEAD, "school": school}
    new = {"name": "Вигадана директорка", "password": make_password(None), **office}
    return Teacher.objects.update_or_create(office, new, username=HEADS_USERNAME)[0]


def _cast_of(teacher: Teacher) -> list[Pupil]:
    """Pupils whom a visitor adds are newer than their class, and are left as they are."""
    pupils = Pupil.objects.filter(
        classroom__teachers=teacher, is_archived=False, created_at__lte=F("classroom__created_at")
    )
    return [
        pupil
        for pupil in pupils.select_related("classroom").order_by("pk")
        if (pupil.head, pupil.tail) in _LEARNERS
    ]


def _new_class(teacher: Teacher) -> list[Pupil]:
    began = timezone.now() - timedelta(DAYS_OF_HISTORY)
    classroom = Classroom.objects.create(name="3-А (вигаданий)", grade=3, created_at=began)
    classroom.teachers.add(teacher)
    passwords = free_passwords(taken=())
    pupils = Pupil.objects.bulk_create(
        Pupil(
            classroom=classroom,
            given_name=learner.name.split()[0],
            family_name=learner.name.split()[1],
            head=learner.creature[0],
            tail=learner.creature[1],
            pictures=next(passwords),
            comment=learner.comment,
            created_at=began,
        )
        for learner in CAST
    )
    due = classroom.today() + timedelta(14)
    for league, name in GROUPS.items():
        group = Group.objects.create(classroom=classroom, name=name)
        group.pupils.set(
            each for each in pupils if _LEARNERS[each.head, each.tail].league == league
        )
        target = {"goal": GOAL, "due": due} if league == League.PRODUCT else WEEKLY
        Assignment.objects.create(
            classroom=classroom, group=group, league=league, created_at=began, **target
        )
    add_checks(classroom, dict(zip(pupils, CAST, strict=True)))
    return pupils
