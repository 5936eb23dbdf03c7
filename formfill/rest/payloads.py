"""Results and schemas as plain JSON values, the same through every door."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.duration import duration_iso_string
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from formfill.results import FillResult, Offer
from formfill.schema import Adapter, Source

Payload = dict[str, Any]

OFFSETS = "code_points"


def fill(result: FillResult) -> Payload:
    return {"offsets": OFFSETS, **_first_record(result), "layout": _layout(result)}


def batch(results: Iterable[FillResult]) -> Payload:
    return {"offsets": OFFSETS, "results": [_first_record(result) for result in results]}


def fill_many(results: Sequence[FillResult]) -> Payload:
    records = [{"span": list(result.span), "fields": _fields(result)} for result in results]
    return {"offsets": OFFSETS, "records": records, "layout": _layout(results[0]) if results else []}


def route(fits: Iterable[tuple[Source, float]]) -> Payload:
    ranked = sorted(fits, key=lambda pair: (-pair[1], pair[0].key))
    best = ranked[0][0].key if ranked and ranked[0][1] >= 0 else None
    return {
        "best": best,
        "message": "" if best else _("None of the forms fits this text."),
        "forms": [{**summary(source), "fit": round(fit, 4)} for source, fit in ranked],
    }


def summary(source: Source) -> Payload:
    label = capfirst(source.model._meta.verbose_name) if source.model else source.key
    return {"name": source.key, "label": str(label)}


def schema(source: Source) -> Payload:
    fields = {name: _description(adapter) for name, adapter in source.adapters.items()}
    return {**summary(source), "fields": fields}


def _description(adapter: Adapter) -> Payload:
    field = adapter.describe()
    return {
        "kind": field.kind.value,
        "label": field.label,
        "help_text": field.help_text,
        "required": adapter.control.field.required,
        "many": field.many,
        "minimum": _plain(field.minimum),
        "maximum": _plain(field.maximum),
        "max_length": field.max_length,
        "options": [
            {"value": _plain(adapter.to_value(option.key)), "label": option.label} for option in field.options
        ],
    }


def _first_record(result: FillResult) -> Payload:
    return {"more": result.more, "message": result.message, "fields": _fields(result)}


def _layout(result: FillResult) -> list[Payload]:
    return [field.layout for field in result.fields.values()]


def _fields(result: FillResult) -> Payload:
    return {
        name: {
            **_offer(field),
            "status": field.status.value,
            "note": field.note,
            "alternatives": [_offer(other) for other in field.alternatives],
        }
        for name, field in result.fields.items()
    }


def _offer(offer: Offer) -> Payload:
    return {
        "value": _plain(offer.value),
        "display": offer.display,
        "confidence": float(offer.confidence),
        "spans": [list(span) for span in offer.spans],
        "inputs": offer.inputs,
        "labels": offer.labels,
    }


def _plain(value: Any) -> Any:
    """A value as JSON holds it, in a spelling that its field takes back as a correction."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return duration_iso_string(value)
    return str(value)
