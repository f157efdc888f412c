"""Erasing children for good: out of sight at once, and then their record, a little at a time."""

import math
import secrets
import time
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import connection, models, transaction
from django.dispatch import Signal
from django.utils import timezone

from lessons.accounts.models import Teacher
from lessons.classrooms.alike import mark_namesakes
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Classroom, Erasure, FormerName, ParentLink, Pupil
from lessons.classrooms.scrubbing import scrub
from lessons.common import bulk, clock
from lessons.common.jobs import store
from lessons.common.jobs.progress import counted
from lessons.common.jobs.runners import see_to

# Sent with `pupil_ids` as they go out of sight, for what other pages would still show of them.
# They go to the class `hidden`, which is then deleted with all that belongs to it.
erasing = Signal()
# Sent with that `classroom_id`. Receivers add to `leftovers` the querysets of rows that must go
# with it, although no foreign key says so.
finding_leftovers = Signal()

# For the teacher to come back and read that it is done.
REMEMBERED_FOR = timedelta(days=1)


def erase(subject: Pupil | Classroom) -> bool:
    """Erase a pupil or a class in this process. False if traces may remain in the files."""
    erasure = begin(subject)
    finish(erasure.pk, erasure.began_at.isoformat())
    erasure.refresh_from_db()
    return erasure.finished_at is not None


def begin(subject: Pupil | Classroom, teacher: Teacher | None = None) -> Erasure:
    """Blank the names, and close every way to the rest, in one short transaction."""
    classroom = subject.classroom if isinstance(subject, Pupil) else subject
    with transaction.atomic():
        lock(classroom)
        pupils = classroom.pupils.all()
        if isinstance(subject, Pupil):
            pupils = pupils.filter(pk=subject.pk)
        ids = list(pupils.values_list("pk", flat=True))
        # A class's exports of checks still name a pupil who has moved away.
        former = FormerName.objects.filter(pupil__in=ids)
        named_in = {classroom.pk, *former.values_list("classroom", flat=True)}
        former.delete()
        ParentLink.objects.filter(pupil__in=ids).delete()
        hidden = Classroom.objects.create() if isinstance(subject, Pupil) else classroom
        erasing.send(Pupil, pupil_ids=ids, hidden=hidden)
        _close(hidden)
        pupils.update(classroom=hidden, given_name="", family_name="", comment="", is_archived=True)
        if isinstance(subject, Pupil):
            _leave_the_others(subject)
            mark_namesakes(classroom)
        # Two taps may both have found the class.
        new = {"teacher": teacher, "time_zone": classroom.time_zone}
        erasure, _is_new = Erasure.objects.get_or_create(classroom_number=hidden.pk, defaults=new)
    store.discard(lambda job: any(_names_pupils_of(job, each) for each in named_in))
    return erasure


def begin_scrubbing() -> Erasure:
    """An erasure of an empty class, which clears the files of names that were deleted otherwise."""
    return begin(Classroom.objects.create())


def delete_account(teacher: Teacher) -> None:
    """Within a transaction. The account's export goes with it."""
    number = teacher.pk
    teacher.delete()
    transaction.on_commit(lambda: store.discard(lambda job: job.is_also_about(Teacher, number)))


def erase_colleague(teacher: Teacher) -> None:
    """Within a transaction, for an account whose classes stay. Nobody waits for the scrubbing."""
    delete_account(teacher)
    transaction.on_commit(partial(carry_on, begin_scrubbing(), patience=0))


def carry_on(erasure: Erasure, *, patience: float, unless_tried_within: float = 0) -> store.Job:
    """Have a job finish it."""
    arguments = erasure.pk, erasure.began_at.isoformat()
    order = store.Order(finish, arguments, queue=store.Queue.ERASING)
    return see_to(order, asked_at=time.time() - unless_tried_within, patience=patience)


def finish(erasure_id: int, began_at: str) -> None:
    """Delete all that is left. It can be stopped anywhere, and run again."""
    this = Erasure.objects.filter(pk=erasure_id, began_at=datetime.fromisoformat(began_at))
    number = this.get().classroom_number
    leftovers: list[models.QuerySet[Any]] = []
    finding_leftovers.send(Classroom, classroom_id=number, leftovers=leftovers)
    halves: list[list[models.QuerySet[Any]]] = [leftovers, [Classroom.objects.filter(pk=number)]]
    for half in counted(halves):
        for rows in counted(half):
            # A restore may bring the class back meanwhile, and then no more of it must go.
            bulk.delete(rows, check=this.get)
    if scrub():
        this.update(finished_at=timezone.now())


def finish_all() -> None:
    """Take up what a stopped server or a busy database has left."""
    for erasure in Erasure.objects.filter(finished_at=None):
        carry_on(erasure, patience=math.inf)
    finished = Erasure.objects.exclude(finished_at=None)
    finished.exclude(finished_at__range=clock.last(REMEMBERED_FOR)).delete()


class Expiry(NamedTuple):
    # When the last automatic backup with the erased data is deleted.
    day: date
    # A database server has logs and backups of its own, which this program cannot reach.
    is_all: bool


def last_backup_expires(subject: Classroom | Erasure) -> Expiry:
    moment = (isinstance(subject, Erasure) and subject.finished_at) or timezone.now()
    today = moment.astimezone(ZoneInfo(subject.time_zone)).date()
    return Expiry(today + timedelta(settings.BACKUP_DAYS), connection.vendor == "sqlite")


def _names_pupils_of(job: store.Job, classroom_id: int) -> bool:
    return job.classroom_id == classroom_id or job.is_also_about(Classroom, classroom_id)


def _leave_the_others(pupil: Pupil) -> None:
    """Classmates play on, with the pupil's seat nameless."""
    pupil.groups.clear()
    for relation in Pupil._meta.related_objects:
        if relation.on_delete == models.SET_NULL:
            field = relation.field
            field.model._base_manager.filter(**{field.name: pupil}).update(**{field.name: None})


def _close(classroom: Classroom) -> None:
    # Only digits can be typed as a code.
    Classroom.objects.filter(pk=classroom.pk).update(name="", code=f"-{secrets.token_urlsafe(5)}")
    classroom.teachers.clear()
    classroom.invitations.all().delete()
