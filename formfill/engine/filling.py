"""The engine's entrances."""

import datetime

from formfill.engine.corrections import check
from formfill.engine.decoding import Decoding
from formfill.engine.model import Model
from formfill.engine.profile import profile_of
from formfill.engine.results import MAX_CHARACTERS, Corrections, Filled, Span, TextTooLongError, Validator
from formfill.engine.schema import Schema
from formfill.engine.text import prepare
from formfill.engine.text.records import candidate_splits


def fill(
    schema: Schema,
    model: Model,
    text: str,
    corrections: Corrections | None = None,
    *,
    today: datetime.date,
    trusted: bool = True,
    valid: Validator | None = None,
) -> Filled:
    if len(text) > MAX_CHARACTERS:
        raise TextTooLongError(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    profile = profile_of(schema)
    check(profile, corrections or {}, len(text))
    decoding = Decoding(
        profile, model, [prepare(text, profile.is_label)], [corrections or {}], today, trusted
    )
    return Filled(decoding.records(valid)[0], Span(0, len(text)))


def fill_many(
    schema, model, text, corrections=(), *, today, trusted=True, valid=None, spans=None, partial=False
):
    profile = profile_of(schema)
    document = prepare(text, profile.is_label)
    splits = candidate_splits(document)
    parts = [document.from_source(span) for span in spans] if spans else splits[min(1, len(splits) - 1)].parts
    documents = [document.part(*part) for part in parts]
    records = Decoding(profile, model, documents, corrections[: len(parts)], today, trusted).records(valid)
    return [Filled(record, document.to_source(*part)) for record, part in zip(records, parts)]
