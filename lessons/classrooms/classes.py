"""Opening a class, changing it and its groups, and carrying it into the next year."""

import re
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts.models import Teacher
from lessons.classrooms.models import Classroom, Group, Pupil
from lessons.classrooms.models.classrooms import draw_code

# Sent with `classroom`, so that the layers above can end what belongs to the old year.
carried_over = Signal()


def lock(classroom: Classroom) -> None:
    """Make other changes to this class wait until the present transaction ends."""
    Classroom.objects.select_for_update(no_key=True).filter(pk=classroom.pk).exists()


@transaction.atomic
def open_class(teacher: Teacher, name: str, grade: int, time_zone: str) -> Classroom:
    """A form sent twice opens one class: an empty one of that name is used again."""
    classroom = teacher.classrooms.filter(name=name, pupils=None).first()
    return classroom or teacher.classrooms.create(
        name=name, code=_free_code(), grade=grade, time_zone=time_zone
    )


def change_class(classroom: Classroom, **settings: Any) -> None:
    Classroom.objects.filter(pk=classroom.pk).update(**settings)


def change_code(classroom: Classroom) -> None:
    change_class(classroom, code=_free_code())


def next_years_name(classroom: Classroom) -> str:
    """2-А becomes 3-А."""
    return re.sub(r"(?<!\d)\d(?!\d)", lambda digit: str(int(digit[0]) + 1), classroom.name, count=1)


@transaction.atomic
def carry_over(classroom: Classroom, name: str, grade: int, staying: Iterable[Pupil]) -> None:
    """Start a new year: assignments end, but the code, the cards and what pupils know stay."""
    change_class(classroom, name=name, grade=grade)
    classroom.assignments.filter(ended_at=None).update(ended_at=timezone.now())
    leaving = classroom.pupils.exclude(pk__in=[pupil.pk for pupil in staying])
    leaving.update(is_archived=True, is_signed_in=False)
    carried_over.send(Classroom, classroom=classroom)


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


def _free_code() -> str:
    while Classroom.objects.filter(code=(code := draw_code())).exists():
        pass
    return code
