"""Giving each printed sheet a code, by which its problems are found when it comes back."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from lessons.classrooms.classes import lock
from lessons.classrooms.models import Classroom
from lessons.common.web import digits_in
from lessons.reports.models import CODE_DIGITS, PrintedSheet
from lessons.reports.worksheets.choosing import Worksheet

KEPT_FOR = timedelta(days=180)
# Few of them are in use in one class, so a mistyped code seldom opens another sheet.
CODES = range(10 ** (CODE_DIGITS - 1), 10**CODE_DIGITS)


@transaction.atomic
def hand_out(classroom: Classroom, sheets: Sequence[Worksheet]) -> list[PrintedSheet]:
    """A sheet that is printed twice in a day keeps its code, until marks are entered under it."""
    lock(classroom)
    today = classroom.today()
    classroom.worksheets.filter(day__lt=today - KEPT_FOR).delete()
    taken = set(sheets_in(classroom).values_list("code", flat=True))
    taken.update(classroom.worksheets.values_list("code", flat=True))
    todays = list(classroom.worksheets.filter(day=today, marks=None))

    def printed(sheet: Worksheet) -> PrintedSheet:
        new = PrintedSheet(classroom=classroom, pupil=sheet.pupil, day=today)
        new.hold(sheet.problems, sheet.houses)
        if same := next((each for each in todays if each.is_like(new)), None):
            return same
        while (code := secrets.choice(CODES)) in taken:
            pass
        taken.add(code)
        new.code = code
        new.save()
        return new

    return [printed(sheet) for sheet in sheets]


def sheets_in(classroom: Classroom) -> QuerySet[PrintedSheet]:
    """The newest first. A pupil's own sheet follows them to another class."""
    theirs = Q(pupil__in=classroom.pupils.filter(is_archived=False))
    found = PrintedSheet.objects.filter(theirs | Q(classroom=classroom, pupil=None))
    return found.select_related("pupil").order_by("-pk")


def read_code(typed: str) -> int | None:
    digits = digits_in(typed)
    return int(digits) if len(digits) == CODE_DIGITS else None
