"""The one fill that every door calls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import get_language

from formfill.engine.results import (
    MAX_CHARACTERS,
    CorrectionError,
    Corrections,
    Filled,
    Span,
    Status,
    Suggestion,
)
from formfill.engine.schema import Item, Value
from formfill.learning.loading import serving
from formfill.learning.subjects import today
from formfill.results import FieldResult, FillResult
from formfill.schema import Adapter, Source
from formfill.schema.links import linked_schema

# What a field may raise over data of the wrong type, which JSON and Python callers can send.
UNREADABLE = (ValidationError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def fill(
    source: Source,
    text: str,
    corrections: Mapping[str, Any] | None = None,
    *,
    tenant: object = None,
    trusted: bool = True,
) -> FillResult:
    """Fill from the first record of the text. Raises a `FillError` for input that cannot be used.

    A correction is a value, None, a `Span`, `{"span": [start, end]}` or `{"inputs": [text, ...]}`.
    `trusted` is false for a caller who may not view the rows that were learned from.
    """
    import formfill.engine.filling as engine

    pinned = _read_corrections(source, corrections or {})
    if not source.adapters:
        return FillResult({}, Filled({}, Span(0, len(text))))
    run = _Run(source, text, trusted)
    with serving(source, tenant) as model:
        filled = engine.fill(
            run.schema, model, text, pinned, today=today(), trusted=trusted, valid=run.is_valid
        )
    return run.result(filled)


def fill_many(
    source: Source,
    text: str,
    corrections: Sequence[Mapping[str, Any] | None] = (),
    *,
    tenant: object = None,
    trusted: bool = True,
    spans: Sequence[Sequence[int]] | None = None,
    partial: bool = False,
) -> list[FillResult]:
    """One result for each record. `spans` fixes the records; `partial` finds them in a longer document."""
    import formfill.engine.filling as engine

    pinned = [_read_corrections(source, record or {}) for record in corrections]
    if not source.adapters:
        return []
    run = _Run(source, text, trusted)
    with serving(source, tenant) as model:
        records = engine.fill_many(
            run.schema,
            model,
            text,
            pinned,
            today=today(),
            trusted=trusted,
            valid=run.is_valid,
            spans=None if spans is None else [_read_span(span) for span in spans],
            partial=partial,
        )
    return [run.result(record) for record in records]


@dataclass(frozen=True)
class Filler:
    """A form or a serializer, as one caller may fill it."""

    source: Source
    tenant: object
    trusted: bool

    def fill(self, text: str, corrections: dict[str, Any] | None = None) -> FillResult:
        # A source remembers the options that it picked for a text, so each text gets its own.
        return fill(replace(self.source), text, corrections, tenant=self.tenant, trusted=self.trusted)

    def fill_many(self, text: str, **options: Any) -> list[FillResult]:
        return fill_many(self.source, text, tenant=self.tenant, trusted=self.trusted, **options)


class _Run:
    def __init__(self, source: Source, text: str, trusted: bool) -> None:
        self.adapters = {adapter.column: adapter for adapter in source.adapters.values()}
        # The engine refuses a longer text; no shortlist is worked out for it first.
        text = text if len(text) <= MAX_CHARACTERS else ""
        language = get_language() or settings.LANGUAGE_CODE
        self.schema = linked_schema(
            self.adapters, text, language, lambda child: source.shows_parents(child, trusted)
        )

    def is_valid(self, column: str, item: Item) -> bool:
        adapter = self.adapters[column]
        return adapter.accepts((item,) if adapter.many else item)

    def result(self, filled: Filled) -> FillResult:
        fields = {
            adapter.name: FieldResult(adapter, _shortened(adapter, filled.fields[column]))
            for column, adapter in self.adapters.items()
        }
        return FillResult(fields, filled)


def _shortened(adapter: Adapter, suggestion: Suggestion) -> Suggestion:
    """Items that each pass may be too many together: keep as many as the field takes."""
    items = suggestion.value
    if not isinstance(items, tuple) or len(items) < 2 or suggestion.status is Status.CORRECTED:
        return suggestion
    if adapter.accepts(items):
        return suggestion
    count = 1
    while adapter.accepts(items[: count + 1]):
        count += 1
    spans = suggestion.spans[:count] if len(suggestion.spans) == len(items) else suggestion.spans
    return replace(suggestion, value=items[:count], spans=spans)


def _read_corrections(source: Source, corrections: Mapping[str, Any]) -> Corrections:
    pinned = {}
    for name, correction in corrections.items():
        if adapter := source.adapters.get(name):
            pinned[adapter.column] = _read_correction(adapter, correction)
        elif name not in source.withheld:
            raise CorrectionError(f"The form has no field {name[:100]!r} that can be filled.")
    return pinned


def _read_correction(adapter: Adapter, correction: Any) -> Value | Span | None:
    match correction:
        case None | Span():
            return correction
        case {"span": span}:
            return _read_span(span)
        case {"inputs": [*inputs]}:
            try:
                data = adapter.control.data_of(inputs)
                return None if data is None else adapter.read(data)
            except UNREADABLE:
                return None  # Half-typed: the field is the person's, and tells nothing about the text.
    try:
        return adapter.read(correction)
    except UNREADABLE:
        # The field's own message would quote the value.
        raise CorrectionError(f"The correction of {adapter.name!r} is not a value of that field.") from None


def _read_span(span: Any) -> Span:
    match span:
        case [int(start), int(end)]:
            return Span(start, end)
    raise CorrectionError("A span is two whole numbers: its start and its end.")
