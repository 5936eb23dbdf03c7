"""Telling whether two querysets select the same rows, without running either."""

import datetime
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import EmptyResultSet, FullResultSet
from django.db.models import QuerySet


def conditions_of(rows: "QuerySet[Any]") -> str:
    """The queryset's filters. Its columns, joined rows and order make no difference."""
    if not rows.query.where:
        return ""
    try:
        return spelled(*rows.query.clone().get_compiler(rows.db).compile(rows.query.where))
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
