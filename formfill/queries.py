"""Telling whether two querysets select the same rows, without running either."""

import datetime
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import EmptyResultSet, FullResultSet
from django.db.models import QuerySet


def rows_of(rows: "QuerySet[Any]") -> str:
    """Equal only for querysets of the same rows. It writes no more SQL than it must, which is slow."""
    query = rows.query
    is_one_table = query.count_active_tables() < 2 and not (query.select_related or query.extra_tables)
    if is_one_table and not (
        query.is_sliced or query.combinator or query.distinct_fields or query.annotations
    ):
        return f"{rows.model._meta.db_table} {conditions_of(rows)}"
    statement = statement_of(rows)
    return "none" if statement is None else spelled(*statement)


def statement_of(rows: "QuerySet[Any]", limit: int | None = None) -> tuple[str, tuple[Any, ...]] | None:
    """The SQL and its parameters, or None if there can be no rows."""
    query = rows.query.clone()
    query.set_limits(high=limit)
    try:
        sql, params = query.get_compiler(rows.db).as_sql()
    except EmptyResultSet:
        return None
    return sql, tuple(params)


def conditions_of(rows: "QuerySet[Any]") -> str:
    """The queryset's filters. Its columns, joined rows and order make no difference."""
    if not rows.query.where:
        return ""
    try:
        return spelled(*rows.query.get_compiler(rows.db).compile(rows.query.where))
    except FullResultSet:
        return ""
    except EmptyResultSet:
        return "none"


def spelled(sql: str, params: Iterable[object]) -> str:
    # A query that leaves out what has expired holds another moment each time it is built.
    return repr((sql, [param for param in params if not _is_moment(param)]))


def _is_moment(param: object) -> bool:
    """A datetime, as it is or as SQLite and MySQL spell it."""
    if isinstance(param, str) and len(param) in (19, 26) and param[10] == " ":
        try:
            param = datetime.datetime.fromisoformat(param)
        except ValueError:
            return False
    return isinstance(param, datetime.datetime)
