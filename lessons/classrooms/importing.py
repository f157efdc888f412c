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
    moved: int


@transaction.atomic
def import_list(
    classroom: Classroom, new: Sequence[Name], same: Sequence[tuple[Known, Name]], *, seen: str
) -> Imported:
    added = enrolment.add_pupils(classroom, new, seen=seen)
    for (pupil, how), name in same:
        if how == Kinship.ALIKE:
            pupils.rename(pupil, name.family, name.given)
        elif how == Kinship.ARCHIVED:
            pupils.change_pupil(pupil, is_archived=False)
        else:
            enrolment.move(pupil, classroom)
    ways = [known.how for known, _name in same]
    return Imported(
        len(added), *map(ways.count, (Kinship.ALIKE, Kinship.ARCHIVED, Kinship.ELSEWHERE))
    )
