"""Reading and writing models on the way of every answer, with SQL that is written only once.

The ORM composes a statement afresh each time, and that was over half of an answer's cost. These
functions do only the plainest things: columns equal to values, on one model and its foreign keys.
They send no signals, and call no `__init__` or `save`. Everywhere else, use the ORM.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
Names = tuple[str, ...]

# Values that both databases' drivers take as they are.
PLAIN = {int, str, bool, float, type(None)}


def find(model: type[M], *related: str, lock: bool = False, **equal: Any) -> list[M]:
    """`filter(**equal).select_related(*related).order_by("pk")`, with no `None` in `equal`.

    A relation is named before any that goes through it: `"pupil", "pupil__classroom"`.
    """
    database = connections[DEFAULT_DB_ALIAS]
    statement = _select(model, related, tuple(equal))
    if lock and database.features.has_select_for_update:
        statement += " FOR UPDATE OF own"
    own, *others = _readers(model, related)
    found = []
    shared: dict[tuple[int, Any], Model] = {}
    for row in _fetch(database, statement, _prepared(database, model, equal)):
        joined = {"": own.read(database, row)}
        for reader in others:
            if (key := (reader.start, row[reader.start]))[1] is not None:
                shared[key] = joined[reader.path] = shared.get(key) or reader.read(database, row)
            through, _, name = reader.path.rpartition("__")
            if through in joined:
                joined[through]._state.fields_cache[name] = joined.get(reader.path)
        found.append(cast(M, joined[""]))
    return found


def values(model: type[Model], *columns: str, **equal: Any) -> list[tuple[Any, ...]]:
    """Like `values_list`, for text and whole numbers. Ordered by the first column."""
    database = connections[DEFAULT_DB_ALIAS]
    statement = _select_values(model, columns, tuple(equal))
    return _fetch(database, statement, _prepared(database, model, equal))


def insert(instance: Model, *, if_new: bool = False) -> bool:
    """With `if_new`, a row that a unique constraint refuses gives False rather than an error."""
    database, model = connections[DEFAULT_DB_ALIAS], type(instance)
    given = {field.attname: vars(instance)[field.attname] for field in _fields(model)[1:]}
    ending = " ON CONFLICT DO NOTHING RETURNING id" if if_new else " RETURNING id"
    statement = _insert(model, tuple(given), 1) + ending
    inserted = _fetch(database, statement, _prepared(database, model, given))
    if inserted:
        instance.pk = inserted[0][0]
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return bool(inserted)


def insert_many(model: type[Model], columns: Names, values: Sequence[Sequence[Any]]) -> None:
    """In one statement, for text, whole numbers and truth values."""
    execute(_insert(model, columns, len(values)), [*chain.from_iterable(values)])


def execute(statement: str, parameters: Sequence[Any]) -> None:
    with _cursor(connections[DEFAULT_DB_ALIAS]) as cursor:
        cursor.execute(statement, parameters)


def update(instance: Model, changes: dict[str, Any], **expected: Any) -> bool:
    """Change the row, and the instance with it. False if the row is no longer as expected."""
    database, model = connections[DEFAULT_DB_ALIAS], type(instance)
    expected["id"] = instance.pk
    parameters = _prepared(database, model, changes) + _prepared(database, model, expected)
    with _cursor(database) as cursor:
        cursor.execute(_update(model, tuple(changes), tuple(expected)), parameters)
        is_changed: bool = cursor.rowcount > 0
    if is_changed:
        for name, value in changes.items():
            setattr(instance, name, value)
    return is_changed


class _Reader(NamedTuple):
    """Makes an instance from its columns of a row."""

    model: type[Model]
    # The relation that leads to it.
    path: str
    names: Names
    start: int
    converters: list[tuple[str, Callable[..., Any], Any]]

    def read(self, database: BaseDatabaseWrapper, row: Sequence[Any]) -> Model:
        instance = self.model.__new__(self.model)
        fields = vars(instance)
        fields.update(zip(self.names, row[self.start :], strict=False))
        for name, convert, column in self.converters:
            if fields[name] is not None:
                fields[name] = convert(fields[name], column, database)
        instance._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        return instance


def _cursor(database: BaseDatabaseWrapper) -> CursorWrapper:
    """PostgreSQL takes longer to plan these statements than to run them, so it keeps the plans.

    That needs values bound on the server. The ORM is left as it is, since a statement can then
    hold only 65,535 of them.
    """
    cursor = database.cursor()
    if database.vendor == "postgresql":
        cursor.cursor = database.Database.Cursor(database.connection)  # type: ignore[attr-defined]
    return cursor


def _fetch(database: BaseDatabaseWrapper, statement: str, parameters: list[Any]) -> list[Any]:
    with _cursor(database) as cursor:
        cursor.execute(statement, parameters)
        return list(cursor.fetchall())


def _prepared(
    database: BaseDatabaseWrapper, model: type[Model], given: dict[str, Any]
) -> list[Any]:
    return [
        value
        if type(value) in PLAIN
        else _field(model, name).get_db_prep_save(getattr(value, "pk", value), database)
        for name, value in given.items()
    ]


@cache
def _readers(model: type[Model], related: Names) -> list[_Reader]:
    readers, start = [], 0
    for path in ("", *related):
        target = _target(model, path)
        fields = _fields(target)
        converters = [
            (field.attname, convert, field.cached_col)
            for field in fields
            for convert in connection.ops.get_db_converters(field.cached_col)
            + field.cached_col.get_db_converters(connection)
        ]
        names = tuple(field.attname for field in fields)
        readers.append(_Reader(target, path, names, start, converters))
        start += len(fields)
    return readers


# The statements. Every name in them comes from a model, and every value is a parameter.


@cache
def _select(model: type[Model], related: Names, equal: Names) -> str:
    columns = [f'own."{field.column}"' for field in _fields(model)]
    tables = f'"{model._meta.db_table}" own'
    for path in related:
        through, _, name = path.rpartition("__")
        target, key = _target(model, path), _field(_target(model, through), name)
        columns += [f'"{path}"."{field.column}"' for field in _fields(target)]
        tables += (
            f' LEFT JOIN "{target._meta.db_table}" "{path}"'
            f' ON "{path}".id = "{through or "own"}"."{key.column}"'
        )
    where = " AND ".join(f"own.{each}" for each in _assigned(model, equal))
    return f"SELECT {', '.join(columns)} FROM {tables} WHERE {where} ORDER BY 1"


@cache
def _select_values(model: type[Model], names: Names, equal: Names) -> str:
    columns = ", ".join(f'"{_field(model, name).column}"' for name in names)
    where = " AND ".join(_assigned(model, equal))
    return f'SELECT {columns} FROM "{model._meta.db_table}" WHERE {where} ORDER BY 1'


@cache
def _insert(model: type[Model], names: Names, count: int) -> str:
    columns = ", ".join(f'"{_field(model, name).column}"' for name in names)
    row = f"({', '.join(['%s'] * len(names))})"
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {", ".join([row] * count)}'


@cache
def _update(model: type[Model], changes: Names, expected: Names) -> str:
    return (
        f'UPDATE "{model._meta.db_table}" SET {", ".join(_assigned(model, changes))}'
        f" WHERE {' AND '.join(_assigned(model, expected))}"
    )


def _assigned(model: type[Model], names: Names) -> list[str]:
    return [f'"{_field(model, name).column}" = %s' for name in names]


@cache
def _fields(model: type[Model]) -> "Sequence[Field[Any, Any]]":
    """The primary key first."""
    return model._meta.concrete_fields


@cache
def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    return cast("Field[Any, Any]", model._meta.get_field(name))


def _target(model: type[Model], path: str) -> type[Model]:
    for name in filter(None, path.split("__")):
        model = cast("type[Model]", _field(model, name).related_model)
    return model
