"""Giving work to a class, a group or a pupil."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.assignments.faults import faults_of, in_the_dates
from lessons.assignments.reach import ClassPlans, Preview
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Assignment


def preview(assignments: Sequence[Assignment], ends_blockers: bool = False) -> list[Preview]:
    """What these would change, or a refusal. They are for different pupils of one class."""
    for assignment in assignments:
        if faults := faults_of(assignment):
            raise ValidationError(faults)
    plans = ClassPlans(assignments[0].classroom)
    previews = [plans.preview(each, ends_blockers) for each in assignments]
    if all(each.fits_nobody for each in previews):
        raise ValidationError(
            _(
                "Nobody would get this work: it needs higher numbers or serpents, which “Extra "
                "support” on the pupil’s page leaves out."
            )
        )
    return previews


@transaction.atomic
def assign(assignments: Sequence[Assignment], ends_blockers: bool = False) -> list[Preview]:
    """Store each that changes something. The same work set again starts afresh."""
    lock(assignments[0].classroom)
    previews = preview(assignments, ends_blockers)
    for each in previews:
        if not (each.is_needless or each.fits_nobody):
            for earlier in filter(None, [each.twin, *each.blockers * ends_blockers]):
                set_ended(earlier, True)
            each.assignment.save()
    return previews


def change_target(assignment: Assignment, **target: Any) -> None:
    """Only the goal and the dates may change, since past answers count toward the rest."""
    for name, value in target.items():
        setattr(assignment, name, value)
    if faults := in_the_dates(assignment, assignment.classroom.today()):
        raise ValidationError(faults)
    assignment.save(update_fields=list(target))


def set_ended(assignment: Assignment, is_ended: bool) -> None:
    """One that is opened again stands as if it had never ended."""
    assignment.ended_at = (assignment.ended_at or timezone.now()) if is_ended else None
    assignment.save(update_fields=["ended_at"])
