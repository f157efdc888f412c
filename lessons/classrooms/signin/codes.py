"""Finding a class by its code, with a limit on guesses.

The limit is for the whole site, since a school has one address and the site stores none. Past it a
right code is refused like a wrong one, or guessing could simply go on. So that nobody can use it
to stop a lesson, it spares a device's own class, and a class whose teacher has shown the code.

It counts different codes. A whole class may copy one mistake from the board, while a guesser learns
nothing by trying a code again.
"""

import re
import unicodedata
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from lessons.classrooms.classes import change_class
from lessons.classrooms.models import Classroom, WrongCode
from lessons.classrooms.models.classrooms import CODE_LENGTH
from lessons.common import clock, disk

WRONG_CODES = 200
COUNTED_FOR = timedelta(hours=1)
LESSON = timedelta(minutes=45)


class TooManyWrongCodes(Exception):
    pass


def try_code(typed: str, remembered: str) -> Classroom | None:
    """Find the class with the typed code. `remembered` is the code that this device was given."""
    code = re.sub("[^0-9]", "", unicodedata.normalize("NFKC", typed))
    if len(code) != CODE_LENGTH:
        return None  # A slip of the finger, and no guess.
    classes = Classroom.objects.filter(code=code)
    if _is_past_the_limit():
        is_shown = Q(code_shown_at__range=clock.last(LESSON))
        if spared := classes.filter(Q(code=remembered) | is_shown).first():
            return spared
        raise TooManyWrongCodes
    if not (classroom := classes.first()):
        _count_wrong_code(code)
    return classroom


def note_shown(classroom: Classroom) -> None:
    """A teacher has opened a page with the class's code on it. On a full disk it still opens."""
    if not disk.is_full():
        classroom.code_shown_at = timezone.now()
        change_class(classroom, code_shown_at=classroom.code_shown_at)


def is_refused(classroom: Classroom) -> bool:
    """Whether a new device that typed this class's code would be turned away now."""
    return not clock.is_within(classroom.code_shown_at, LESSON) and _is_past_the_limit()


def _is_past_the_limit() -> bool:
    return WrongCode.objects.filter(typed_at__range=clock.last(COUNTED_FOR)).count() >= WRONG_CODES


@transaction.atomic
def _count_wrong_code(code: str) -> None:
    WrongCode.objects.exclude(typed_at__range=clock.last(COUNTED_FOR)).delete()
    digest = salted_hmac("divozviri.class-code", code, algorithm="sha256").hexdigest()
    guess = WrongCode(digest=digest, typed_at=timezone.now())
    WrongCode.objects.bulk_create([guess], ignore_conflicts=True)
