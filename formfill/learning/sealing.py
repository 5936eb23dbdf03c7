"""Telling whether a row has lost a value that it was saved with, without keeping the value."""

import datetime
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from django.db.models import Model
from django.utils import timezone

from formfill.engine.schema import Kind
from formfill.faults import savepoint
from formfill.learning.encoding import digest, folded
from formfill.schema import Adapter

# For a text, its length and digests of the whole and of each half. For a quantity, its sort, its digest
# and whether its digits are in the paste. For anything else, a digest or ANY_ROW.
Seal = list[Any] | dict[str, Any] | str
ANY_ROW = "*"
NAME_WORD = re.compile(r"\w{3,}")
DIGITS = re.compile(r"\d+")
# The engine's reader for each type of quantity.
SORTS = {
    int: "number",
    float: "number",
    Decimal: "number",
    datetime.date: "date",
    datetime.time: "time",
    datetime.datetime: "datetime",
    datetime.timedelta: "duration",
}
PLAIN_FIELD_MODULES = ("django.db.models.fields", "django.db.models.fields.related")


def seal_row(
    row: Model, adapters: Iterable[Adapter], cleaned: Mapping[str, Any], text: str
) -> dict[str, Seal]:
    """A seal for each column that may be personal. `cleaned` is what the form gave, by field name."""
    personal = list(filter(_may_be_personal, adapters))
    saved = _saved_values(row, [adapter.control.model_field for adapter in personal])
    return {
        adapter.column: _seal(adapter, value, cleaned.get(adapter.name), text)
        for adapter in personal
        if (value := saved[adapter.column]) not in (None, "")
    }


def seal_value(value: object, text: str) -> Seal:
    if isinstance(value, str):
        letters = folded(value)
        return [len(letters), *_digests(letters, len(letters))]
    if sort := SORTS.get(type(value)):
        return {"sort": sort, "digest": quantity_digest(value), "in_text": _has_digits_of(value, text)}
    return digest(value)


def is_broken(sealed: Seal, value: object, text: str) -> bool:
    """Whether the column, which now holds `value`, has lost what was sealed."""
    if value is None:
        return True
    if isinstance(sealed, str):
        return sealed not in (ANY_ROW, digest(value))
    if isinstance(sealed, dict):
        return bool(sealed["digest"] != quantity_digest(value))
    length, whole, head, tail = sealed
    letters = folded(str(value))
    start, new_head, new_tail = _digests(letters, length)
    if start == whole:
        return False  # At most respaced, recased or added to.
    # A slip was mended if half the value still stands, and the rest now reads as the text does.
    is_alike = len(letters) >= max(length - 1, 4) and (new_head == head or new_tail == tail)
    return not (is_alike and letters in folded(text))


def quantity_digest(value: object) -> str:
    """The same whether an instance, a column or the engine holds the value."""
    if SORTS.get(type(value)) == "number":
        value = Decimal(str(value)).normalize()
    elif isinstance(value, datetime.datetime) and timezone.is_aware(value):
        value = timezone.make_naive(value, timezone.get_default_timezone())
    return digest(value)


def _may_be_personal(adapter: Adapter) -> bool:
    column = adapter.control.model_field
    if column is None or column.many_to_many:
        return False
    return column.is_relation or adapter.kind not in (Kind.BOOLEAN, Kind.CHOICE)


def _saved_values(row: Model, columns: list[Any]) -> dict[str, Any]:
    """Only the database knows what it made of an expression, or of the value of a custom field."""
    saved, unknown = {}, []
    for column in columns:
        value = getattr(row, column.attname)
        if type(column).__module__ in PLAIN_FIELD_MODULES and not hasattr(value, "resolve_expression"):
            saved[column.name] = column.to_python(value)
        else:
            unknown.append(column.name)
    if unknown:
        table = type(row)._base_manager.using(row._state.db)
        with savepoint(table.db):
            saved |= table.values(*unknown).get(pk=row.pk)
    return saved


def _seal(adapter: Adapter, saved: object, cleaned: object, text: str) -> Seal:
    if adapter.kind is Kind.CHOICE and isinstance(cleaned, Model):
        # A row that the text never names, such as a status or an owner, may give way to another.
        words, text = NAME_WORD.findall(adapter.control.option_label(cleaned).casefold()), text.casefold()
        if words and not any(word in text for word in words):
            return ANY_ROW
    return seal_value(saved, text) if adapter.is_stored and adapter.kind is not Kind.CHOICE else digest(saved)


def _has_digits_of(value: Any, text: str) -> bool:
    """False only if the text cannot be writing the value in figures, in whatever format."""
    runs = DIGITS.findall(text)
    digits = "".join(runs)
    if not digits.isascii():
        return True
    if isinstance(value, datetime.date):
        return f"{value.day:02}" in digits or str(value.day) in runs
    if isinstance(value, datetime.time | datetime.timedelta):
        return bool(digits)
    return "".join(map(str, Decimal(str(value)).normalize().as_tuple().digits)) in digits


def _digests(letters: str, length: int) -> tuple[str, str, str]:
    half = max(length // 2, 2)
    return digest(letters[:length]), digest(letters[:half]), digest(letters[-half:])
