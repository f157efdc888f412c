"""Finding a class by its code, with a limit on guesses.

Past a limit a right code is refused like a wrong one, or guessing could simply go on. A device is
stopped long before its school's network, and a network long before the site, so one's mistakes
refuse no other. So that nobody can use a limit to stop a lesson, each spares a device's own class,
and a class whose teacher has shown the code.

It counts different codes. A whole class may copy one mistake from the board, while a guesser learns
nothing by trying a code again.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from lessons.classrooms.classes import change_class
from lessons.classrooms.models import Classroom, WrongCode
from lessons.classrooms.models.classrooms import CODE_LENGTH
from lessons.common import clock, disk
from lessons.common.senders import Sender
from lessons.common.web import digits_in

FROM_A_DEVICE, FROM_A_NETWORK, FROM_ALL = 20, 200, 2000
COUNTED_FOR = timedelta(hours=1)
LESSON = timedelta(minutes=45)


class TooManyWrongCodes(Exception):
    pass


def try_code(typed: str, remembered: str, sender: Sender) -> Classroom | None:
    """Find the class with the typed code. `remembered` is the code that this device was given."""
    code = digits_in(typed)
    if len(code) != CODE_LENGTH:
        return None  # A slip of the finger, and no guess.
    classes = Classroom.objects.filter(code=code)
    if _is_past_a_limit(sender):
        is_shown = Q(code_shown_at__range=clock.last(LESSON))
        if spared := classes.filter(Q(code=remembered) | is_shown).first():
            return spared
        raise TooManyWrongCodes
    if not (classroom := classes.first()):
        _count_wrong_code(code, sender)
    return classroom


def note_shown(classroom: Classroom) -> None:
    """A teacher has opened a page with the class's code on it. On a full disk it still opens."""
    if not disk.is_full():
        classroom.code_shown_at = timezone.now()
        change_class(classroom, code_shown_at=classroom.code_shown_at)


def is_refused(classroom: Classroom, network: str) -> bool:
    """Whether a new device on this network that typed the class's code would be turned away now."""
    is_shown = clock.is_within(classroom.code_shown_at, LESSON)
    return not is_shown and _is_past_a_limit(Sender("", network))


def forget_wrong_codes() -> None:
    WrongCode.objects.exclude(typed_at__range=clock.last(COUNTED_FOR)).delete()


def _is_past_a_limit(sender: Sender) -> bool:
    wrong = WrongCode.objects.filter(typed_at__range=clock.last(COUNTED_FOR)).aggregate(
        by_device=Count("pk", filter=Q(device=sender.device) & ~Q(device="")),
        by_network=Count("pk", filter=Q(network=sender.network)),
        by_all=Count("pk"),
    )
    return bool(
        wrong["by_device"] >= FROM_A_DEVICE
        or wrong["by_network"] >= FROM_A_NETWORK
        or wrong["by_all"] >= FROM_ALL
    )


@transaction.atomic
def _count_wrong_code(code: str, sender: Sender) -> None:
    forget_wrong_codes()
    digest = salted_hmac("divozviri.class-code", code, algorithm="sha256").hexdigest()
    guess = WrongCode(digest=digest, **sender._asdict(), typed_at=timezone.now())
    WrongCode.objects.bulk_create([guess], ignore_conflicts=True)
