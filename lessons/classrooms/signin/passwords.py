"""Checking a picture password. The limit is for each pupil: a class shares one address."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from lessons.classrooms.models import Pupil

TRIES = 5
FIRST_LOCK_OUT = timedelta(minutes=2)
# Each further lock-out in a row is twice as long, up to about two hours.
DOUBLINGS = 6


@transaction.atomic
def check_pictures(pupil: Pupil, pictures: Sequence[str]) -> bool:
    """Count the try. Afterwards ``pupil.is_locked_out`` tells whether another is allowed."""
    pupil.refresh_from_db(from_queryset=Pupil.objects.select_for_update())
    if pupil.is_locked_out:
        return False
    is_right = constant_time_compare(" ".join(pictures), pupil.pictures)
    pupil.failed_tries = 0 if is_right else pupil.failed_tries + 1
    lock_outs, since = divmod(pupil.failed_tries, TRIES)
    if lock_outs and not since:
        pupil.locked_until = timezone.now() + FIRST_LOCK_OUT * 2 ** min(lock_outs - 1, DOUBLINGS)
    pupil.save(update_fields=["failed_tries", "locked_until"])
    return is_right
