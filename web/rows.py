"""Rows read or changed by plain SQL, for the few queries of every tap and poll.

The ORM takes ten times as long to compose such a query as the database takes to answer it.
Everywhere else, use the ORM.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


def fetch(model: type[M], where: str, *values: Any) -> M | None:
    """Return the row that matches `where`, or `None`. `where` is SQL with a `%s` for each value."""
    connection = connections[DEFAULT_DB_ALIAS]
    select, names, converters = _reading(model)
    found = _first(f"{select} WHERE {where}", values)
    if found is None:
        return None
    row = list(found)
    for index, column, convert in converters:
        if row[index] is not None:
            row[index] = convert(row[index], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, names, row)


def follow(row: Model, *path: str) -> bool:
    """Load a chain of required foreign keys from `row`, as `select_related` would have.

    Returns whether it is whole: each link is its own query, so one may have been deleted meanwhile.
    """
    for name in path:
        field: Any = row._meta.get_field(name)
        related = fetch(field.related_model, "id = %s", getattr(row, field.attname))
        if related is None:
            return False
        setattr(row, name, related)
        row = related
    return True


def listed(model: type[Model], pk: int, names: tuple[str, ...]) -> tuple[Any, ...] | None:
    """Return one row's `values_list(*names)` as the database's driver gives it, or `None`."""
    return _first(_listing(model, names), (pk,))


def select(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    """Return the rows of `sql`, which has a `%s` for each value, as the driver gives them."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall()


def id_list(ids: Iterable[int]) -> str:
    """Return ids as SQL, for `IN (…)`. Anything but a whole number raises."""
    return ", ".join(f"{id:d}" for id in ids)


def update(row: Model, values: Mapping[str, Any]) -> None:
    """Store those of `values` that differ, and set them on `row`. No signal is sent."""
    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    if not changed:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields: list[Any] = [meta.get_field(name) for name in changed]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    stored = [
        field.get_db_prep_save(value, connection)
        for field, value in zip(fields, changed.values(), strict=True)
    ]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {meta.db_table} SET {columns} WHERE id = %s", (*stored, row.pk))
    for name, value in changed.items():
        setattr(row, name, value)


def _first(sql: str, values: tuple[Any, ...]) -> tuple[Any, ...] | None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        try:
            cursor.execute(sql, values)
        except OverflowError:  # an id too large for SQLite to hold
            return None
        return cursor.fetchone()


@cache
def _listing(model: type[Model], names: tuple[str, ...]) -> str:
    one = model._default_manager.filter(pk=1).order_by()
    return one.values_list(*names).query.sql_with_params()[0]


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    fields: list[Any] = list(meta.concrete_fields)
    columns = [field.get_col(meta.db_table) for field in fields]
    converters = [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    quoted = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {quoted} FROM {meta.db_table}", [field.attname for field in fields], converters
