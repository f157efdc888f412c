"""Pupils who have tapped the wrong pictures too often."""

from lessons.classrooms.models import Pupil
from lessons.classrooms.models.pupils import TRIES
from lessons.classrooms.signin.pad import check_pictures


def lock_out(*pupils):
    for pupil in pupils * TRIES:
        check_pictures(pupil, pupil.pictures.split()[::-1])


def locked_out():
    return {pupil for pupil in Pupil.objects.all() if pupil.is_locked_out}
