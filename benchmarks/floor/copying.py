"""Growing a log by copying its rows, which is far quicker than answering."""

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Model


def copy_rows(model: type[Model], first: int, last: int, **changed: str) -> None:
    """``changed`` gives SQL for the columns that differ in the copy."""
    table, columns = model._meta.db_table, [field.column for field in model._meta.concrete_fields]
    values = ", ".join(changed.get(column, column) for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) "  # noqa: S608
            f"SELECT {values} FROM {table} WHERE id BETWEEN {first} AND {last}"
        )


def finish_copying(*models: type[Model]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")
