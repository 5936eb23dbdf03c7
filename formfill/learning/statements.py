"""Statements that saves and fills repeat, and that the ORM takes longer to compile than to run."""

from functools import cache
from typing import Any

from django.db import connections, router
from django.db.models import Model

from formfill.models import LearnedModel, Owned

# It holds until the end of the transaction, and so for the commit.
WITHOUT_WAITING_FOR_THE_DISK = " RETURNING set_config('synchronous_commit', 'off', true)"


def insert(row: Owned, *, durable: bool = True) -> None:
    """Leaves the row without its key. One that need not be durable may be lost if the database crashes."""
    connection = connections[router.db_for_write(type(row))]
    fields = _given_fields(type(row))
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    sql = _insert_sql(type(row), connection.alias)
    with connection.cursor() as cursor:
        if not durable and connection.vendor == "postgresql" and _commits_alone(connection):
            sql += WITHOUT_WAITING_FOR_THE_DISK
        cursor.execute(sql, values)


def stamp_of(subject: str, tenant: str, using: str) -> object:
    """What changes whenever a model is stored, or None if there is none."""
    with connections[using].cursor() as cursor:
        cursor.execute(_stamp_sql(using), [subject, tenant])
        return cursor.fetchone()


def _commits_alone(connection: Any) -> bool:
    # The driver also knows of a transaction that the host began with SQL of its own.
    return bool(connection.get_autocommit()) and not connection.connection.info.transaction_status


@cache
def _given_fields(table: type[Model]) -> list[Any]:
    return [field for field in table._meta.concrete_fields if not field.primary_key]


@cache
def _insert_sql(table: type[Model], using: str) -> str:
    quote = connections[using].ops.quote_name
    columns = [quote(field.column) for field in _given_fields(table)]
    marks = ["%s"] * len(columns)
    return f"INSERT INTO {quote(table._meta.db_table)} ({', '.join(columns)}) VALUES ({', '.join(marks)})"


@cache
def _stamp_sql(using: str) -> str:
    table = connections[using].ops.quote_name(LearnedModel._meta.db_table)
    return f"SELECT version, refreshed FROM {table} WHERE subject = %s AND tenant = %s AND version > 0"
