"""The engine's entrances."""

import datetime
import functools
from collections.abc import Sequence

from formfill.engine.corrections import check
from formfill.engine.decoding import Decoding
from formfill.engine.model import Model
from formfill.engine.profile import profile_of
from formfill.engine.records.batches import fill_records
from formfill.engine.records.boundaries import check_count, find_records
from formfill.engine.records.line_items import find_line_items
from formfill.engine.records.reading import Reader
from formfill.engine.records.several import first_of_several
from formfill.engine.results import (
    MAX_CHARACTERS,
    CorrectionError,
    Corrections,
    Filled,
    Span,
    TextTooLongError,
    Validator,
)
from formfill.engine.routing import credence, fit
from formfill.engine.schema import Schema
from formfill.engine.text import prepare
from formfill.engine.text.offsets import Range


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
    """Fill the text as one record; or, if it plainly holds several, fill the first."""
    if not schema.fields:
        return Filled({}, Span(0, len(text)))
    corrections = corrections or {}
    reader = _reader(schema, model, text, [corrections], today, trusted)
    decoding = Decoding(reader.profile, model, [reader.document], [corrections], today, trusted)
    span, more = Span(0, len(text)), 0
    if several := first_of_several(reader, decoding):
        first = reader.document.to_source(*several[0])
        # A person who points at a value further on takes the text as one record.
        selections = [value for value in corrections.values() if isinstance(value, Span)]
        if all(start < first.end and first.start < end for start, end in selections):
            decoding, span, more = reader.decode([several[0]]), first, several[1]
            if corrections:
                decoding.decode([corrections])
    fields = decoding.records(valid, 1.0 if corrections else credence(decoding, model))[0]
    return Filled(fields, span, more, functools.partial(fit, decoding, model))


def fill_many(
    schema: Schema,
    model: Model,
    text: str,
    corrections: Sequence[Corrections] = (),
    *,
    today: datetime.date,
    trusted: bool = True,
    valid: Validator | None = None,
    spans: Sequence[Span] | None = None,
    partial: bool = False,
) -> list[Filled]:
    """Fill each record of the text. Corrections go by position, and never move a boundary.

    `spans` fixes the records. With `partial`, they are the line items of a longer document.
    """
    reader = _reader(schema, model, text, corrections, today, trusted)
    if spans is None:
        parts = find_line_items(reader) if partial else find_records(reader)
        spans = [reader.document.to_source(*part) for part in parts]
    else:
        if not all(0 <= start <= end <= len(text) for start, end in spans):
            raise CorrectionError(f"A record's span is not within the text's {len(text)} characters.")
        parts = [reader.document.from_source(span) or (0, 0) for span in spans]
    check_count(len(parts))
    if any(corrections[len(parts) :]):
        raise CorrectionError(
            f"There are corrections for {len(corrections)} records, but only {len(parts)} records."
        )
    if not parts:
        return []
    records = fill_records(reader, parts, corrections[: len(parts)], valid)
    return [
        Filled(fields, Span(*span), judge=functools.partial(_fit_of, reader, part))
        for fields, span, part in zip(records, spans, parts, strict=True)
    ]


def _fit_of(reader: Reader, part: Range) -> float:
    return fit(reader.decode([part]), reader.model)


def _reader(
    schema: Schema,
    model: Model,
    text: str,
    corrections: Sequence[Corrections],
    today: datetime.date,
    trusted: bool,
) -> Reader:
    if len(text) > MAX_CHARACTERS:
        raise TextTooLongError(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    profile = profile_of(schema)
    for corrected in corrections:
        check(profile, corrected, len(text))
    return Reader(profile, model, prepare(text, profile.is_label), today, trusted)
