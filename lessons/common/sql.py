"""Running the few named SQL statements on the way of every answer. Everywhere else, use the ORM.

The ORM composes a statement afresh each time, which takes several times as long as running it.
Each statement stands beside its use, and is spelt so that both databases take it.
"""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import DateTimeField, JSONField, Model

# For ``bulk_create``: PostgreSQL takes 65,535 values in a statement.
BATCH = 1000


def run(statement: str, values: Mapping[str, Any]) -> list[tuple[Any, ...]]:
    """The rows that the statement returns, if any. ``values`` may be a model's ``vars()``."""
    with connection.cursor() as cursor:
        cursor.execute(statement, {name: _written(values[name]) for name in _names_in(statement)})
        return list(cursor.fetchall()) if cursor.description else []


def fetch(statement: str, values: Mapping[str, Any], *models: type[Model]) -> list[list[Any]]:
    """For ``SELECT a.*, b.* …``: in each row an instance of each model, or None for no match."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        names = [column[0] for column in cursor.description]
        rows = [zip(names, row, strict=True) for row in cursor.fetchall()]
    return [[_instance(model, row) for model in models] for row in rows]


def _instance(model: type[Model], row: Iterator[tuple[str, Any]]) -> Model | None:
    names, times, documents = _columns_of(model)
    columns = dict(islice(row, len(names)))
    if columns["id"] is None:
        return None
    # Django runs both databases in UTC, but only PostgreSQL says so.
    columns |= {name: columns[name].replace(tzinfo=UTC) for name in times if columns[name]}
    columns |= {name: json.loads(columns[name]) for name in documents}
    return model.from_db(DEFAULT_DB_ALIAS, names, [columns[name] for name in names])


@cache
def _columns_of(model: type[Model]) -> list[list[str]]:
    fields = model._meta.concrete_fields
    kinds = object, DateTimeField, JSONField
    return [[field.attname for field in fields if isinstance(field, kind)] for kind in kinds]


@cache
def _names_in(statement: str) -> set[str]:
    return set(re.findall(r"%\((\w+)\)s", statement))


def _written(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return json.dumps(value) if isinstance(value, dict | list) else value
