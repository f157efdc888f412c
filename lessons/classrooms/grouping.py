"""Groups within a class. A pupil may be in several."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from lessons.classrooms.classes import lock
from lessons.classrooms.models import Group, Pupil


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


def disband(group: Group) -> None:
    """Its assignments go with it. The answers given in them stay with the pupils."""
    group.delete()
