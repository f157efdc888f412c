"""All that is held on one child.

The tables are found from the models, so one that is added later cannot be forgotten.
"""

import json
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

from django.db.models import F, Model, QuerySet
from django.utils.translation import gettext as _

from lessons.classrooms.models import Classroom, Pupil
from lessons.play.models import StoredMove
from lessons.reports.exports.sheets import (
    answers_sheet,
    in_batches,
    local_time,
    operations_sheet,
    summary_sheet,
)
from lessons.reports.exports.spreadsheets import Cell, Sheet
from lessons.reports.periods import Period, last_day_ahead

# The file may be passed on, and must not let its reader in.
SECRETS = {"pictures", "token"}


def everything_on(pupil: Pupil) -> list[Sheet]:
    """Three sheets to read, then each of the database's tables as it is stored."""
    classroom = pupil.classroom
    period = Period.named("all", classroom.today(), last_day_ahead(classroom))
    return [
        summary_sheet([pupil], period),
        operations_sheet([pupil], period),
        answers_sheet(classroom, [pupil], period=None),
        *(stored_sheet(rows, classroom) for rows in _tables_about(pupil)),
    ]


def _tables_about(pupil: Pupil) -> Iterator[QuerySet[Any]]:
    yield Pupil.objects.filter(pk=pupil.pk)
    for relation in Pupil._meta.related_objects:
        model: type[Model] = relation.related_model  # type: ignore[assignment]
        yield model._default_manager.filter(**{relation.field.name: pupil})
    own_seat = {"table__seats__pupil": pupil, "table__seats__number": F("seat")}
    yield StoredMove.objects.filter(**own_seat)


def stored_sheet(rows: QuerySet[Any], classroom: Classroom) -> Sheet:
    meta = rows.model._meta
    columns = [field.attname for field in meta.concrete_fields]
    hidden = _("(secret, left out)")
    cells = (
        [hidden if name in SECRETS else _cell(getattr(row, name), classroom) for name in columns]
        for row in in_batches(rows.order_by("pk"), columns)
    )
    return Sheet(meta.db_table, columns, cells)


def _cell(value: object, classroom: Classroom) -> Cell:
    if isinstance(value, datetime):
        return local_time(value, classroom)
    if isinstance(value, bool):
        return int(value)
    if value is None or isinstance(value, str | int | date):
        return value
    return json.dumps(value, ensure_ascii=False, default=str)
