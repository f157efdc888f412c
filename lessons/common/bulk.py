"""Deleting more rows than one transaction may take while pupils are answering."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import IntegrityError, connection, transaction
from django.db.models import CASCADE, SET_NULL, ManyToOneRel, QuerySet

from lessons.common.jobs.progress import counted

ROWS_AT_ONCE = 200
# SQLite's writers keep no queue: they get in only if they find the lock free when they look.
REST_FOR_EACH_SECOND_LOCKED = 2


class Step(NamedTuple):
    rows: QuerySet[Any]
    # With none, the rows are deleted.
    column_to_empty: str = ""

    def statement(self, size: int) -> str:
        """The ORM's delete would look for dependants again, and hold the lock much longer."""
        meta = self.rows.model._meta
        chosen = f"WHERE {meta.pk.column} IN ({', '.join(['%s'] * size)})"
        if self.column_to_empty:
            return f"UPDATE {meta.db_table} SET {self.column_to_empty} = NULL {chosen}"  # noqa: S608
        return f"DELETE FROM {meta.db_table} {chosen}"  # noqa: S608


def delete(rows: QuerySet[Any], check: Callable[[], object] = lambda: None) -> None:
    """As ``rows.delete()``, in short transactions with a rest after each, dependants first.

    It can be stopped at any point and run again. ``check`` begins each transaction, and may raise.
    """
    with _sparing_the_disk():
        try:
            _delete(rows, check)
        except IntegrityError:  # A request that was in flight has added a dependant.
            _delete(rows, check)


def _delete(rows: QuerySet[Any], check: Callable[[], object]) -> None:
    steps = list(_steps(rows))
    for step in counted(steps, weights=_sizes(steps)):
        # In the order in which they are stored, so that a page is written once.
        ids = sorted(step.rows.values_list("pk", flat=True))
        for start in counted(range(0, len(ids), ROWS_AT_ONCE)):
            batch = ids[start : start + ROWS_AT_ONCE]
            with connection.cursor() as cursor:
                with transaction.atomic():
                    began = time.monotonic()
                    check()
                    cursor.execute(step.statement(len(batch)), batch)
                locked_for = time.monotonic() - began
                if connection.vendor == "sqlite" and not connection.in_atomic_block:
                    # Or it would fall to the next answer that found the log long.
                    cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
            time.sleep(locked_for * REST_FOR_EACH_SECOND_LOCKED)


@contextmanager
def _sparing_the_disk() -> Iterator[None]:
    """Let SQLite wait for the disk at the checkpoint, and not while it holds the lock."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA synchronous").fetchone()
        cursor.execute("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA synchronous = {usual}")


def _steps(rows: QuerySet[Any]) -> Iterator[Step]:
    meta = rows.model._meta
    relations = [
        each for each in meta.get_fields(include_hidden=True) if isinstance(each, ManyToOneRel)
    ]
    # The layers above go first, or an answer would lose its assignment only to be deleted next.
    relations.sort(key=lambda each: each.field.model._meta.app_label == meta.app_label)
    pointing = [(each, _pointing_at(rows, each)) for each in relations]
    for relation, dependants in pointing:
        if relation.on_delete == CASCADE:
            yield from _steps(dependants)
    for relation, dependants in pointing:
        if relation.on_delete == SET_NULL:
            yield Step(dependants, relation.field.attname)
    yield Step(rows)


def _pointing_at(rows: QuerySet[Any], relation: ManyToOneRel) -> QuerySet[Any]:
    return relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": rows})


def _sizes(steps: list[Step]) -> Iterator[int]:
    """Roughly: a table's first step leaves few of its rows to the later ones."""
    met = set()
    for found, _column in steps:
        yield 0 if found.model in met else found.count()
        met.add(found.model)
