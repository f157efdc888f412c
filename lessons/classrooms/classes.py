"""Opening a class, changing it and its groups, and carrying it into the next year."""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from lessons.accounts.models import Teacher
from lessons.classrooms import class_names
from lessons.classrooms.alike import mark_namesakes
from lessons.classrooms.models import Classroom, Group, Pupil
from lessons.classrooms.models.classrooms import draw_code, draw_family_code
from lessons.common import bulk, clock

# Sent with `classroom`, so that the layers above can end what belongs to the old year.
carried_over = Signal()
# Sent with `pupil_ids`, when the links that were given out must no longer let them in.
shut_out = Signal()

# One teacher may begin the new year in May, and a colleague try to in September.
YEAR_IS_NEW_FOR = timedelta(days=180)


def lock(classroom: Classroom) -> None:
    """Make other changes to this class wait until the present transaction ends."""
    Classroom.objects.select_for_update(no_key=True).filter(pk=classroom.pk).exists()


@transaction.atomic
def open_class(teacher: Teacher, name: str, grade: int, **settings: Any) -> Classroom:
    """A form sent twice opens one class: an empty one of that name is used again."""
    alike = class_names.classes_named(teacher, name)
    for classroom in alike:
        if (classroom.name, classroom.grade) == (name, grade) and not classroom.pupils.exists():
            return classroom
    if alike:
        raise class_names.name_in_use()
    return teacher.classrooms.create(name=name, code=free_code(), grade=grade, **settings)


def usual_tables_go_to_twelve() -> bool:
    """England's tables go on to 12, and Ukraine's stop at 10."""
    return get_language() == "en"


@transaction.atomic
def save_settings(teacher: Teacher, classroom: Classroom, **settings: Any) -> None:
    class_names.check_new_name(teacher, classroom, settings["name"])
    change_class(classroom, **settings)


def change_class(classroom: Classroom, **settings: Any) -> None:
    Classroom.objects.filter(pk=classroom.pk).update(**settings)


def change_code(classroom: Classroom) -> bool:
    """False if it has changed since ``classroom`` was read."""
    as_read = Classroom.objects.filter(pk=classroom.pk, code=classroom.code)
    return bool(as_read.update(code=free_code(classroom.is_family)))


def year_is_new(classroom: Classroom) -> bool:
    return clock.is_within(classroom.carried_over_at, YEAR_IS_NEW_FOR)


def next_years_name(classroom: Classroom) -> str:
    """2-А becomes 3-А."""
    return re.sub(r"(?<!\d)\d(?!\d)", lambda digit: str(int(digit[0]) + 1), classroom.name, count=1)


@transaction.atomic
def carry_over(
    teacher: Teacher, classroom: Classroom, name: str, grade: int, leaving: Iterable[Pupil]
) -> bool:
    """Start a new year: assignments end, but the code, the cards and what pupils know stay.

    False if one has been started since ``classroom`` was read.
    """
    class_names.check_new_name(teacher, classroom, name)
    now = timezone.now()
    as_read = Classroom.objects.filter(pk=classroom.pk, carried_over_at=classroom.carried_over_at)
    if not as_read.update(name=name, grade=grade, carried_over_at=now):
        return False
    classroom.assignments.filter(ended_at=None).update(ended_at=now)
    gone = classroom.pupils.filter(pk__in=[pupil.pk for pupil in leaving])
    gone.update(is_archived=True, is_signed_in=False, seated_at=None)
    shut_out.send(Pupil, pupil_ids=gone.values_list("pk", flat=True))
    mark_namesakes(classroom)
    carried_over.send(Classroom, classroom=classroom)
    return True


@transaction.atomic
def save_group(group: Group, pupils: Iterable[Pupil]) -> Group:
    lock(group.classroom)
    others = group.classroom.groups.exclude(pk=group.pk)
    if group.name.casefold() in {other.name.casefold() for other in others}:
        raise ValidationError({"name": _("The class already has a group of this name.")})
    group.save()
    # The form does not list archived pupils, who should find their groups again on their return.
    group.pupils.set([*pupils, *group.pupils.filter(is_archived=True)])
    return group


def disband(group: Group) -> bool:
    """Its assignments go too, but the answers given in them stay. False if it was gone."""
    bulk.delete(group.assignments.all())
    deleted, _kinds = Group.objects.filter(pk=group.pk).delete()
    return bool(deleted)


def free_code(is_family: bool = False) -> str:
    draw = draw_family_code if is_family else draw_code
    while Classroom.objects.filter(code=(code := draw())).exists():
        pass
    return code
