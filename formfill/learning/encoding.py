"""Primary keys and the engine's items, as formfill's tables hold them."""

import datetime
import hashlib
import json
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from django.db.models import Model

from formfill.engine.schema import Item, Kind, Value

# PostgreSQL refuses NUL, and no database takes a lone surrogate.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
READERS: dict[Kind, Callable[[Any], Item]] = {
    Kind.INTEGER: Decimal,
    Kind.DECIMAL: Decimal,
    Kind.DATE: datetime.date.fromisoformat,
    Kind.TIME: datetime.time.fromisoformat,
    Kind.DATETIME: datetime.datetime.fromisoformat,
    Kind.DURATION: lambda seconds: datetime.timedelta(seconds=seconds),
    Kind.BOOLEAN: bool,
}


def storable(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text)


def folded(text: str) -> str:
    """Its letters and digits without their case, or the text itself if it has none."""
    return "".join(filter(str.isalnum, text.casefold())) or text


def digest(value: object) -> str:
    return hashlib.blake2s(storable(str(value)).encode(), digest_size=8).hexdigest()


def row_key(model: type[Model], row: Model) -> str:
    """The key of `row` in the table of `model`, which may be a parent of its own."""
    parts = [field.to_python(getattr(row, field.attname)) for field in model._meta.pk_fields]
    return key_text(tuple(parts) if len(parts) > 1 else parts[0])


def key_text(pk: Any) -> str:
    return json.dumps([str(part) for part in pk]) if isinstance(pk, tuple) else str(pk)


def key_value(model: type[Model], text: str) -> Any:
    pk = model._meta.pk.to_python(text)
    return tuple(pk) if isinstance(pk, list) else pk


def dump_value(kind: Kind, value: Value | None) -> list[Any]:
    """The kind comes first, so that a field whose kind has changed is not misread."""
    items = value if isinstance(value, tuple) else () if value is None else (value,)
    return [kind.value, *map(_dump_item, items)]


def load_value(dumped: list[Any], *, many: bool) -> Value | None:
    kind, *items = dumped
    loaded = tuple(map(READERS.get(Kind(kind), str), items))
    return (loaded if many else loaded[0]) if loaded else None


def _dump_item(item: Item) -> str | float | bool:
    if isinstance(item, datetime.timedelta):
        return item.total_seconds()
    return item if isinstance(item, bool) else storable(str(item))
