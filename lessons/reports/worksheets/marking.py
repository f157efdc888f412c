"""The marks that a teacher enters from a worksheet, and their way into the pupil's record."""

from collections.abc import Collection, Iterator

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from lessons.answers import from_paper
from lessons.answers.from_paper import Marked
from lessons.answers.models import Round
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Pupil
from lessons.classrooms.pupils import pupils_of
from lessons.curriculum.plan.day import Plan
from lessons.curriculum.tasks import Task
from lessons.journey.plans import plans_for
from lessons.reports.models import PrintedSheet, SheetMarks


def marks_of(sheet: PrintedSheet, pupil: Pupil) -> SheetMarks | None:
    return sheet.marks.filter(pupil=pupil).first()


@transaction.atomic
def enter(
    sheet: PrintedSheet,
    pupil: Pupil,
    missed: Collection[int],
    untried: Collection[int],
    seen: int | None,
) -> SheetMarks:
    """Problems are numbered from 1. ``seen`` is the id of the marks that these replace."""
    if len(set(untried)) == len(sheet.tasks):
        raise ValidationError(_("No problem was tried, so there is nothing to save."))
    marks = SheetMarks(
        sheet=sheet, pupil=pupil, missed=sorted({*missed} - {*untried}), untried=sorted({*untried})
    )
    lock(pupil.classroom)
    before = marks_of(sheet, pupil)
    # The same marks again are a form sent twice.
    if before and (before.missed, before.untried) == (marks.missed, marks.untried):
        return before
    _check_seen(before, seen)
    marks.round = before.round if before else Round.objects.create(pupil=pupil)
    from_paper.enter(marks.round, pupil, list(_marked(marks, plans_for([pupil])[pupil.pk])))
    if before:
        before.delete()
    marks.save()
    return marks


@transaction.atomic
def remove(sheet: PrintedSheet, pupil: Pupil, seen: int | None) -> bool:
    """False if there were no marks."""
    lock(pupil.classroom)
    if before := marks_of(sheet, pupil):
        _check_seen(before, seen)
        from_paper.take_back(before.round, pupil)
    return bool(before)


def next_after(sheet: PrintedSheet, pupil: Pupil) -> Pupil | None:
    """Who has no marks yet on a sheet for all, further down the register."""
    if sheet.pupil_id:
        return None
    pupils, marked = pupils_of(pupil.classroom), set(sheet.marks.values_list("pupil", flat=True))
    below = pupils[pupils.index(pupil) :] if pupil in pupils else []
    return next((each for each in below if each.pk not in marked), None)


def _check_seen(marks: SheetMarks | None, seen: int | None) -> None:
    if (marks and marks.pk) != seen:
        message = _("Nothing was saved: this pupil’s result has just changed. Look, and try again.")
        raise ValidationError(message)


def _marked(marks: SheetMarks, plan: Plan) -> Iterator[Marked]:
    for number, task in enumerate(marks.sheet.tasks, 1):
        if number not in marks.untried:
            yield Marked(number, task, number not in marks.missed, _assignment_for(task, plan))


def _assignment_for(task: Task, plan: Plan) -> int | None:
    """A worksheet is practice: it is no game, and no lesson."""
    for errand in plan.live_errands:
        if not (errand.work.game or errand.work.lesson) and task.item in errand.work.facts:
            return errand.number
    return None
