"""Who is waiting after too many wrong pictures, and a teacher's end to the wait."""

from django.db import transaction
from django.db.models import QuerySet

from lessons.classrooms.models import Classroom, Pupil


def locked_out_in(classroom: Classroom) -> list[Pupil]:
    return _locked_out(classroom.pupils.filter(is_archived=False))


def unlock(pupil: Pupil) -> bool:
    """Whether there was a lock-out to lift."""
    return bool(_lift(Pupil.objects.filter(pk=pupil.pk)))


def unlock_class(classroom: Classroom) -> int:
    """How many lock-outs were lifted."""
    return _lift(classroom.pupils.filter(is_archived=False))


@transaction.atomic
def _lift(pupils: QuerySet[Pupil]) -> int:
    locked = [pupil.pk for pupil in _locked_out(pupils.select_for_update(no_key=True))]
    return Pupil.objects.filter(pk__in=locked).update(failed_tries=0, locked_until=None)


def _locked_out(pupils: QuerySet[Pupil]) -> list[Pupil]:
    """A deadline alone does not tell: the clock may have been set back since."""
    return [each for each in pupils.exclude(locked_until=None).order_by("pk") if each.is_locked_out]
