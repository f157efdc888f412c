"""The record of what heads have done: writing in it, and who may read what."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from lessons.accounts.models import Teacher
from lessons.classrooms.colleagues import school_of
from lessons.classrooms.models import Classroom
from lessons.schools.models import Deed, Entry


def write(
    deed: Deed, head: Teacher, teacher: Teacher, witnesses: Iterable[Teacher], **more: Any
) -> Entry:
    entry = Entry.objects.create(
        school=school_of(head),
        deed=deed,
        head=head,
        head_name=signature(head),
        teacher=teacher,
        teacher_name=signature(teacher),
        **more,
    )
    entry.witnesses.set({teacher, *witnesses})
    return entry


def signature(teacher: Teacher) -> str:
    """With the login, since anyone can take a colleague's name."""
    return f"{teacher.name} ({teacher.username})"


def strike_out(teacher: Teacher, **_signal: object) -> None:
    """The teacher is erasing their account. The deeds stay on the record, without the name."""
    entries = Entry.objects.filter(school=teacher.school_id)
    entries.filter(head=teacher).update(head_name="")
    entries.filter(teacher=teacher).update(teacher_name="")
    own = signature(teacher)
    for entry in entries.filter(witnesses=teacher, deed=Deed.HANDED_ON):
        entry.former_names = ["" if name == own else name for name in entry.former_names]
        entry.save(update_fields=["former_names"])


def last_change_of_role(teacher: Teacher) -> int | None:
    changes = Entry.objects.filter(teacher=teacher, deed__in=[Deed.MADE_HEAD, Deed.STEPPED_DOWN])
    return changes.values_list("pk", flat=True).first()


def co_teachers_of(teacher: Teacher) -> QuerySet[Teacher]:
    return Teacher.objects.filter(classrooms__teachers=teacher).distinct()


def concerning(teacher: Teacher) -> QuerySet[Entry]:
    """What touched the teacher, or a class that they teach or taught."""
    witnessed = Q(pk__in=teacher.witnessed.values("pk"))
    return _entries(witnessed | _touching(teacher.classrooms.all()), school=teacher.school_id)


def readable_by(teacher: Teacher) -> QuerySet[Entry]:
    return _entries(school=teacher.school_id) if teacher.is_head else concerning(teacher)


def about(classroom: Classroom) -> QuerySet[Entry]:
    return _entries(_touching([classroom]))


def _touching(classes: Iterable[Classroom]) -> Q:
    """Whoever holds the link for a teacher's new password can get into that teacher's classes."""
    teachers = Teacher.objects.filter(classrooms__in=classes)
    return Q(classroom__in=classes) | Q(deed=Deed.RESET, teacher__in=teachers)


def _entries(*conditions: Q, **fields: Any) -> QuerySet[Entry]:
    return Entry.objects.filter(*conditions, **fields).select_related("classroom")
