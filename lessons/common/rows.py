"""Reading and writing models on the way of every answer, with SQL that is written only once.

The ORM composes a statement afresh each time, and that was over half of an answer's cost. These
functions do only the plainest things: columns equal to values, on one model and its foreign keys.
They send no signals and call no `save`. Everywhere else, use the ORM.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)
Names = tuple[str, ...]

# Values that both databases' drivers take as they are.
PLAIN = {int, str, bool, float, type(None)}


def find(model: type[M], *related: str, lock: bool = False, **equal: Any) -> list[M]:
    """`filter(**equal).select_related(*related).order_by("pk")`, with no `None` in `equal`."""
    database = connections[DEFAULT_DB_ALIAS]
    statement = _select(model, related, tuple(equal))
    if lock and database.features.has_select_for_update:
        statement += " FOR UPDATE OF own"
    if any(type(value) is int and value.bit_length() > 63 for value in equal.values()):
        return []  # An id from a URL may be too long for any column.
    own, *others = _readers(model, related)
    found = []
    shared: dict[tuple[str, Any], Model | None] = {}
    for row in _fetch(database, statement, _prepared(database, model, equal)):
        instance = own.read(database, row)
        for name, reader in zip(related, others, strict=True):
            key = (name, row[reader.start])
            if key not in shared:
                shared[key] = None if key[1] is None else reader.read(database, row)
            instance._state.fields_cache[name] = shared[key]
        found.append(cast(M, instance))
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
    inserted = _fetch(database, _insert(model, if_new), _prepared(database, model, given))
    if inserted:
        instance.pk = inserted[0][0]
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return bool(inserted)


def update(instance: Model, changes: dict[str, Any], **expected: Any) -> bool:
    """Change the row, and the instance with it. False if the row is no longer as expected."""
    database, model = connections[DEFAULT_DB_ALIAS], type(instance)
    expected["id"] = instance.pk
    parameters = _prepared(database, model, changes) + _prepared(database, model, expected)
    with database.cursor() as cursor:
        cursor.execute(_update(model, tuple(changes), tuple(expected)), parameters)
        is_changed: bool = cursor.rowcount > 0
    if is_changed:
        for name, value in changes.items():
            setattr(instance, name, value)
    return is_changed


class _Reader(NamedTuple):
    """Makes an instance from its columns of a row."""

    model: type[Model]
    names: Names
    start: int
    converters: list[tuple[int, Callable[..., Any], Any]]

    def read(self, database: BaseDatabaseWrapper, row: Sequence[Any]) -> Model:
        columns = list(row[self.start : self.start + len(self.names)])
        for place, convert, column in self.converters:
            if columns[place] is not None:
                columns[place] = convert(columns[place], column, database)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, columns)


def _fetch(database: BaseDatabaseWrapper, statement: str, parameters: list[Any]) -> list[Any]:
    with database.cursor() as cursor:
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
    for each in [model, *(_target(model, name) for name in related)]:
        fields = _fields(each)
        converters = [
            (place, convert, column)
            for place, column in enumerate(field.cached_col for field in fields)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]
        readers.append(_Reader(each, tuple(field.attname for field in fields), start, converters))
        start += len(fields)
    return readers


# The statements. Every name in them comes from a model, and every value is a parameter.


@cache
def _select(model: type[Model], related: Names, equal: Names) -> str:
    columns = [f'own."{field.column}"' for field in _fields(model)]
    tables = f'"{model._meta.db_table}" own'
    for name in related:
        target, key = _target(model, name), _field(model, name)
        columns += [f'"{name}"."{field.column}"' for field in _fields(target)]
        tables += (
            f' LEFT JOIN "{target._meta.db_table}" "{name}" ON "{name}".id = own."{key.column}"'
        )
    where = " AND ".join(f"own.{each}" for each in _assigned(model, equal))
    return f"SELECT {', '.join(columns)} FROM {tables} WHERE {where} ORDER BY 1"


@cache
def _select_values(model: type[Model], names: Names, equal: Names) -> str:
    columns = ", ".join(f'"{_field(model, name).column}"' for name in names)
    where = " AND ".join(_assigned(model, equal))
    return f'SELECT {columns} FROM "{model._meta.db_table}" WHERE {where} ORDER BY 1'


@cache
def _insert(model: type[Model], if_new: bool) -> str:
    columns = [f'"{field.column}"' for field in _fields(model)[1:]]
    return (
        f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)})'
        f" VALUES ({', '.join(['%s'] * len(columns))})"
        f"{' ON CONFLICT DO NOTHING' if if_new else ''} RETURNING id"
    )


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


def _target(model: type[Model], name: str) -> type[Model]:
    return cast("type[Model]", _field(model, name).related_model)
