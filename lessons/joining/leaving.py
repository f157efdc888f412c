"""Erasing an account, with the classes that nobody else teaches."""

from dataclasses import dataclass

from django.db import transaction

from lessons.accounts.models import School, Teacher
from lessons.accounts.teachers import erasing_account
from lessons.classrooms import classes, colleagues, erasure
from lessons.classrooms.models import Classroom, Erasure, Pupil
from lessons.joining.models import Link


@dataclass(frozen=True)
class Outcome:
    """What erasing an account would do now. The page shows it, and the erasing follows it."""

    erased: list[Classroom]
    pupil_ids: list[int]
    shared: list[Classroom]
    has_colleagues: bool
    # A school with teachers cannot be left with no head.
    is_last_head: bool
    # Who would look after the laptop in the first teacher's place.
    heir: Teacher | None

    @classmethod
    def for_account(cls, teacher: Teacher) -> "Outcome":
        erased = colleagues.taught_alone_by(teacher)
        pupils = Pupil.objects.filter(classroom__in=erased).order_by("pk")
        has_colleagues = not teacher.is_parent and colleagues.has_colleagues(teacher)
        other_head = (
            colleagues.other_heads(teacher).order_by("pk").first() if has_colleagues else None
        )
        return cls(
            erased=erased,
            pupil_ids=list(pupils.values_list("pk", flat=True)),
            shared=[each for each in teacher.classrooms.order_by("pk") if each not in erased],
            has_colleagues=has_colleagues,
            is_last_head=teacher.is_head and has_colleagues and not other_head,
            heir=other_head if teacher.is_first else None,
        )

    @property
    def losses(self) -> tuple[list[int], list[int]]:
        return [each.pk for each in self.erased], self.pupil_ids


def erase_account(teacher: Teacher, shown: Outcome) -> list[Erasure]:
    """Delete the account at once, and return the erasures that a job must finish.

    There are none if it is gone already, may not go, or would take more or less than was shown.
    """
    with transaction.atomic():
        # Of two heads or co-teachers who leave at once, the second must see the first gone.
        school = (
            School.objects.select_for_update(no_key=True).filter(pk=teacher.school_id or 0).first()
        )
        account = Teacher.objects.select_for_update(no_key=True).filter(pk=teacher.pk).first()
        if not account:
            return []
        for classroom in account.classrooms.order_by("pk"):
            classes.lock(classroom)
        outcome = Outcome.for_account(account)
        if outcome.is_last_head or outcome.losses != shown.losses:
            return []
        begun = [erasure.begin(each) for each in outcome.erased] or [erasure.begin_scrubbing()]
        Link.objects.filter(email=account.email).delete()
        erasing_account.send(Teacher, teacher=account)
        erasure.delete_account(account)
        if outcome.heir:
            Teacher.objects.filter(pk=outcome.heir.pk).update(is_first=True)
        if school and not school.teachers.exists():
            school.delete()
    return begun
