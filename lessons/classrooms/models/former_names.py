import hashlib

from django.db import models

from lessons.classrooms import names
from lessons.classrooms.models.classrooms import Classroom
from lessons.classrooms.models.pupils import Pupil


def fingerprint_of(name: str) -> str:
    return hashlib.sha256(" ".join(names.any_order_key(name)).encode()).hexdigest()[:8]


class FormerName(models.Model):
    """A name under which a class once listed a pupil, so that its old list still finds them.

    Only a fingerprint is kept: a name may have been changed so that nobody can read it here.
    """

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="former_names")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="former_names")
    fingerprint = models.CharField(max_length=8)

    def __str__(self) -> str:
        return f"a former name of pupil {self.pupil_id}"

    @classmethod
    def keep(cls, pupil: Pupil) -> None:
        """Call it before the pupil's name or class changes."""
        fingerprint = fingerprint_of(pupil.full_name)
        pupil.former_names.get_or_create(classroom_id=pupil.classroom_id, fingerprint=fingerprint)
