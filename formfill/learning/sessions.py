"""What a PostgreSQL session has made of a table's name. A host may tell its tenants apart by that alone."""

import time

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

RECHECK_SECONDS = 10
# The schema that `search_path` leads to; the role, if row security applies; and whether either can vary.
RESOLVE = """
    SELECT relnamespace::regnamespace::text, CASE WHEN row_security_active(oid) THEN current_user END,
        relrowsecurity OR EXISTS (SELECT FROM pg_class WHERE relname = found.relname AND oid <> found.oid)
    FROM pg_class AS found WHERE oid = to_regclass(%s)
"""

_settled: dict[tuple[str, type[Model]], tuple[str, float]] = {}


def table_seen(model: type[Model], connection: BaseDatabaseWrapper) -> str:
    """It takes a query each time only for a table that several schemas have, or that has row security."""
    if connection.vendor != "postgresql":
        return ""
    seen, until = _settled.get((connection.alias, model), ("", 0))
    if time.monotonic() < until:
        return seen
    with connection.cursor() as cursor:
        cursor.execute(RESOLVE, [connection.ops.quote_name(model._meta.db_table)])
        schema, role, can_vary = cursor.fetchone() or (None, None, True)
    seen = repr((schema, role))
    if not can_vary:
        _settled[connection.alias, model] = seen, time.monotonic() + RECHECK_SECONDS
    return seen
