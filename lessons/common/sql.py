"""Running the few named SQL statements on the way of every answer. Everywhere else, use the ORM.

The ORM composes a statement afresh each time, which takes several times as long as running it.
Each statement stands beside its use, and is spelt so that both databases take it.
"""

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import DateTimeField, JSONField, Model

# For ``bulk_create``: PostgreSQL takes 65,535 values in a statement.
BATCH = 1000


def run(statement: str, values: Mapping[str, Any]) -> list[tuple[Any, ...]]:
    """The rows that the statement returns, if any. ``values`` may be a model's ``vars()``."""
    with connection.cursor() as cursor:
        cursor.execute(statement, {name: _written(values[name]) for name in _names_in(statement)})
        return list(cursor.fetchall()) if cursor.description else []


def fetch(statement: str, values: Mapping[str, Any], *models: type[Model]) -> list[tuple[Any, ...]]:
    """For ``SELECT a.*, b.* …``: in each row an instance of each model, or None for no match.

    A record that stands in several rows is one object.
    """
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        layouts = _layouts(tuple(column[0] for column in cursor.description), models)
        rows = cursor.fetchall()
    return list(zip(*(layout.instances_in(rows) for layout in layouts), strict=True))


class _Layout(NamedTuple):
    """Where a model's columns stand in a statement's rows."""

    model: type[Model]
    names: list[str]
    places: list[int]
    # Which of the model's fields are times, and which are JSON.
    times: list[int]
    documents: list[int]

    def instances_in(self, rows: list[tuple[Any, ...]]) -> list[Model | None]:
        id_at = self.places[0]
        distinct = {row[id_at]: row for row in rows if row[id_at] is not None}
        instances = {pk: self._instance_in(row) for pk, row in distinct.items()}
        return [instances.get(row[id_at]) for row in rows]

    def _instance_in(self, row: tuple[Any, ...]) -> Model:
        values = [row[place] for place in self.places]
        # Django runs both databases in UTC, but only PostgreSQL says so.
        for at in self.times:
            values[at] = values[at] and values[at].replace(tzinfo=UTC)
        for at in self.documents:
            values[at] = json.loads(values[at])
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)


@cache
def _layouts(columns: tuple[str, ...], models: tuple[type[Model], ...]) -> list[_Layout]:
    layouts, start = [], 0
    for model in models:
        fields = model._meta.concrete_fields
        names, end = [field.attname for field in fields], start + len(fields)
        times, documents = (
            [at for at, field in enumerate(fields) if isinstance(field, kind)]
            for kind in (DateTimeField, JSONField)
        )
        places = [columns.index(name, start, end) for name in names]
        layouts.append(_Layout(model, names, places, times, documents))
        start = end
    return layouts


@cache
def _names_in(statement: str) -> set[str]:
    return set(re.findall(r"%\((\w+)\)s", statement))


def _written(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return json.dumps(value) if isinstance(value, (dict, list)) else value
