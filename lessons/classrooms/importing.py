"""Carries out what a teacher has ticked on a class list."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from lessons.classrooms import enrolment, pupils
from lessons.classrooms.models import Classroom
from lessons.classrooms.recognising import Kinship, Known
from lessons.classrooms.rosters import Name


class Imported(NamedTuple):
    added: int
    renamed: int
    returned: int


@transaction.atomic
def import_list(
    classroom: Classroom, new: Sequence[Name], same: Sequence[tuple[Known, Name]], *, seen: str
) -> Imported:
    added = enrolment.add_pupils(classroom, new, seen=seen)
    renamed = returned = 0
    for (pupil, how), name in same:
        if how == Kinship.ALIKE:
            pupils.rename(pupil, name.family, name.given)
            renamed += 1
        else:
            returned += pupils.set_archived(pupil, False)
    return Imported(len(added), renamed, returned)
