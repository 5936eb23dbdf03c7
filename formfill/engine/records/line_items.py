"""Finding the line items in a longer document, such as an invoice, an order or a recipe."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from formfill.engine.confidence import Calibration
from formfill.engine.model import Model
from formfill.engine.profile import profile_of
from formfill.engine.records.reading import Reader
from formfill.engine.schema import Field, Kind, Schema
from formfill.engine.signs import ODDS_SCALE, SIGNS
from formfill.engine.text.offsets import Range
from formfill.engine.text.records import entries
from formfill.engine.text.vocabulary import phrases

# "12 Mill Lane" reads as twelve of something, but nearly as well as part of a letterhead.
NEARLY_AS_WELL = 0.2
LETTERHEAD = (
    Field("name", Kind.TEXT, "Full name"),
    Field("street", Kind.TEXT, "Street"),
    Field("postcode", Kind.TEXT, "Postcode"),
    Field("city", Kind.TEXT, "City"),
    Field("phone", Kind.TEXT, "Phone"),
    Field("email", Kind.EMAIL, "Email"),
    Field("date", Kind.DATE, "Date"),
    Field("invoice_number", Kind.TEXT, "Invoice number"),
)
# It is read line by line, where calibration would doubt each value for standing alone.
UNCALIBRATED = Model(calibration=Calibration([ODDS_SCALE * (sign == "odds") for sign in SIGNS]))
LEAST_EXPLAINED = 0.3
# A run of items has at least this many values, or this share of the fields of a smaller form.
LEAST_VALUES, LEAST_SHARE = 1.7, 0.7
# Further runs count if their items are nearly as whole as those of the best run.
NEARLY = 0.75
MOST_ENTRIES = 2000
CAPTION = re.compile(r"[^\d(:\t@$£€]*+")


def find_line_items(reader: Reader) -> list[Range]:
    if not (parts := entries(reader.document)[:MOST_ENTRIES]):
        return []
    least = min(LEAST_VALUES, LEAST_SHARE * reader.profile.size)
    runs = [
        run
        for run in _runs(reader, parts)
        if run and reader.values(run).sum() >= least and reader.read(run).explained.mean() >= LEAST_EXPLAINED
    ]
    if not runs:
        return []
    best = max(map(reader.values, runs), key=lambda values: (values**2).sum())
    return [part for run in runs if reader.values(run).mean() >= NEARLY * best.mean() for part in run]


def _runs(reader: Reader, parts: Sequence[Range]) -> Iterator[list[Range]]:
    """Neighbouring entries of one table or one paragraph, with no letterhead or total among them."""
    document = reader.document
    letterhead = replace(
        reader, profile=profile_of(Schema(LETTERHEAD, reader.profile.language)), model=UNCALIBRATED
    )
    foreign = letterhead.read(parts).explained > np.maximum(
        reader.read(parts).explained - NEARLY_AS_WELL, 0.5
    )
    tables = {row.start: row.table for row in document.rows}
    run: list[Range] = []
    for part, is_foreign in zip(parts, foreign, strict=True):
        table = tables.get(part[0])
        stops = _is_total(reader.text(part)) or (is_foreign and table is None)
        parted = run and (
            table != tables.get(run[-1][0])
            or (table is None and document.text.count("\n", run[-1][1], part[0]) > 1)
        )
        if stops or parted:
            yield _trimmed(reader, run)
            run = []
        if not stops:
            run.append(part)
    yield _trimmed(reader, run)


def _trimmed(reader: Reader, run: list[Range]) -> list[Range]:
    """Without the headings and remarks at its ends."""
    if not run:
        return run
    values = reader.values(run)
    full = (values >= np.median(values) / 2) & (reader.read(run).explained >= LEAST_EXPLAINED)
    (items,) = np.nonzero(
        [
            not text.endswith(":") and (is_full or (any(map(str.isdigit, text)) and not text.endswith(".")))
            for text, is_full in zip(map(reader.text, run), full, strict=True)
        ]
    )
    return run[items[0] : items[-1] + 1] if len(items) else []


def _is_total(text: str) -> bool:
    """Its caption may also be the first cell of a row, which stands after the column's label."""
    line = text.partition("\n")[0].lower()
    captions = (CAPTION.match(side) for side in (line, line.partition(": ")[2]))
    return any(caption[0].strip(" .") in phrases("totals") for caption in captions if caption)
