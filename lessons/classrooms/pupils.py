"""A class's roll, and what a teacher changes for one pupil on it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from lessons.classrooms import names
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.classrooms.pictures import draw_password


def pupils_of(classroom: Classroom) -> list[Pupil]:
    return in_register_order(classroom.pupils.filter(is_archived=False))


def shared_names(pupils: Sequence[Pupil]) -> list[str]:
    """Each name that more than one of the pupils has."""
    spellings = {names.same_key(str(pupil)): str(pupil) for pupil in pupils}
    counts = Counter(names.same_key(str(pupil)) for pupil in pupils)
    return [spellings[key] for key, count in counts.items() if count > 1]


def change_pupil(pupil: Pupil, **changes: Any) -> None:
    """Only the named columns are written: the pupil's own tablet may be writing the others."""
    Pupil.objects.filter(pk=pupil.pk).update(**changes)


def reset_pictures(pupil: Pupil) -> None:
    while (pictures := draw_password()) == pupil.pictures:
        pass
    change_pupil(pupil, pictures=pictures, failed_tries=0, locked_until=None, is_signed_in=False)
