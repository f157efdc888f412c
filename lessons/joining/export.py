"""All that is held on an account and on its children, as a zip of spreadsheets that a job makes."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any
from zipfile import ZipFile

from django.db.models import ForeignObjectRel, Model, Q, QuerySet
from django.utils.translation import gettext as _

from lessons.accounts.models import Role, Teacher
from lessons.classrooms.models import Classroom, Pupil
from lessons.common.downloads import file_name
from lessons.common.jobs.progress import counted, scratch_folder
from lessons.common.jobs.store import Order, Queue
from lessons.reports.exports.everything import everything_on, stored_sheet
from lessons.reports.exports.spreadsheets import BYTES_AT_ONCE, Cell, Sheet, as_xlsx

# Windows unpacks no path of over 260 characters.
LONGEST_NAME = 50


def order_for(teacher: Teacher) -> Order:
    """The classes are part of the order, so whoever has lost one never gets a file that has it."""
    classes = list(teacher.classrooms.order_by("pk"))
    arguments = teacher.pk, [each.pk for each in classes]
    return Order(account_data, arguments, queue=Queue.LONG, also_about=(teacher, *classes))


def account_data(teacher_id: int, classroom_ids: list[int]) -> Iterator[bytes]:
    teacher = Teacher.objects.get(pk=teacher_id)
    classes = Classroom.objects.filter(pk__in=classroom_ids).order_by("pk")
    pupils = Pupil.objects.filter(classroom__in=classes).select_related("classroom").order_by("pk")
    with tempfile.TemporaryFile(dir=scratch_folder()) as file:
        with ZipFile(file, "w") as archive:
            _add(archive, _("My account"), [_account_sheet(teacher), *_sheets_naming(teacher)])
            subjects: list[Classroom | Pupil] = [*classes, *pupils]
            for each in counted(subjects):
                if isinstance(each, Pupil):
                    _add(archive, f"{_name(each.classroom)}/{_name(each)}", everything_on(each))
                else:
                    sheets = [stored_sheet(rows, each) for rows in _tables_about(each)]
                    _add(archive, f"{_name(each)}/{_name(each)}", sheets)
        file.seek(0)
        while piece := file.read(BYTES_AT_ONCE):
            yield piece


def _add(archive: ZipFile, name: str, sheets: Iterable[Sheet]) -> None:
    with archive.open(f"{name}.xlsx", "w") as member:
        member.writelines(as_xlsx(sheets))


def _name(subject: Classroom | Pupil) -> str:
    """With its number, since two may have one name."""
    return f"{file_name(str(subject)[:LONGEST_NAME])} ({subject.pk})"


def _account_sheet(teacher: Teacher) -> Sheet:
    roles = {Role.TEACHER: _("teacher"), Role.HEAD: _("head of a school"), Role.PARENT: _("parent")}
    rows: list[tuple[Cell, Cell]] = [
        (_("Your name"), teacher.name),
        (_("Login"), teacher.username),
        (_("Email address"), teacher.email),
        (_("Role"), roles[Role(teacher.role)]),
        (_("School"), teacher.school.name if teacher.school else ""),
        (_("Set this site up"), int(teacher.is_first)),
        (_("Last sign-in, UTC"), _in_utc(teacher.last_login)),
    ]
    return Sheet(_("My account"), [_("What is held"), _("Value")], rows)


def _sheets_naming(teacher: Teacher) -> Iterator[Sheet]:
    """Found from the models: invitations, the school's record, and whatever is added later."""
    naming: defaultdict[type[Model], Q] = defaultdict(Q)
    for relation in Teacher._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            naming[relation.field.model] |= Q(**{relation.field.name: teacher})
    for model, condition in naming.items():
        rows = model._default_manager.filter(condition).distinct()
        if model is not Classroom and not model._meta.auto_created and rows.exists():
            yield stored_sheet(rows, Classroom(time_zone="UTC"))


def _in_utc(moment: datetime | None) -> datetime | None:
    return moment.replace(tzinfo=None, microsecond=0) if moment else None


def _tables_about(classroom: Classroom) -> Iterator[QuerySet[Any]]:
    """Found from the models. One pupil's rows are in that pupil's file, wherever they are."""
    yield Classroom.objects.filter(pk=classroom.pk)
    in_pupils_files = {each.field.model: each.field for each in Pupil._meta.related_objects}
    for relation in Classroom._meta.related_objects:
        model = relation.field.model
        to_pupil = in_pupils_files.get(model)
        if model is Pupil or (to_pupil and not (to_pupil.null or to_pupil.many_to_many)):
            continue
        yield model._default_manager.filter(**{relation.field.name: classroom})
