"""What a teacher changes for one pupil."""

from typing import Any

from lessons.classrooms.models import Pupil
from lessons.classrooms.pictures import draw_password


def change_pupil(pupil: Pupil, **changes: Any) -> None:
    """Only the named columns are written: the pupil's own tablet may be writing the others."""
    Pupil.objects.filter(pk=pupil.pk).update(**changes)


def lift_lock_out(pupil: Pupil) -> None:
    change_pupil(pupil, failed_tries=0, locked_until=None)


def reset_pictures(pupil: Pupil) -> None:
    while (pictures := draw_password()) == pupil.pictures:
        pass
    change_pupil(pupil, pictures=pictures, failed_tries=0, locked_until=None, is_signed_in=False)
