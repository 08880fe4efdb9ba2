"""Thousands of rows written at once, by plain SQL, so that the club's lock is soon free again.

The ORM's own bulk writes take several times as long as the database does. No signal is sent, and
no `auto_now` is filled in.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, groupby
from operator import attrgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState

from web.rows import id_list

M = TypeVar("M", bound=Model)

# SQLite takes 32,766 values in one statement.
_VALUES_AT_ONCE = 10_000
_AS_THEY_ARE = (models.IntegerField, models.CharField, models.BooleanField)


def new_row(model: type[M], **values: Any) -> M:
    """As `model(**values)`, in a fifth of the time."""
    fixed, fresh, relations = _defaults(model)
    row = model.__new__(model)
    own = vars(row)
    own.update(fixed, _state=ModelState())
    for name, make in fresh.items():
        own[name] = make()
    for name, value in values.items():
        if field := relations.get(name):
            _relate(row, field, value)
        else:
            setattr(row, name, value)
    return row


def partly_read(model: type[M], names: Iterable[str], values: Iterable[Any]) -> M:
    """A row from `values_list`, as `only` would give it, in a quarter of the time."""
    row = model.__new__(model)
    vars(row).update(zip(names, values, strict=True), _state=ModelState())
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def relate(row: Model, **others: Model) -> None:
    """Set foreign keys, in a fifth of the time that assigning them takes."""
    for name, other in others.items():
        _relate(row, row._meta.get_field(name), other)


def _relate(row: Model, field: Any, other: Model | None) -> None:
    vars(row)[field.attname] = other and other.pk
    field.set_cached_value(row, other)


def insert_all(rows: Sequence[Model]) -> None:
    """Save new rows of one model, and give each its id. Those they refer to must have theirs."""
    if not rows:
        return
    meta, ids = rows[0]._meta, list[int]()
    fields = [field for field in meta.concrete_fields if field != meta.auto_field]
    stored, at_once = [_column(rows, field) for field in fields], _VALUES_AT_ONCE // len(fields)
    marks = [_mark(column) for column in stored]
    passed = (column for column, mark in zip(stored, marks, strict=True) if mark == "%s")
    values, one = list(zip(*passed, strict=True)), f"({', '.join(marks)})"
    columns = ", ".join(f'"{field.column}"' for field in fields)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for start in range(0, len(rows), at_once):
            some = values[start : start + at_once]
            cursor.execute(
                f"INSERT INTO {meta.db_table} ({columns}) VALUES {', '.join([one] * len(some))}"
                " RETURNING id",
                list(chain.from_iterable(some)),
            )
            # They are given out in order, though SQLite may return them in any.
            ids += sorted(id for (id,) in cursor.fetchall())
    for row, id in zip(rows, ids, strict=True):
        row.pk, row._state.adding, row._state.db = id, False, DEFAULT_DB_ALIAS


def upsert_all(rows: Sequence[Model], *, unique: Sequence[str]) -> None:
    """Save rows of one model, each in the place of any that has the same `unique` fields."""
    if not rows:
        return
    meta = rows[0]._meta
    fields: list[Any] = [field for field in meta.concrete_fields if field != meta.auto_field]
    keys = [f'"{field.column}"' for field in fields if field.name in unique]
    columns = [f'"{field.column}"' for field in fields]
    changes = ", ".join(f"{each} = excluded.{each}" for each in columns if each not in keys)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {meta.db_table} ({', '.join(columns)})"
            f" VALUES ({', '.join(['%s'] * len(fields))})"
            f" ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {changes}",
            _stored(rows, fields),
        )


def update_all(rows: Sequence[Model], names: Iterable[str]) -> None:
    """Store these fields of rows of one model."""
    if not rows:
        return
    meta = rows[0]._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(
            f"UPDATE {meta.db_table} SET {columns} WHERE id = %s", _stored(rows, [*fields, meta.pk])
        )


def delete_all(rows: QuerySet[Any], *, protected_too: bool = False) -> None:
    """Delete `rows` and all that cascades from them, without loading any.

    With `protected_too`, whatever protects them goes as well. Without, it fails the commit.
    """
    if ids := id_list(rows.order_by().values_list("id", flat=True)):
        ways = (models.CASCADE, models.PROTECT) if protected_too else (models.CASCADE,)
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            _delete(cursor, rows.model, f"id IN ({ids})", ways, [])


def _delete(cursor: Any, model: Any, where: str, ways: tuple[Any, ...], path: list[Any]) -> None:
    """Delete rows, dependants first. No relation is followed in a circle."""
    meta = model._meta
    fields = meta.get_fields(include_hidden=True)
    relations = [f for f in fields if not f.concrete and (f.one_to_many or f.one_to_one)]
    if relations:
        # Read level by level: PostgreSQL can take minutes over subqueries nested six deep.
        cursor.execute(f'SELECT "{meta.pk.column}" FROM {meta.db_table} WHERE {where}')
        if not (ids := id_list(id for (id,) in cursor.fetchall())):
            return
    for relation in relations:
        other, column = relation.related_model, relation.field.column
        theirs = f'"{column}" IN ({ids})'
        if relation.on_delete is models.SET_NULL:
            cursor.execute(f'UPDATE {other._meta.db_table} SET "{column}" = NULL WHERE {theirs}')
        elif relation.on_delete in ways and relation not in path:
            _delete(cursor, other, theirs, ways, [*path, relation])
    cursor.execute(f"DELETE FROM {meta.db_table} WHERE {where}")


def _mark(column: list[Any]) -> str:
    """What stands for a column's values in a statement. These three are slow to pass to SQLite."""
    for constant, word in ((None, "NULL"), (True, "TRUE"), (False, "FALSE")):
        if all(value is constant for value in column):
            return word
    return "%s"


def _stored(rows: Sequence[Model], fields: Sequence[Any]) -> list[tuple[Any, ...]]:
    return list(zip(*(_column(rows, field) for field in fields), strict=True))


def _column(rows: Sequence[Model], field: Any) -> list[Any]:
    """Each row's value as the driver takes it. Shared or repeated ones are converted once."""
    values = list(map(attrgetter(field.attname), rows))
    if isinstance(field.target_field if field.is_relation else field, _AS_THEY_ARE):
        return values
    connection, column = connections[DEFAULT_DB_ALIAS], list[Any]()
    if isinstance(field, models.DateTimeField):
        times = {value: field.get_db_prep_save(value, connection) for value in set(values)}
        return [times[value] for value in values]
    converted: dict[int, Any] = {}
    for value, run in groupby(values):
        if id(value) not in converted:
            converted[id(value)] = field.get_db_prep_save(value, connection)
        column += [converted[id(value)]] * len(list(run))
    return column


@cache
def _defaults(model: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """A model's fixed defaults, what makes each of the others, and its foreign keys."""
    fields = model._meta.concrete_fields
    fresh = {f.attname: f.default for f in fields if f.has_default() and callable(f.default)}
    fixed = {f.attname: f.get_default() for f in fields if f.attname not in fresh}
    return fixed, fresh, {field.name: field for field in fields if field.is_relation}
