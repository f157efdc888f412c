"""Copy every model's rows from one database to another of the same schema, in steady memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

BATCH = 2000


@contextmanager
def sqlite_file(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A connection to a scratch database, which the ORM knows by its alias while it is open."""
    given: dict[str, object] = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    # Its pages may become the site's, and an erasure does not look for names in the free ones.
    given["OPTIONS"] = {"init_command": "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY"}
    complete = connections.configure_settings({"default": given})["default"]
    alias = str(path)
    connections[alias] = scratch = DatabaseWrapper(complete, alias)
    try:
        yield scratch
    finally:
        scratch.close()
        del connections[alias]


def replace_all(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace the target's rows, all or none, with the source's as they stood at one moment."""
    models = apps.get_models(include_auto_created=True)
    models = [model for model in models if model._meta.managed and not model._meta.proxy]
    with transaction.atomic(source.alias), transaction.atomic(target.alias):
        if source.vendor == "postgresql":
            with source.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        tables = [model._meta.db_table for model in models]
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        for model in models:
            _copy_rows(model, source, target)
        target.check_constraints()
        # Counters go along too: an erased pupil's number is never given to another.
        for model in models:
            if model._meta.auto_field and (last := last_id(model, source)):
                _set_last_id(model, target, last)


def _copy_rows(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    # Plain inserts, since saving a model would stamp its dates afresh.
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    quote = target.ops.quote_name
    insert = "INSERT INTO {} ({}) VALUES ({})".format(  # noqa: S608 (names from our models)
        quote(model._meta.db_table),
        ", ".join(quote(str(field.column)) for field in fields),
        ", ".join(["%s"] * len(fields)),
    )
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def last_id(model: type[Model], database: BaseDatabaseWrapper) -> int | None:
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [table, column])
        last: int | None = cursor.fetchone()[0]
    return last


def _set_last_id(model: type[Model], database: BaseDatabaseWrapper, last: int) -> None:
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, column, last])
