"""Going through a large table in parts."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

PAGE = 2000


def batches(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[start : start + PAGE] for start in range(0, len(items), PAGE))


def pages(rows: "QuerySet[Any]", read: Callable[["QuerySet[Any]"], list[Any]]) -> Iterator[list[Any]]:
    """No cursor or lock is held between pages. `read` gives the first rows by key, each led by its key."""
    remaining = rows
    while page := read(remaining):
        yield page
        remaining = rows.filter(pk__gt=page[-1][0])


def first_page(rows: "QuerySet[Any, Any]") -> list[Any]:
    return list(rows.order_by("pk")[:PAGE])
