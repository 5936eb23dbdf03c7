"""The inserts that follow a host's save, which the ORM takes longer to compile than to run."""

from functools import cache
from typing import Any

from django.db import connections, router
from django.db.models import Model

from formfill.models import Owned

# It holds until the end of the transaction, and so for the commit.
WITHOUT_WAITING_FOR_THE_DISK = " RETURNING set_config('synchronous_commit', 'off', true)"


def insert(*rows: Owned, durable: bool = True) -> None:
    """Rows of one table, which get no keys. Those that need not be durable may be lost in a crash."""
    table = type(rows[0])
    connection = connections[router.db_for_write(table)]
    fields = _given_fields(table)
    values = [
        field.get_db_prep_save(getattr(row, field.attname), connection) for row in rows for field in fields
    ]
    sql = _insert_sql(table, len(rows), connection.alias)
    with connection.cursor() as cursor:
        if not durable and connection.vendor == "postgresql" and _commits_alone(connection):
            sql += WITHOUT_WAITING_FOR_THE_DISK
        cursor.execute(sql, values)


def _commits_alone(connection: Any) -> bool:
    # The driver also knows of a transaction that the host began with SQL of its own.
    return bool(connection.get_autocommit()) and not connection.connection.info.transaction_status


@cache
def _given_fields(table: type[Model]) -> list[Any]:
    return [field for field in table._meta.concrete_fields if not field.primary_key]


@cache
def _insert_sql(table: type[Model], rows: int, using: str) -> str:
    ops: Any = connections[using].ops
    fields = _given_fields(table)
    columns = ", ".join(ops.quote_name(field.column) for field in fields)
    marks = ["%s"] * len(fields)
    # Oracle has a syntax of its own for several rows, which takes no long text.
    values = ops.bulk_insert_sql(fields, [marks] * rows) if rows > 1 else f"VALUES ({', '.join(marks)})"
    return f"INSERT INTO {ops.quote_name(table._meta.db_table)} ({columns}) {values}"
