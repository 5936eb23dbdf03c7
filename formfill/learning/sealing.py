"""Telling whether a row has lost a value that it was saved with, without keeping the value.

A seal is a checksum, not a secret: it hides nothing that the text beside it does not show.
"""

import datetime
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import ForeignKey, Model, QuerySet
from django.utils import timezone

from formfill.engine.schema import Kind
from formfill.faults import savepoint
from formfill.learning.encoding import digest, folded
from formfill.schema import Adapter

# For a text, its length and digests of the whole and of each half. For a quantity, its sort, its digest
# and whether its digits are in the paste. For anything else, a digest, led by ANY_ROW if it may change.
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


class PastedText:
    """A text, with what each column's seal asks of it worked out once."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def casefolded(self) -> str:
        return self._text.casefold()

    @cached_property
    def _figures(self) -> tuple[set[str], str]:
        runs = DIGITS.findall(self._text)
        return set(runs), "".join(runs)

    def has_digits_of(self, value: Any) -> bool:
        """False only if the text cannot be writing the value in figures, in whatever format."""
        runs, digits = self._figures
        if not digits.isascii():
            return True
        if isinstance(value, datetime.date):
            serial = value.toordinal() - datetime.date(1899, 12, 30).toordinal()  # As spreadsheets count.
            return f"{value.day:02}" in digits or str(value.day) in runs or str(serial) in runs
        if isinstance(value, datetime.time | datetime.timedelta):
            return bool(digits)
        return "".join(map(str, Decimal(str(value)).normalize().as_tuple().digits)) in digits


def seal_row(
    row: Model, adapters: Iterable[Adapter], cleaned: Mapping[str, Any], text: str
) -> dict[str, Seal]:
    """A seal for each column that may be personal. `cleaned` is what the form gave, by field name."""
    personal, paste = list(filter(may_be_personal, adapters)), PastedText(text)
    saved = _saved_values(row, [adapter.control.model_field for adapter in personal])
    return {
        adapter.column: _seal(adapter, value, cleaned.get(adapter.name), paste)
        for adapter in personal
        if (value := saved[adapter.column]) not in (None, "")
    }


def later_seals(
    seals: Mapping[str, Seal], row: Mapping[str, Any], adapters: Iterable[Adapter], text: str
) -> dict[str, Seal]:
    """For what the row has gained since, which the text may hold too and the row may lose in its turn."""
    paste = PastedText(text)
    return {
        adapter.column: _seal(adapter, value, _related_row(adapter, value), paste)
        for adapter in adapters
        if (value := row[adapter.column]) not in (None, "") and not _is_of(seals.get(adapter.column), value)
    }


def seal_value(value: object, paste: PastedText) -> Seal:
    if isinstance(value, str):
        letters = folded(value)
        return [len(letters), *_digests(letters, len(letters))]
    if sort := SORTS.get(type(value)):
        return {"sort": sort, "digest": quantity_digest(value), "in_text": paste.has_digits_of(value)}
    return digest(value)


def is_broken(sealed: Seal, value: object, text: str) -> bool:
    """Whether the column, which now holds `value`, has lost what was sealed."""
    if value is None:
        return True
    if isinstance(sealed, list):
        return not _is_kept_in(sealed, folded(str(value)), text)
    return not (_is_of(sealed, value) or (isinstance(sealed, str) and sealed.startswith(ANY_ROW)))


def _is_of(sealed: Seal | None, value: object) -> bool:
    if isinstance(sealed, list):
        return bool(sealed[1] == digest(folded(str(value))))
    if isinstance(sealed, dict):
        return bool(sealed["digest"] == quantity_digest(value))
    return sealed is not None and sealed.removeprefix(ANY_ROW) == digest(value)


def _is_kept_in(sealed: list[Any], letters: str, text: str) -> bool:
    length, whole, head, tail = sealed
    start, new_head, new_tail = _digests(letters, length)
    if whole in (start, digest(letters[-length:])):
        return True  # At most respaced, recased or added to.
    # A slip was mended if half the value still stands, and the rest now reads as the text does.
    if len(letters) < max(length - 1, 4) or (new_head != head and new_tail != tail):
        return False
    text, half = folded(text), _half(length)
    standing, before = (letters[:half], 0) if new_head == head else (letters[-half:], length - half)
    starts = (found.start() - before for found in re.finditer(re.escape(standing), text))
    # If the text has the old value as well, that was no slip: colleagues' addresses are as alike.
    return letters in text and all(digest(text[at : at + length]) != whole for at in starts)


def quantity_digest(value: object) -> str:
    """The same whether an instance, a column or the engine holds the value."""
    if SORTS.get(type(value)) == "number":
        value = Decimal(str(value)).normalize()
    elif isinstance(value, datetime.datetime) and timezone.is_aware(value):
        value = timezone.make_naive(value, timezone.get_default_timezone())
    return digest(value)


def may_be_personal(adapter: Adapter) -> bool:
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


def _related_row(adapter: Adapter, key: object) -> Model | None:
    column = adapter.control.model_field
    if adapter.kind is not Kind.CHOICE or not isinstance(column, ForeignKey):
        return None
    rows: QuerySet[Model] = column.related_model._base_manager.all()
    return rows.filter(**{column.target_field.name: key}).first()


def _seal(adapter: Adapter, saved: object, cleaned: object, paste: PastedText) -> Seal:
    if adapter.kind is Kind.CHOICE and isinstance(cleaned, Model):
        # A row that the text never names, such as a status or an owner, may give way to another.
        words = NAME_WORD.findall(adapter.control.option_label(cleaned).casefold())
        if words and not any(word in paste.casefolded for word in words):
            return ANY_ROW + digest(saved)
    return (
        seal_value(saved, paste) if adapter.is_stored and adapter.kind is not Kind.CHOICE else digest(saved)
    )


def _digests(letters: str, length: int) -> tuple[str, str, str]:
    half = _half(length)
    return digest(letters[:length]), digest(letters[:half]), digest(letters[-half:])


def _half(length: int) -> int:
    return max(length // 2, 2)
