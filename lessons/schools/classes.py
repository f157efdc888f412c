"""A school's classes and teachers, as its head may see them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Count, QuerySet

from lessons.accounts.models import School, Teacher
from lessons.classrooms import names
from lessons.classrooms.models import Classroom


class Listed(NamedTuple):
    classroom: Classroom
    teachers: list[Teacher]
    # Its name, and its teachers' if another class shares it. Never its code, which opens the roll.
    label: str


def classes_in(school: School) -> QuerySet[Classroom]:
    places = Classroom.teachers.through.objects.filter(teacher__school=school)
    return Classroom.objects.filter(pk__in=places.values("classroom"))


def classes_of(school: School) -> list[Listed]:
    """By grade and name, and never by any result."""
    classes = list(classes_in(school).prefetch_related("teachers"))
    classes.sort(key=lambda each: (each.grade, names.sort_key(each.name), each.pk))
    uses = Counter(names.same_key(each.name) for each in classes)
    listed = []
    for each in classes:
        teachers, label = by_name(each.teachers.all()), each.name
        if uses[names.same_key(each.name)] > 1:
            label = f"{label} ({', '.join(teacher.name for teacher in teachers)})"
        listed.append(Listed(each, teachers, label))
    return listed


def by_name(teachers: Iterable[Teacher]) -> list[Teacher]:
    return sorted(teachers, key=lambda each: (names.sort_key(each.name), each.pk))


def zone_of(school: School) -> ZoneInfo:
    """That of most of its classes."""
    zones = classes_in(school).values_list("time_zone").annotate(uses=Count("pk"))
    commonest = zones.order_by("-uses", "time_zone").first()
    return ZoneInfo(commonest[0] if commonest else Classroom().time_zone)
